#include "transforms/loops/Headers.h"

#include "polyhedral/Scan.h"

#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Id;
using polyhedral::LinearForm;

namespace {

/// Each guard takes a copy of the body.
constexpr size_t kMostGuards = 32;

class HeaderMaker : public Headers {
public:
  HeaderMaker(const Band &band, ArrayRef<size_t> order)
      : Headers{band.makeInputs(), ParameterClamps(band), {}, std::vector<Condition>(1)},
        band(band), first(band.loops[0]), order(order) {
    for (size_t depth : order)
      ids.push_back(band.ids[depth]);
  }

  bool make() {
    if (llvm::all_of(llvm::seq(order.size()), [&](size_t at) { return isMovable(at); })) {
      extents.resize(order.size());
      return true;
    }
    polyhedral::Scan scan =
        rescan(first.solver, band.ids, ids,
               [&](const LinearForm &limit, Id id) { return loosened(clamps, limit, id); });
    if (!preventOverflow(scan) || !clamps.define(inputs))
      return false;
    for (auto [at, level] : llvm::enumerate(scan.levels)) {
      // The derived bounds hold for the clamped parameters only if all bounds use those.
      if (level.isAsBefore && isMovable(at) && !clamps.hasClamps())
        extents.emplace_back();
      else if (!respell(at, level))
        return false;
    }
    for (const LinearForm &form : scan.guards) {
      std::optional<Expr> expr = inputs.exprOf(first, form);
      if (!expr)
        return false;
      for (Condition &guard : guards)
        guard.nonNegative.push_back(*expr);
    }
    return true;
  }

private:
  /// Whether the values that a variable's bounds name are still in sight.
  bool isMovable(size_t at) const {
    return llvm::all_of(band.valuesInBounds(order[at]), [&](const Value *value) {
      return llvm::any_of(order.take_front(at),
                          [&](size_t outer) { return &band.variable(outer) == value; });
    });
  }

  bool isOuter(size_t at, const LinearForm &form) const {
    return llvm::all_of(variablesIn(first.nest, band.ids, form), [&](Id id) {
      return llvm::is_contained(ArrayRef(ids).take_front(at), id);
    });
  }

  bool canSubtractStarts(const polyhedral::Variable &variable, const LinearForm &from) {
    return llvm::all_of(variable.lower, [&](const LinearForm &start) {
      return clamps.keepWithin(from - start) && clamps.keepWithin(start - from);
    });
  }

  bool preventOverflow(const polyhedral::Scan &scan) {
    for (auto [at, level] : llvm::enumerate(scan.levels)) {
      const polyhedral::Variable &variable = band.model(order[at]);
      for (const LinearForm &limit : level.limits) {
        int64_t weight = limit.weightOf(ids[at]);
        LinearForm bound = boundIn(limit, ids[at]);
        bool isOld = llvm::is_contained(weight > 0 ? variable.lower : variable.upper, bound);
        // Lowered, a `ceildiv` negates its dividend.
        if ((!isOld && !clamps.keepWithin(bound)) || (weight > 1 && !clamps.keepWithin(bound * -1)))
          return false;
        if (variable.step > 1 && !level.startsAsBefore && weight > 0 &&
            !canSubtractStarts(variable, bound))
          return false;
      }
      if (variable.step > 1 && !level.startsAsBefore && variable.lower.size() > 1 &&
          !(canSubtractStarts(variable, LinearForm::of(ids[at])) &&
            llvm::all_of(variable.lower, [&](const LinearForm &each) {
              return canSubtractStarts(variable, each);
            })))
        return false;
    }
    return llvm::all_of(scan.guards,
                        [&](const LinearForm &form) { return clamps.keepWithin(form); });
  }

  bool respell(size_t at, const polyhedral::Scan::Level &level) {
    Extent extent{.step = band.model(order[at]).step};
    if (!addLimits(extent, inputs, first, ids[at], level.limits) || extent.lower.empty() ||
        extent.upper.empty() ||
        (extent.step > 1 && !level.startsAsBefore && !keepSteps(at, extent)))
      return false;
    extents.emplace_back(extent);
    return true;
  }

  /// Has a variable with a new lower bound take only the values that its steps reached before.
  bool keepSteps(size_t at, Extent &extent) {
    SmallVector<LinearForm> starts = startsOf(order[at]);
    Exprs exprs;
    for (const LinearForm &start : starts)
      if (!exprs.emplace_back(inputs.exprOf(first, start).value_or(Expr())))
        return false;
    if (starts.size() == 1 && isOuter(at, starts[0])) {
      for (Expr &entry : extent.lower)
        entry = aligned(entry, exprs[0], extent.step);
      return true;
    }
    // The start is not known yet, so the loop takes every value, and each start that may be the
    // largest gets a guard.
    int64_t step = std::exchange(extent.step, 1);
    Expr variable = inputs.dimension(band.variable(order[at]));
    if (guards.size() * exprs.size() > kMostGuards)
      return false;
    for (const Condition &guard : std::exchange(guards, {})) {
      for (Expr start : exprs) {
        Condition &each = guards.emplace_back(guard);
        for (Expr other : exprs)
          if (other != start)
            each.nonNegative.push_back(start - other);
        each.zero.push_back(divide(affine::ExprKind::Mod, variable - start, step));
      }
    }
    return true;
  }

  /// The entries of a lower bound, or just one if all are a whole number of steps apart.
  SmallVector<LinearForm> startsOf(size_t depth) const {
    const polyhedral::Variable &variable = band.model(depth);
    if (llvm::is_contained(variable.lower, variable.start))
      return {variable.start};
    bool areInStep = llvm::all_of(variable.lower, [&](const LinearForm &entry) {
      LinearForm gap = entry - variable.lower[0];
      // A clamped entry no longer tells where the steps fall.
      return !gap.isLost && !clamps.changes(entry) && gap.constant % variable.step == 0 &&
             llvm::all_of(gap.terms,
                          [&](LinearForm::Term term) { return term.weight % variable.step == 0; });
    });
    if (!areInStep)
      return {variable.lower.begin(), variable.lower.end()};
    return {variable.lower[0]};
  }

  const Band &band;
  const LoopView &first;
  ArrayRef<size_t> order;
  SmallVector<Id> ids;
};

} // namespace

std::optional<Headers> headersInOrder(const Band &band, ArrayRef<size_t> order) {
  HeaderMaker maker(band, order);
  return maker.make() ? std::optional<Headers>(maker) : std::nullopt;
}

} // namespace alsp::transforms
