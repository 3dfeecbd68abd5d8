#pragma once

// Perfectly nested loops, which tiling and permuting reorder, and the dependences between their
// iterations.

#include "polyhedral/Schedule.h"
#include "transforms/loops/Overflow.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace alsp::transforms {

/// `affine.for` loops of which each holds the next, and otherwise only pure operations before it.
/// They pass their `iter_args` straight on.
struct Band {
  explicit Band(const LoopView &outermost, size_t most = SIZE_MAX);

  std::vector<LoopView> loops;
  SmallVector<polyhedral::Id> ids;
  /// The induction variables, and the values of the operations between the loops.
  llvm::SmallPtrSet<const ir::Value *, 8> values;

  /// Returns the members of `values` that a loop's bounds use.
  SmallVector<const ir::Value *> valuesInBounds(size_t depth) const;

  /// Whether the bound that a form which is at least zero puts on a variable may be so far out that
  /// it overflows.
  bool mayOverflow(polyhedral::Id variable, const polyhedral::LinearForm &form) const;

  /// Why the values that it carries depend on the order of the iterations, if they may.
  std::string whyValuesHoldOrder() const;
  /// Why its iterations cannot run in the order of this time. Empty if they can.
  std::string whyNotInOrder(polyhedral::Schedule::Time time) const;
};

/// Adds the bounds that forms which are at least zero put on a variable. It skips a form that no
/// values can spell, and then returns false.
bool addLimits(Extent &extent, MapInputs &inputs, const LoopView &outermost,
               polyhedral::Id variable, ArrayRef<polyhedral::LinearForm> forms);

/// The first value from `bound` on that steps from `start` reach.
inline Expr aligned(Expr bound, Expr start, int64_t step) {
  return start + (stepsBetween(start, bound, step) * step);
}

} // namespace alsp::transforms
