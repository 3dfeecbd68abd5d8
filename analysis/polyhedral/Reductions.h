#pragma once

// Recognises the values that a loop only accumulates.

#include "dialects/ReductionKind.h"
#include "polyhedral/model/Nest.h"

namespace alsp::polyhedral {

/// A value of `iter_args` that is only combined with others, by one associative and commutative
/// operation, and then yielded.
struct Reduction {
  dialects::ReductionKind kind;
};

/// The reduction of the value at `position` in an `affine.for`'s `iter_args`, if it is one.
std::optional<Reduction> reductionOf(const Nest &nest, Index loop, size_t position);

/// The operation by which a read and a write of one element accumulate in it, if they do: all that
/// happens to the value read is that it is combined with another and written back.
const ir::Operation *accumulatorOf(const Nest &nest, const Access &a, const Access &b);

/// The statement and operand of the only use of a value within a statement.
std::optional<std::pair<Index, size_t>> onlyUseOf(const Nest &nest, Index within,
                                                  const ir::Value &value);

} // namespace alsp::polyhedral
