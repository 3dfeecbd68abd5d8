#include "polyhedral/Scan.h"
#include "text/Lines.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/Transforms.h"

#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Id;

namespace {

/// `order` has the old depth of the loop at each new one. A dependence is reversed if, in that
/// order, the first variable that differs between its iterations goes back.
std::string reversedDependence(const Band &band, ArrayRef<size_t> order) {
  for (size_t carrier = 0; carrier < order.size(); ++carrier) {
    std::vector<polyhedral::Clause> clauses;
    for (size_t depth : order.take_until([&](size_t each) { return each == carrier; })) {
      if (depth < carrier)
        continue;
      clauses.push_back({band.goesBack(depth)});
      if (std::string reason = band.dependenceWhere(carrier, clauses); !reason.empty())
        return reason;
      clauses.back() = {band.stays(depth)};
    }
  }
  return {};
}

/// The bounds of the loops in their new order, and what must guard the body.
class Headers {
public:
  Headers(const Band &band, ArrayRef<size_t> order)
      : band(band), first(band.loops[0]), order(order), terms(first.snapshot.context().affine()) {
    for (size_t depth : order)
      ids.push_back(band.ids[depth]);
  }

  /// False if they cannot be spelled.
  bool make() {
    bool areMovable =
        llvm::all_of(llvm::seq(order.size()), [&](size_t at) { return isMovable(at); });
    polyhedral::Scan scan{std::vector<polyhedral::Scan::Level>(order.size())};
    if (!areMovable)
      scan = rescan(first.solver, band.ids, ids);
    for (auto [at, level] : llvm::enumerate(scan.levels)) {
      if (level.isAsBefore && isMovable(at))
        bounds.push_back(first.snapshot.text().slice(band.loops[order[at]].bounds));
      else if (!respell(at, level))
        return false;
    }
    for (const polyhedral::LinearForm &form : scan.guards)
      if (!nonNegative.emplace_back(terms.exprOf(first, form).value_or(Expr())))
        return false;
    if (!nonNegative.empty() || !zero.empty())
      guard = terms.condition(nonNegative, zero);
    return true;
  }

  Names bounds;
  std::string guard;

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
    Extent extent{.name = variable.name, .step = variable.step};
    if (llvm::any_of(level.limits,
                     [&](const auto &form) { return band.mayOverflow(ids[at], form); }))
      return false;
    if (!addLimits(extent, terms, first, ids[at], level.limits) || extent.lower.empty() ||
        extent.upper.empty())
      return false;
    if (extent.step > 1 && !level.startsAsBefore) {
      std::optional<Expr> start = terms.exprOf(first, variable.start);
      if (!start)
        return false;
      auto isOuter = [&](Id id) { return llvm::is_contained(ArrayRef(ids).take_front(at), id); };
      if (llvm::all_of(variablesIn(first.nest, band.ids, variable.start), isOuter)) {
        for (Expr &entry : extent.lower)
          entry = aligned(entry, *start, extent.step);
      } else {
        zero.push_back(divide(affine::ExprKind::Mod, terms.dimension(extent.name) - *start,
                              std::exchange(extent.step, 1)));
      }
    }
    bounds.push_back(terms.forBounds(extent));
    return true;
  }

  const Band &band;
  const Subject &first;
  ArrayRef<size_t> order;
  SmallVector<Id> ids;
  Terms terms;
  Exprs nonNegative;
  Exprs zero;
};

} // namespace

Plan permute(const Subject &subject, ArrayRef<int64_t> depths) {
  while (!depths.empty() && std::cmp_equal(depths.back(), depths.size() - 1))
    depths = depths.drop_back();
  if (depths.empty())
    return Plan::needless("each loop would stay at its depth");
  Band band(subject, depths.size());
  if (band.loops.size() < depths.size())
    return {say("it does not start a perfect nest of ", depths.size(), " loops")};
  SmallVector<size_t> order(depths.size());
  for (auto [old, depth] : llvm::enumerate(depths))
    order[depth] = old;
  std::string refusal = band.whyValuesHoldOrder();
  if (refusal.empty())
    refusal = reversedDependence(band, order);
  if (!refusal.empty())
    return {refusal};
  Headers headers(band, order);
  if (!headers.make())
    return {
        "its bounds cannot be written as affine ones in the new order, or could overflow there"};

  return {.write = [band, order, bounds = headers.bounds, guard = headers.guard](Rewriter &out) {
    const text::Text &text = out.subject.snapshot.text();
    std::vector<text::Edit> edits;
    std::vector<std::pair<Range, int>> moved;
    for (auto [depth, loop] : llvm::enumerate(band.loops)) {
      edits.push_back({loop.bounds, bounds[depth]});
      // The attributes and the location go where the variable goes.
      const Subject &mover = band.loops[order[depth]];
      edits.push_back(
          {{loop.region.end, loop.rest.end}, text.slice({mover.region.end, mover.rest.end})});
      // What stands between two loops may need either variable, so it goes within both.
      if (depth > 0 && loop.index > band.loops[depth - 1].index + 1) {
        Range between = trimmed(text, {band.loops[depth - 1].contents.begin, loop.results.begin});
        edits.push_back({{between.begin, loop.results.begin}, ""});
        moved.emplace_back(between, depth);
      }
    }
    out.startStatement();
    band.copy(out, std::move(edits), moved, guard);
  }};
}

} // namespace alsp::transforms
