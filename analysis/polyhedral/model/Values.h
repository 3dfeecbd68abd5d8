#pragma once

// Translates the index values and conditions of a program into linear forms.

#include "dialects/affine/MapUse.h"
#include "document/Scope.h"
#include "ir/Interfaces.h"
#include "polyhedral/model/Variables.h"

namespace alsp::polyhedral {

/// The most entries of a `min`, a `max` or a condition that are read.
constexpr size_t kMostEntries = 32;

/// Names that were looked up outside the piece of `Scope::reader`, each with a hash of what was
/// found.
using Reads = llvm::SmallDenseMap<ir::Name, uint64_t, 8>;

/// What `Reads` records for a name that is looked up from here.
uint64_t meaningOf(document::Scope &scope, ir::Name name);

/// Follows operands to their definitions, in the nest or before it, and gives indices their forms.
/// A name cannot be defined again while it is in sight, so the operands of a definition are looked
/// up from the place of its use.
class Values {
public:
  /// `scope` is at the nest's first statement, and moves along with the walk.
  Values(Nest &nest, document::Scope &scope, Reads *reads)
      : variables(nest), nest(nest), scope(scope), reads(reads), outerDepth(scope.depth()) {}

  struct Origin {
    /// The value and the number after `#`; or the name, if no definition is certain.
    std::pair<const void *, uint32_t> key;
    /// Set for the result of a modelled operation.
    const ir::Operation *definer = nullptr;
    size_t result = 0;
    /// Set for an argument of a region.
    const ir::Operation *owner = nullptr;
    std::optional<int64_t> constant;
    /// This means what `Variable::depth` does.
    unsigned depth = 0;
    /// Set for an argument of a function: its position.
    std::optional<size_t> argument;

    std::optional<ir::Provenance> provenance() const {
      return definer ? provenanceOf(*definer, result) : std::nullopt;
    }
  };

  Origin originOf(const ir::Operand &operand);
  /// Null if it is not defined.
  const ir::Operation *symbolNamed(StringRef name, ir::Context &context);

  LinearForm indexOf(const ir::Operand &operand);
  /// Works out the result of an operation now, so that a long chain is followed one step at a time.
  void prepare(const ir::Operation &op);
  std::vector<LinearForm> indicesOf(ArrayRef<ir::Operand> operands);
  /// Nothing if the operands don't suit the map.
  std::optional<std::vector<LinearForm>> resultsOf(const dialects::MapUse &use);
  /// Nothing if there is not one operand for each `?`.
  std::optional<std::vector<LinearForm>> formsOf(const ir::MixedList &list);
  /// The clauses that all hold exactly if a boolean can be true. Nothing if it is not followed.
  std::optional<std::vector<Clause>> conditionOf(const ir::Operand &operand, unsigned depth = 0);
  LinearForm sizeOf(const ir::Operand &memref, size_t dimension);

  void bind(const ir::Value &value, LinearForm form) {
    forms[{&value, value.number}] = std::move(form);
  }
  /// Gives the nest's variables for a region that the walk enters.
  void enterRegion(unsigned depth) { depths.push_back(depth); }
  void leaveRegion() { depths.pop_back(); }

  Variables variables;

private:
  unsigned depthAt(uint32_t frame) const;
  std::optional<LinearForm> compute(const ir::Operation &op, size_t result);
  std::optional<LinearForm> computeBinary(const ir::Operation &op, ir::Computation computation);
  std::optional<LinearForm> computeDigit(const ir::Operation &op, size_t result);
  std::optional<LinearForm> computeSize(const ir::Provenance &from, ir::Type type,
                                        size_t dimension);
  std::optional<std::vector<Clause>> compare(const ir::Operation &op, ir::Comparison comparison);
  /// Whether one more definition may be followed from the present use.
  bool mayFollow();

  Nest &nest;
  document::Scope &scope;
  Reads *reads;
  uint32_t outerDepth;
  SmallVector<unsigned, 8> depths;
  unsigned chainLength = 0;
  llvm::DenseMap<std::pair<const void *, uint32_t>, LinearForm> forms;
  llvm::DenseMap<std::pair<std::pair<const void *, uint32_t>, size_t>, LinearForm> sizes;
};

/// How many definitions are followed from one use.
constexpr unsigned kLongestChain = 100;

/// For each dimension of a slice of this type, the one of its source.
std::optional<SmallVector<size_t>> keptDimensionsOf(const ir::Provenance &slice, ir::Type type);

} // namespace alsp::polyhedral
