#include "polyhedral/Bounds.h"

#include "dialects/memref/Layout.h"

namespace alsp::polyhedral {

using ir::say;
using Verdict = BoundsVerdict::Kind;

namespace {

struct Limit {
  size_t dimension = 0;
  bool isUpper = false;
  Constraint breach;
};

/// Those that the shortcut cannot prove kept.
SmallVector<Limit> doubtfulLimitsOf(const Nest &nest, const Access &access) {
  SmallVector<Limit> limits;
  for (auto [i, subscript] : llvm::enumerate(access.subscripts)) {
    if (!isSurelyNonNegative(nest, access.sizes[i] - subscript - 1))
      limits.push_back({i, true, atMost(access.sizes[i], subscript)});
    if (!isSurelyNonNegative(nest, subscript))
      limits.push_back({i, false, below(subscript, 0)});
  }
  return limits;
}

System systemOf(const Nest &nest, const Access &access, ArrayRef<Limit> limits) {
  System system(nest);
  system.enter(nest.placeOf(access));
  for (const Limit &limit : limits)
    system.mention(access.subscripts[limit.dimension]).mention(access.sizes[limit.dimension]);
  return system;
}

/// For the smallest parameters, the iteration that goes furthest. Empty if it cannot be found.
std::string witnessOf(const Nest &nest, const Access &access, const Limit &limit,
                      const Set &faults) {
  const LinearForm &subscript = access.subscripts[limit.dimension];
  const LinearForm &size = access.sizes[limit.dimension];
  Set chosen = faults.withSmallChoices();
  Interval range = chosen.rangeOf(subscript).value_or(Interval());
  std::optional<int64_t> furthest = limit.isUpper ? range.most : range.least;
  std::optional<Point> point =
      furthest ? chosen.where({equal(subscript, *furthest)}).first() : std::nullopt;
  std::optional<int64_t> count = point ? point->valueOf(size) : std::nullopt;
  if (!count)
    return {};
  std::string when = point->spell(namedCausesOf(nest, {subscript, limit.isUpper ? size : 0}));
  const std::string &spelling = access.spellings[limit.dimension];
  bool isVector = llvm::any_of(subscript.terms, [&](LinearForm::Term term) {
    return nest.variable(term.id).kind == Variable::Kind::Lane;
  });
  std::string what = isVector ? say("the vector at ", spelling, " reaches ", *furthest)
                     : spelling == say(*furthest) ? say("the subscript is ", spelling)
                     : when.empty()               ? say(spelling, " is ", *furthest)
                                                  : say(spelling, " reaches ", *furthest);
  return say(what, when.empty() || when == say(spelling, " = ", *furthest) ? "" : " when " + when,
             "; dimension ", limit.dimension, " of ", access.memref,
             !limit.isUpper ? " starts at 0"
             : *count <= 0  ? " is empty"
                            : say(" ends at ", *count - 1));
}

/// Each dimension stands alone, so that an unknown subscript hides no fault in another.
BoundsVerdict checkDimension(Solver &solver, const Access &access, ArrayRef<Limit> limits) {
  System system = systemOf(solver.nest, access, limits);
  Set runs(solver, system);
  Clause breaches;
  for (const Limit &limit : limits)
    breaches.push_back(limit.breach);
  Set faults = runs.where(breaches);
  Proof isInside = faults.isEmpty();
  if (isInside != Proof::No)
    return isInside == Proof::Yes ? BoundsVerdict()
                                  : BoundsVerdict{Verdict::Unknown, kOverBudget.str()};
  for (const std::string &doubt : {system.doubt(), system.outerDoubt()})
    if (!doubt.empty())
      return {Verdict::Unknown, doubt};

  if (llvm::any_of(solver.nest.obstacles,
                   [&](Index each) { return solver.nest.statements[each].op->is("cf.assert"); }))
    return {Verdict::Unknown, "a cf.assert in its nest may stop the program first"};

  Proof isCertain = runs.ontoParameters().isWithin(faults.ontoParameters());
  if (isCertain == Proof::No)
    return {Verdict::Conditional};
  // An end that is passed whatever the caller's values are makes the better witness.
  SmallVector<Limit, 2> ends(isCertain == Proof::Yes ? limits : ArrayRef<Limit>());
  if (ends.size() == 2 &&
      runs.ontoParameters().isWithin(runs.where({ends[0].breach}).ontoParameters()) == Proof::No)
    std::swap(ends[0], ends[1]);
  for (const Limit &limit : ends)
    if (std::string text = witnessOf(solver.nest, access, limit, runs.where({limit.breach}));
        !text.empty())
      return {Verdict::Outside, std::move(text)};
  return {Verdict::Unknown, kOverBudget.str()};
}

} // namespace

Clause faultOf(const Access &access) {
  Clause clause;
  for (auto [subscript, size] : llvm::zip(access.subscripts, access.sizes))
    clause.append({below(subscript, 0), atMost(size, subscript)});
  return clause;
}

BoundsVerdict checkBounds(Solver &solver, const Access &access, bool withCondition) {
  SmallVector<Limit> limits;
  if (!access.spellings.empty())
    limits = doubtfulLimitsOf(solver.nest, access);
  BoundsVerdict worst;
  for (ArrayRef<Limit> rest = limits; !rest.empty();) {
    ArrayRef<Limit> own =
        rest.take_while([&](const Limit &each) { return each.dimension == rest[0].dimension; });
    rest = rest.drop_front(own.size());
    BoundsVerdict verdict = checkDimension(solver, access, own);
    if (verdict.kind == Verdict::Outside)
      return verdict;
    if (verdict.kind > worst.kind)
      worst = std::move(verdict);
  }
  if (worst.kind == Verdict::Conditional && withCondition) {
    Set runs(solver, systemOf(solver.nest, access, limits));
    Clause breaches;
    for (const Limit &limit : limits)
      breaches.push_back(limit.breach);
    Set possible = runs.ontoParameters();
    worst.text = possible.minus(runs.where(breaches).ontoParameters()).condition(possible);
  }
  return worst;
}

std::optional<Interval> rangeIn(Solver &solver, Index place, const LinearForm &form) {
  const Nest &nest = solver.nest;
  System system(nest);
  system.enter(place).mention(form);
  Interval seen;
  for (const Point &sample : samplesOf(nest, place))
    if (std::optional<int64_t> value = sample.valueOf(form))
      seen = {std::min(*value, seen.least.value_or(*value)),
              std::max(*value, seen.most.value_or(*value))};
  if (seen.least && isSurelyNonNegative(nest, form - *seen.least) &&
      isSurelyNonNegative(nest, LinearForm(*seen.most) - form))
    return seen;
  return Set(solver, system).rangeOf(form);
}

std::optional<int64_t> strideOf(Solver &solver, const Access &access, Id variable) {
  const Nest &nest = solver.nest;
  Pairing pairing{variable};
  std::optional<dialects::Strides> layout = dialects::stridesOf(access.type);
  if (!layout)
    return std::nullopt;
  LinearForm distance;
  for (auto [subscript, stride] : llvm::zip(access.subscripts, layout->strides)) {
    LinearForm start = subscript;
    llvm::erase_if(start.terms, [&](LinearForm::Term term) {
      return nest.variable(term.id).kind == Variable::Kind::Lane;
    });
    LinearForm change = pairing.second(nest, start) - start;
    if (stride == ir::kDynamic && !change.terms.empty())
      return std::nullopt;
    distance = distance + (change * stride);
  }
  // Within `affine.parallel`, later variables keep their values too.
  System system(nest, pairing);
  for (Id id : nest.variablesAround(nest.placeOf(access)))
    if (nest.variable(id).depth >= nest.variable(variable).depth)
      system.require({equal(LinearForm::of(secondOf(id)),
                            LinearForm::of(id) + (id == variable ? nest.variable(id).step : 0))});
  std::optional<Interval> range = Set(solver, system.mention(distance)).rangeOf(distance);
  return range && range->isSingle() && access.frameDepth < nest.variable(variable).depth
             ? range->least
             : std::nullopt;
}

} // namespace alsp::polyhedral
