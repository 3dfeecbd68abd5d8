#pragma once

// One call of a program's entry, from making its arguments to reading what it leaves behind. Each
// memref argument has a buffer of its own.

#include "execution/Inputs.h"
#include "execution/machine/Machine.h"

namespace alsp::execution {

/// A result, a memref argument or a global, as the caller sees it afterwards.
struct Output {
  enum class Kind : uint8_t { Result, Argument, Global };

  Kind kind = Kind::Result;
  /// As in `%A`, `@table` or `result 0`.
  std::string name;
  ir::Type type;
  /// A scalar or a vector is given a buffer too. The lanes of a vector are a last dimension.
  Handle buffer = 0;
  int64_t offset = 0;
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> strides;

  /// Visits the elements in row-major order, with their cells' places, while `visit` returns true.
  void forEachElement(llvm::function_ref<bool(ArrayRef<int64_t>, uint64_t)> visit) const;
  uint64_t placeOf(ArrayRef<int64_t> indices) const;
  /// As in `%A[1, 2]`.
  std::string nameOf(ArrayRef<int64_t> indices) const;
};

class Execution {
public:
  /// The data is symbolic if the options have fingerprints.
  Execution(const Program &program, const Inputs &inputs, MachineOptions options);

  /// Spells the number in a cell of the output.
  std::string spell(const Output &output, Cell cell) const;

  Machine machine;
  /// It is set unless the function returned.
  std::optional<Stop> stop;
  /// The results come first, then the memref arguments, and then the globals that may be written.
  std::vector<Output> outputs;
  /// The values of the scalar arguments that are numbers, as in `%N = 3`.
  SmallVector<std::string> scalars;

private:
  [[noreturn]] void refuse(const std::string &message) const;
  void fill(Handle buffer, uint64_t source, ir::Type type);
  void addMemRef(size_t position, const Parameter &parameter);
  void addScalar(size_t position, const Parameter &parameter);
  void addGlobal(const Global &global);
  void addResults();

  Inputs inputs;
  std::vector<Cell> arguments;
};

} // namespace alsp::execution
