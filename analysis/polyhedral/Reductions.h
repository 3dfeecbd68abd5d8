#pragma once

// Recognises the values and the elements of memory in which a loop only accumulates.

#include "dialects/ReductionKind.h"
#include "polyhedral/Dependences.h"

namespace alsp::polyhedral {

/// A value that is only combined with others, by one associative and commutative operation, and
/// then handed to the next iteration. On its way it may pass through inner loops and `affine.if`.
struct Reduction {
  dialects::ReductionKind kind;
  /// It passes through an `affine.if`.
  bool isConditional = false;
};

/// The reduction of the value at `position` in an `affine.for`'s `iter_args`, if it is one.
std::optional<Reduction> reductionOf(const Nest &nest, Index loop, size_t position);

/// A reduction whose value is kept in one element, which nothing else in the loop touches.
struct MemoryReduction : Reduction {
  /// Each load is followed by the store of its result.
  SmallVector<const Access *, 2> accesses;
};

/// The answer may rest on `Solver::premise`.
std::vector<MemoryReduction> memoryReductionsOf(Solver &solver, Index loop);

/// Whether the iterations of an `affine.for` are independent, but for these reductions.
Independence checkCarriedApartFrom(Solver &solver, Index loop, ArrayRef<MemoryReduction> reductions,
                                   bool explains = true);

/// The operation by which a read and a write of one element accumulate in it, if they do: all that
/// happens to the value read is that it is combined with another and written back.
const ir::Operation *accumulatorOf(const Nest &nest, const Access &a, const Access &b);

/// The statement and operand of the only use of a value within a statement.
std::optional<std::pair<Index, size_t>> onlyUseOf(const Nest &nest, Index within,
                                                  const ir::Value &value);

} // namespace alsp::polyhedral
