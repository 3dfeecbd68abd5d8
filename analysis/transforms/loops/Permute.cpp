// Before: affine.for %i = 0 to 8 { affine.for %j = 0 to 4 { ... } }
// After:  affine.for %j = 0 to 4 { affine.for %i = 0 to 8 { ... } }

#include "polyhedral/Scan.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/Transforms.h"

#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Id;

namespace {

/// The bounds of the loops in their new order, and what must guard the body.
struct Headers {
  MapInputs inputs;
  /// A loop that keeps its bounds has none here.
  SmallVector<std::optional<Extent>> extents;
  Exprs nonNegative;
  Exprs zero;
};

class HeaderMaker : public Headers {
public:
  HeaderMaker(const Band &band, ArrayRef<size_t> order)
      : Headers{MapInputs(band.loops[0])}, band(band), first(band.loops[0]), order(order) {
    for (size_t depth : order)
      ids.push_back(band.ids[depth]);
  }

  /// Returns false if they cannot be written as affine bounds.
  bool make() {
    bool areMovable =
        llvm::all_of(llvm::seq(order.size()), [&](size_t at) { return isMovable(at); });
    polyhedral::Scan scan{std::vector<polyhedral::Scan::Level>(order.size())};
    if (!areMovable)
      scan = rescan(first.solver, band.ids, ids);
    for (auto [at, level] : llvm::enumerate(scan.levels)) {
      if (level.isAsBefore && isMovable(at))
        extents.emplace_back();
      else if (!respell(at, level))
        return false;
    }
    for (const polyhedral::LinearForm &form : scan.guards)
      if (!nonNegative.emplace_back(inputs.exprOf(first, form).value_or(Expr())))
        return false;
    return true;
  }

private:
  /// Whether the values that a loop's bounds name are still in sight.
  bool isMovable(size_t at) const {
    return llvm::all_of(band.valuesInBounds(order[at]), [&](const Value *value) {
      return llvm::any_of(order.take_front(at), [&](size_t outer) {
        return band.loops[outer].loop.variables.data() == value;
      });
    });
  }

  bool respell(size_t at, const polyhedral::Scan::Level &level) {
    const polyhedral::Variable &variable = first.nest.variable(ids[at]);
    Extent extent{.step = variable.step};
    if (llvm::any_of(level.limits,
                     [&](const auto &form) { return band.mayOverflow(ids[at], form); }))
      return false;
    if (!addLimits(extent, inputs, first, ids[at], level.limits) || extent.lower.empty() ||
        extent.upper.empty())
      return false;
    if (extent.step > 1 && !level.startsAsBefore) {
      std::optional<Expr> start = inputs.exprOf(first, variable.start);
      if (!start)
        return false;
      auto isOuter = [&](Id id) { return llvm::is_contained(ArrayRef(ids).take_front(at), id); };
      if (llvm::all_of(variablesIn(first.nest, band.ids, variable.start), isOuter)) {
        for (Expr &entry : extent.lower)
          entry = aligned(entry, *start, extent.step);
      } else {
        zero.push_back(divide(affine::ExprKind::Mod,
                              inputs.dimension(band.loops[order[at]].loop.variables[0]) - *start,
                              std::exchange(extent.step, 1)));
      }
    }
    extents.emplace_back(extent);
    return true;
  }

  const Band &band;
  const LoopView &first;
  ArrayRef<size_t> order;
  SmallVector<Id> ids;
};

/// Each loop stays where it is with its `iter_args`, and gets the rest from the one that moves
/// there.
void reorder(LoopBuilder &b, const Band &band, ArrayRef<size_t> order, const Headers &headers) {
  b.inputs = headers.inputs;
  SmallVector<SmallVector<NamedAttribute>> attributes;
  SmallVector<const Op *> origins;
  for (const LoopView &loop : band.loops) {
    attributes.emplace_back(loop.op.attributes);
    origins.push_back(loop.op.origin);
  }
  Op &innermost = band.loops.back().op;
  for (size_t depth = order.size(); depth-- > 0;) {
    Op &loop = band.loops[depth].op;
    // What stands between two loops may need either variable, so it goes within both.
    while (Op *between = depth > 0 ? loop.previous() : nullptr)
      innermost.entry().insert(innermost.entry().ops.begin(), *between);
    if (order[depth] == depth && !headers.extents[depth])
      continue;
    const dialects::Loop &moved = band.loops[order[depth]].loop;
    std::ignore = b.detachVariables(loop, 1);
    loop.regions[0].arguments[0] = moved.variables[0];
    b.module.replaceAllUses(moved.variables[0], module::useOf(loop.regions[0].arguments[0]));
    b.module.setAttributes(loop, attributes[order[depth]]);
    loop.origin = origins[order[depth]];
    if (headers.extents[depth])
      b.setBounds(loop, *headers.extents[depth]);
    else
      b.setForBounds(loop, moved.lower, moved.upper, moved.steps[0]);
  }
  b.guardBody(innermost, headers.nonNegative, headers.zero);
}

} // namespace

Plan permute(const LoopView &view, ArrayRef<int64_t> depths) {
  while (!depths.empty() && std::cmp_equal(depths.back(), depths.size() - 1))
    depths = depths.drop_back();
  if (depths.empty())
    return Plan::needless("each loop would stay at its depth");
  Band band(view, depths.size());
  if (band.loops.size() < depths.size())
    return {say("it does not start a perfect nest of ", depths.size(), " loops")};
  SmallVector<size_t> order(depths.size());
  for (auto [old, depth] : llvm::enumerate(depths))
    order[depth] = old;
  std::string refusal = band.whyValuesHoldOrder();
  polyhedral::Schedule::Time time;
  for (size_t depth : order)
    time.push_back(polyhedral::Schedule::Term::of(band.ids[depth]));
  if (refusal.empty())
    refusal = band.whyNotInOrder(time);
  if (!refusal.empty())
    return {refusal};
  HeaderMaker headers(band, order);
  if (!headers.make())
    return {
        "its bounds cannot be written as affine ones in the new order, or could overflow there"};

  return {.apply = [band, order, headers = Headers(headers)](LoopBuilder &b) {
    reorder(b, band, order, headers);
  }};
}

} // namespace alsp::transforms
