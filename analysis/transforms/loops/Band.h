#pragma once

// Perfectly nested loops, which tiling, permuting and skewing work on.

#include "polyhedral/Schedule.h"
#include "transforms/loops/LoopBuilder.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace alsp::transforms {

/// Affine loops of which each holds the next, and otherwise only pure operations before it. They
/// pass their `iter_args` straight on. Each variable has a depth, so an `affine.parallel` may have
/// several.
struct Band {
  /// It takes no further loop once it has `most` variables.
  explicit Band(const LoopView &outermost, size_t most = SIZE_MAX);

  /// A variable, by its loop and its position there.
  struct Level {
    size_t loop = 0;
    size_t variable = 0;
  };

  std::vector<LoopView> loops;
  SmallVector<Level> levels;
  SmallVector<polyhedral::Id> ids;
  /// The operations between the loops that a bound needs, and that give the same in each iteration,
  /// such as a `memref.dim`. `hoist` moves them out.
  SmallVector<Op *> invariants;
  /// The induction variables, and the values of the other operations between the loops.
  llvm::SmallPtrSet<const ir::Value *, 8> values;

  const LoopView &loopAt(size_t depth) const { return loops[levels[depth].loop]; }
  const ir::Value &variable(size_t depth) const {
    return loopAt(depth).loop.variables[levels[depth].variable];
  }
  ir::Name name(size_t depth) const { return variable(depth).name; }
  /// The variable as the model has it.
  const polyhedral::Variable &model(size_t depth) const {
    return loops[0].nest.variable(ids[depth]);
  }
  /// Whether a variable of the model keeps its value throughout the band.
  bool isFixed(polyhedral::Id id) const {
    return loops[0].nest.variable(id).depth < model(0).depth;
  }

  /// Inputs that can spell the band's variables, and what its bounds take from outside.
  MapInputs makeInputs() const;
  Extent extentOf(MapInputs &inputs, size_t depth) const {
    return inputs.extentOf(loopAt(depth), levels[depth].variable);
  }
  /// Returns the members of `values` that the bounds of a variable use.
  SmallVector<const ir::Value *> valuesInBounds(size_t depth) const;
  void hoist(LoopBuilder &b) const { b.moveOut(loops[0], invariants); }

  /// Why its iterations cannot run in the order of this time. Empty if they can. With
  /// `reassociates`, float sums and products may change their order.
  std::string whyNotInOrder(polyhedral::Schedule::Time time, bool reassociates) const;
  /// Why the values that it carries depend on the order of the iterations, if they may.
  std::string whyValuesHoldOrder(bool reassociates) const;
  /// Why the bounds of an inner loop must not be computed further out, if they must not.
  std::string whyBoundsHoldOrder() const;
};

/// Whether a statement does nothing but compute its results. That includes the size of a dimension
/// that is sure to exist.
bool onlyComputes(const polyhedral::Statement &statement);

/// Whether a statement is an affine loop with several variables, or with another perfectly nested
/// in it.
bool startsBand(const polyhedral::Nest &nest, Index statement);

/// Why `checkOrder` refuses a schedule, with the option that may help. Empty if it does not.
std::string whyRefused(polyhedral::Solver &solver, const polyhedral::Schedule &schedule);

/// Why a value of `iter_args` cannot take the shares of the iterations in another order, or an
/// empty string.
std::string whyValueHoldsOrder(const LoopView &loop, size_t position, bool reassociates);

/// Adds the bounds that forms which are at least zero put on a variable. It skips a form that no
/// values can spell, and then returns false.
bool addLimits(Extent &extent, MapInputs &inputs, const LoopView &outermost,
               polyhedral::Id variable, ArrayRef<polyhedral::LinearForm> forms);

/// The first value from `bound` on that steps from `start` reach.
inline Expr aligned(Expr bound, Expr start, int64_t step) {
  return start + (stepsBetween(start, bound, step) * step);
}

} // namespace alsp::transforms
