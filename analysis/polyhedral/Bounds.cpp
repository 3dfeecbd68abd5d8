#include "polyhedral/Bounds.h"

#include "dialects/memref/Layout.h"

namespace alsp::polyhedral {

using ir::say;
using Verdict = BoundsVerdict::Kind;

namespace {

/// One subscript, of the access or of one of its windows, with the ends that it may pass.
struct Dimension {
  LinearForm subscript;
  LinearForm size;
  size_t position = 0;
  const Window *window = nullptr;
  /// True stands for the upper end.
  SmallVector<bool, 2> ends;

  Constraint breachOf(bool isUpper) const {
    return isUpper ? atMost(size, subscript) : below(subscript, 0);
  }
  Clause breaches() const {
    Clause clause;
    for (bool isUpper : ends)
      clause.push_back(breachOf(isUpper));
    return clause;
  }
};

/// Leaves out the ends that the shortcut proves to be kept.
SmallVector<Dimension, 2> doubtfulDimensionsOf(const Nest &nest, const Access &access) {
  SmallVector<Dimension, 2> dimensions;
  auto add = [&](ArrayRef<LinearForm> subscripts, ArrayRef<LinearForm> sizes,
                 const Window *window) {
    for (auto [i, subscript, size] : llvm::enumerate(subscripts, sizes)) {
      SmallVector<bool, 2> ends;
      if (!isSurelyNonNegative(nest, size - subscript - 1))
        ends.push_back(true);
      if (!isSurelyNonNegative(nest, subscript))
        ends.push_back(false);
      if (!ends.empty())
        dimensions.push_back({subscript, size, i, window, std::move(ends)});
    }
  };
  if (!access.spellings.empty())
    add(access.subscripts, access.sizes, nullptr);
  for (const Window &window : access.windows)
    add(window.subscripts, window.sizes, &window);
  return dimensions;
}

System systemOf(Solver &solver, const Access &access, ArrayRef<Dimension> dimensions) {
  System system(solver.nest);
  system.enter(access);
  for (const Dimension &each : dimensions)
    system.mention(each.subscript).mention(each.size);
  for (Clause &clause : Reach(solver, access.statement).assumed())
    system.require(std::move(clause));
  return system;
}

std::string describeFault(const Nest &nest, const Access &access, const Dimension &dimension,
                          bool isUpper, const Point &point) {
  std::optional<int64_t> value = point.valueOf(dimension.subscript);
  std::optional<int64_t> count = point.valueOf(dimension.size);
  if (!value || !count)
    return {};
  std::string when =
      point.spell(namedCausesOf(nest, {dimension.subscript, isUpper ? dimension.size : 0}));
  std::string limit = !isUpper      ? " starts at 0"
                      : *count <= 0 ? " is empty"
                                    : say(" ends at ", *count - 1);
  if (const Window *window = dimension.window)
    return say("the view ", access.memref, " reaches ", window->isFlat ? "element " : "index ",
               *value, " of ", window->memref, when.empty() ? "" : " when " + when, "; ",
               window->isFlat ? "" : say("dimension ", dimension.position, " of "), window->memref,
               limit);
  const std::string &spelling = access.spellings[dimension.position];
  bool isVector = llvm::any_of(dimension.subscript.terms, [&](LinearForm::Term term) {
    const Variable &variable = nest.variable(term.id);
    return variable.kind == Variable::Kind::Lane && !variable.isImplicitLoop;
  });
  std::string what = isVector ? say("the vector at ", spelling, " reaches ", *value)
                     : spelling == say(*value) ? say("the subscript is ", spelling)
                     : when.empty()            ? say(spelling, " is ", *value)
                                               : say(spelling, " reaches ", *value);
  return say(what, when.empty() || when == say(spelling, " = ", *value) ? "" : " when " + when,
             "; dimension ", dimension.position, " of ", access.memref, limit);
}

/// For the smallest parameters, it takes the iteration that goes furthest.
std::optional<BoundsVerdict> witnessOf(Solver &solver, const Access &access,
                                       const Dimension &dimension, bool isUpper, const Set &runs) {
  auto furthest = [&](const Set &faults) {
    Interval range = faults.rangeOf(dimension.subscript).value_or(Interval());
    std::optional<int64_t> end = isUpper ? range.most : range.least;
    return end ? faults.where({equal(dimension.subscript, *end)}) : faults;
  };
  std::optional<Witness> witness =
      Reach(solver, access.statement)
          .witnessIn(runs.where({dimension.breachOf(isUpper)}), furthest);
  std::string text =
      witness ? describeFault(solver.nest, access, dimension, isUpper, witness->point) : "";
  if (text.empty())
    return std::nullopt;
  return BoundsVerdict{Verdict::Outside, std::move(text), std::move(witness->proviso)};
}

/// Each dimension stands alone, so that an unknown subscript hides no fault in another.
BoundsVerdict checkDimension(Solver &solver, const Access &access, const Dimension &dimension) {
  System system = systemOf(solver, access, dimension);
  Set runs(solver, system);
  Set faults = runs.where(dimension.breaches());
  Proof isInside = faults.isEmpty();
  if (isInside != Proof::No)
    return isInside == Proof::Yes ? BoundsVerdict()
                                  : BoundsVerdict{Verdict::Unknown, kOverBudget.str()};
  for (const std::string &doubt : {access.doubt, dimension.window ? dimension.window->doubt : "",
                                   system.doubt(), system.outerDoubt()})
    if (!doubt.empty())
      return {Verdict::Unknown, doubt};

  Proof isCertain = runs.ontoParameters().isWithin(faults.ontoParameters());
  if (isCertain == Proof::No)
    return {Verdict::Conditional};
  // An end that is passed whatever the caller's values are makes the better witness.
  SmallVector<bool, 2> ends(isCertain == Proof::Yes ? ArrayRef(dimension.ends) : ArrayRef<bool>());
  auto isAlwaysPassed = [&](bool isUpper) {
    return runs.ontoParameters().isWithin(
        runs.where({dimension.breachOf(isUpper)}).ontoParameters());
  };
  if (ends.size() == 2 && isAlwaysPassed(true) == Proof::No && isAlwaysPassed(false) == Proof::Yes)
    std::swap(ends[0], ends[1]);
  for (bool isUpper : ends)
    if (std::optional<BoundsVerdict> verdict = witnessOf(solver, access, dimension, isUpper, runs))
      return std::move(*verdict);
  return {Verdict::Unknown, kOverBudget.str()};
}

} // namespace

Clause faultOf(const Access &access) {
  Clause clause;
  auto add = [&](ArrayRef<LinearForm> subscripts, ArrayRef<LinearForm> sizes) {
    for (auto [subscript, size] : llvm::zip(subscripts, sizes))
      clause.append({below(subscript, 0), atMost(size, subscript)});
  };
  add(access.subscripts, access.sizes);
  for (const Window &window : access.windows)
    if (window.doubt.empty())
      add(window.subscripts, window.sizes);
  return clause;
}

BoundsVerdict checkBounds(Solver &solver, const Access &access, bool withCondition) {
  SmallVector<Dimension, 2> dimensions = doubtfulDimensionsOf(solver.nest, access);
  BoundsVerdict worst;
  std::optional<BoundsVerdict> provisional;
  for (const Dimension &dimension : dimensions) {
    BoundsVerdict verdict = checkDimension(solver, access, dimension);
    if (verdict.kind == Verdict::Outside && verdict.proviso.text.empty())
      return verdict;
    if (verdict.kind == Verdict::Outside && !provisional)
      provisional = std::move(verdict);
    else if (verdict.kind > worst.kind)
      worst = std::move(verdict);
  }
  if (provisional)
    return std::move(*provisional);
  if (worst.kind == Verdict::Conditional && withCondition) {
    Set runs(solver, systemOf(solver, access, dimensions));
    Clause breaches;
    for (const Dimension &dimension : dimensions)
      breaches.append(dimension.breaches());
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
