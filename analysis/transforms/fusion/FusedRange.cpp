#include "transforms/fusion/FusedRange.h"

namespace alsp::transforms {

using polyhedral::LinearForm;

namespace {

/// No loop gets further than this from its start in a real run, as `ValueRanges` explains.
constexpr Wide kLongestRun = Wide{1} << 56;
/// Loops whose starts are further apart than this are not aligned.
constexpr int64_t kFurthestStart = int64_t{1} << 40;

constexpr const char *kMayOverflow = "their bounds could overflow";

Limit moved(const Limit &limit, int64_t amount) {
  return {limit.expr + amount,
          limit.form + amount,
          {limit.range.least + amount, limit.range.most + amount}};
}

std::optional<int64_t> differenceOf(const Limit &a, const Limit &b) {
  std::optional<int64_t> known = (a.form - b.form).asConstant();
  return known ? known : affine::constantDifference(a.expr, b.expr);
}

Exprs exprsOf(ArrayRef<Limit> limits, int64_t amount = 0) {
  return Exprs(llvm::map_range(limits, [&](const Limit &each) { return each.expr + amount; }));
}

/// A bound on the distance from the start to the end, if there is a constant one.
std::optional<int64_t> lengthOf(ArrayRef<Limit> lower, ArrayRef<Limit> upper) {
  std::optional<int64_t> shortest;
  for (const Limit &start : lower)
    for (const Limit &end : upper)
      if (std::optional<int64_t> length = differenceOf(end, start))
        shortest = std::min(*length, shortest.value_or(*length));
  return shortest;
}

class RangeFuser {
public:
  RangeFuser(const polyhedral::Nest &nest, MapInputs &inputs, ArrayRef<Span> spans)
      : nest(nest), inputs(inputs), spans(spans), lower(spans[0].lower), upper(spans[0].upper),
        step(spans[0].step) {}

  FusedRange run() {
    bool hasChanged = false;
    for (const Span &span : spans.drop_front()) {
      for (const Limit &limit : span.lower)
        hasChanged |= add(lower, limit, /*isMax=*/true);
      for (const Limit &limit : span.upper)
        hasChanged |= add(upper, limit, /*isMax=*/false);
    }
    if (hasChanged)
      result.common = Extent{exprsOf(lower), exprsOf(upper), step};
    if (!fit(lower, 0) || !fit(upper, 0))
      return {.refusal = kMayOverflow};
    bool isPeeled = false;
    for (const Span &span : spans) {
      result.peels.push_back({peelBefore(span), peelAfter(span)});
      isPeeled |= result.peels.back().before || result.peels.back().after;
    }
    if (isPeeled && result.refusal.empty())
      result.refusal = whyTooLittleIsShared();
    return std::move(result);
  }

private:
  /// Whether `a` always makes `b` needless in a `max`, or in a `min`.
  bool covers(const Limit &a, const Limit &b, bool isMax) const {
    const Limit &large = isMax ? a : b;
    const Limit &small = isMax ? b : a;
    std::optional<int64_t> difference = differenceOf(large, small);
    return difference ? *difference >= 0 : isSurelyNonNegative(nest, large.form - small.form);
  }

  bool isCovered(ArrayRef<Limit> limits, const Limit &limit, bool isMax) const {
    return llvm::any_of(limits, [&](const Limit &each) { return covers(each, limit, isMax); });
  }

  /// Returns whether it was needed.
  bool add(Limits &limits, const Limit &limit, bool isMax) const {
    if (isCovered(limits, limit, isMax))
      return false;
    llvm::erase_if(limits, [&](const Limit &each) { return covers(limit, each, isMax); });
    limits.push_back(limit);
    return true;
  }

  static bool fit(ArrayRef<Limit> limits, int64_t amount) {
    return llvm::all_of(limits,
                        [&](const Limit &each) { return moved(each, amount).range.fits(); });
  }

  /// Peeling must not outweigh what is fused. This also keeps a later fusion from taking a peeled
  /// iteration back into its loop.
  std::string whyTooLittleIsShared() const {
    constexpr int64_t kFewSteps = 4;
    std::optional<int64_t> shared = lengthOf(lower, upper);
    if (!shared)
      return {};
    int64_t shortest = INT64_MAX;
    int64_t longest = 0;
    for (const Span &span : spans) {
      int64_t length = lengthOf(span.lower, span.upper).value_or(INT64_MAX);
      shortest = std::min(shortest, length);
      longest = std::max(longest, length);
    }
    if (*shared <= 0)
      return "they would share no iteration";
    if (shortest < INT64_MAX && *shared < shortest / 2)
      return "they would share fewer than half the iterations of the shorter one";
    if (*shared / step < kFewSteps && *shared < longest / kFewSteps)
      return ir::say("they would share only ",
                     ir::counted(llvm::divideCeilSigned(*shared, step), "iteration"));
    return {};
  }

  /// Where the common range starts or ends, if that may be within the span. A bound cannot be a
  /// `min` within a `max`, so several limits become one symbol.
  std::optional<Limit> edgeWithin(const Span &span, bool isMax, Peel &peel) {
    Limits others;
    for (const Limit &limit : isMax ? lower : upper)
      if (!isCovered(isMax ? span.lower : span.upper, limit, isMax))
        others.push_back(limit);
    if (others.size() < 2)
      return others.empty() ? std::nullopt : std::optional(others[0]);
    Limit joined{inputs.placeholder(), 0, others[0].range};
    joined.form.isLost = true;
    for (const Limit &each : others) {
      if (each.expr.usesDims())
        result.refusal = "their bounds differ in too many ways that depend on the loops around";
      joined.range = {std::min(joined.range.least, each.range.least),
                      std::max(joined.range.most, each.range.most)};
    }
    peel.clamp = Clamp{isMax, /*isLower=*/isMax, exprsOf(others), joined.expr};
    return joined;
  }

  std::optional<Peel> peelBefore(const Span &span) {
    Peel peel;
    std::optional<Limit> edge = edgeWithin(span, /*isMax=*/true, peel);
    if (!edge)
      return std::nullopt;
    Limits end = span.upper;
    add(end, *edge, /*isMax=*/false);
    return finish(std::move(peel), span, span.lower, end);
  }

  std::optional<Peel> peelAfter(const Span &span) {
    Peel peel;
    std::optional<Limit> edge = edgeWithin(span, /*isMax=*/false, peel);
    if (!edge)
      return std::nullopt;
    // If it is this small, then so is the loop's own end, and no iteration is left in any case.
    if (lengthOf(*edge, span.upper) &&
        llvm::any_of(lower, [](const Limit &each) { return each.range.least > -kLongestRun; }))
      edge->range.least = std::max(edge->range.least, -2 * kLongestRun);
    Limits start = lower;
    add(start, step == 1 ? *edge : nextStepFrom(*edge), /*isMax=*/true);
    return finish(std::move(peel), span, start, span.upper);
  }

  /// The first value from `limit` on that the steps reach.
  Limit nextStepFrom(const Limit &limit) {
    const Limit &start = lower[0];
    if (std::optional<int64_t> distance = differenceOf(limit, start))
      return moved(limit, *evaluate(affine::ExprKind::Mod, -(*distance % step), step));
    if (!ValueRange{limit.range.least - start.range.most - 1, limit.range.most - start.range.least}
             .fits())
      result.refusal = "the distance between their bounds could overflow";
    Limit next{start.expr + (stepsBetween(start.expr, limit.expr, step) * step),
               0,
               {limit.range.least, limit.range.most + step}};
    next.form.isLost = true;
    return next;
  }

  /// A copy counts as its loop did if it can, as its body then stays as it was written.
  std::optional<Peel> finish(Peel peel, const Span &span, ArrayRef<Limit> start,
                             ArrayRef<Limit> end) {
    if (lengthOf(start, end).value_or(1) <= 0)
      return std::nullopt;
    if (!fit(start, -span.shift) || !fit(end, -span.shift))
      peel.shift = span.shift;
    int64_t amount = peel.shift - span.shift;
    if (!fit(start, amount) || !fit(end, amount))
      result.refusal = kMayOverflow;
    peel.extent = {exprsOf(start, amount), exprsOf(end, amount), step};
    return peel;
  }

  const polyhedral::Nest &nest;
  MapInputs &inputs;
  ArrayRef<Span> spans;
  Limits lower;
  Limits upper;
  int64_t step;
  FusedRange result;
};

} // namespace

Span Span::shifted(int64_t amount) const {
  Span span = *this;
  for (Limit &limit : llvm::concat<Limit>(span.lower, span.upper))
    limit = moved(limit, amount);
  span.shift += amount;
  return span;
}

Span spanOf(MapInputs &inputs, const LoopView &loop, Index place) {
  Extent extent = inputs.extentOf(loop);
  const polyhedral::Variable &variable = loop.nest.variable(loop.id());
  ValueRanges ranges(loop.nest, place);
  auto limitsOf = [&](ArrayRef<Expr> exprs, ArrayRef<LinearForm> forms) {
    Limits limits;
    for (auto [expr, form] : llvm::zip(exprs, forms)) {
      ValueRange range = ranges.of(form);
      limits.push_back(
          {expr,
           form,
           {std::max<Wide>(range.least, INT64_MIN), std::min<Wide>(range.most, INT64_MAX)}});
    }
    return limits;
  };
  Span span{limitsOf(extent.lower, variable.lower), limitsOf(extent.upper, variable.upper),
            extent.step};
  // The loop really goes all the way to its only upper bound.
  if (span.upper.size() == 1 && span.step < kLongestRun / kFurthestStart) {
    Wide latestStart = INT64_MIN;
    for (const Limit &start : span.lower)
      latestStart = std::max(latestStart, start.range.most);
    ValueRange &end = span.upper[0].range;
    end.most = std::clamp(latestStart + kLongestRun, end.least, end.most);
  }
  return span;
}

std::optional<int64_t> shiftToStartOf(const Span &leader, const Span &span) {
  if (leader.lower.size() != 1 || span.lower.size() != 1)
    return std::nullopt;
  std::optional<int64_t> shift = differenceOf(leader.lower[0], span.lower[0]);
  return shift > -kFurthestStart && shift < kFurthestStart ? shift : std::nullopt;
}

bool coincide(const Span &a, const Span &b) {
  auto isSame = [](const Limit &x, const Limit &y) { return differenceOf(x, y) == 0; };
  return std::ranges::equal(a.lower, b.lower, isSame) &&
         std::ranges::equal(a.upper, b.upper, isSame);
}

FusedRange fuseRanges(const polyhedral::Nest &nest, MapInputs &inputs, ArrayRef<Span> spans) {
  return RangeFuser(nest, inputs, spans).run();
}

} // namespace alsp::transforms
