#pragma once

// What a function is called with: the sizes that its caller chooses, and data that follows from a
// seed.

#include "execution/Program.h"

#include <map>

namespace alsp::execution {

struct Inputs {
  /// Its remainder by `kKindsOfData` chooses the kind of data: small positive numbers, numbers with
  /// all bits random, numbers near zero of which many are equal, or extreme ones.
  uint64_t seed = 0;
  /// The values of some scalar parameters, by position. The others are data.
  std::map<size_t, llvm::APInt> scalars;
  /// The dynamic sizes of each memref parameter that has any, by position.
  std::map<size_t, SmallVector<int64_t>> sizes;
  /// How much room dynamic strides and offsets leave between elements.
  int64_t padding = 0;
  /// A global that may be written holds data, and not its first value.
  bool seedsGlobals = false;
  /// Extreme data also has these constants, and their neighbours.
  ArrayRef<ir::Attribute> constants;
};

constexpr uint64_t kKindsOfData = 4;

/// Makes the data for one type of scalar. It depends only on the inputs, the source and the index.
class DataSource {
public:
  DataSource(const Inputs &inputs, uint64_t source, ir::Type type);

  llvm::APInt at(uint64_t index) const;

private:
  uint64_t key;
  ir::Type type;
  /// The values to choose from, unless all bits are random.
  std::vector<llvm::APInt> choices;
};

/// A `--size NAME=N`.
struct SizeChoice {
  std::string name;
  int64_t value = 0;
};

/// Applies a choice to the parameter that it names, and returns false if there is none. `%A` sets
/// all dynamic sizes of a memref, `%A:1` sets that of one dimension, and the `%` may be left out. A
/// size that is still to be chosen is `kDynamic`.
bool applyChoice(const SizeChoice &choice, ArrayRef<Parameter> parameters, Inputs &inputs);

/// Gives each dynamic size that is still to be chosen the value that `choose` returns for it.
void completeSizes(ArrayRef<Parameter> parameters, Inputs &inputs,
                   llvm::function_ref<int64_t(ir::Type)> choose);

/// The shape that a memref parameter has with these inputs.
SmallVector<int64_t> shapeOf(size_t position, ir::Type type, const Inputs &inputs);

inline bool isIntegerOrIndex(ir::Type type) { return type.isInteger() || type.isIndex(); }

} // namespace alsp::execution
