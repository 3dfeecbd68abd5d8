#include "transforms/loops/ParameterClamps.h"

namespace alsp::transforms {

using polyhedral::Id;
using polyhedral::LinearForm;

namespace {

/// A few numbers of this size can be added up.
constexpr Wide kModest = Wide{1} << 60;
/// A product is cut off here, far past any index, so that a sum of many cannot overflow.
constexpr Wide kHugeProduct = Wide{1} << 100;

bool isModest(Wide value) { return value >= -kModest && value <= kModest; }

Wide quotientUp(Wide dividend, Wide divisor) {
  return (dividend / divisor) + (dividend % divisor > 0 ? 1 : 0);
}

} // namespace

ParameterClamps::ParameterClamps(const Band &band)
    : band(band), inner(band.loops[0].nest, band.loops.back().statement.bodies[0]) {
  for (size_t depth = 0; depth < band.ids.size(); ++depth)
    for (bool isUpper : {false, true})
      for (const LinearForm &form : isUpper ? band.model(depth).upper : band.model(depth).lower)
        for (LinearForm::Term term : form.terms) {
          if (band.isFixed(term.id))
            parameters[term.id].entries.push_back({depth, isUpper, form});
          else
            isLinear &= llvm::is_contained(band.ids, term.id);
        }
  // What is known within the loops does not hold of a value that makes one of them empty.
  ValueRanges outer(band.loops[0].nest, band.loops[0].statement.place);
  for (auto &[id, parameter] : parameters) {
    parameter.range = inner.of(LinearForm::of(id));
    ValueRange anywhere = outer.of(LinearForm::of(id));
    for (const Entry &entry : parameter.entries) {
      if ((entry.form.weightOf(id) > 0) == entry.isUpper)
        parameter.range.least = anywhere.least;
      else
        parameter.range.most = anywhere.most;
    }
  }
}

ValueRange ParameterClamps::rangeOf(const LinearForm &form) const {
  if (form.isLost)
    return {-kHugeProduct, kHugeProduct};
  ValueRange sum{form.constant, form.constant};
  for (auto [id, weight] : form.terms) {
    auto found = parameters.find(id);
    ValueRange term =
        found == parameters.end() ? inner.of(LinearForm::of(id)) : found->second.range;
    Wide first = std::clamp(term.least * weight, -kHugeProduct, kHugeProduct);
    Wide last = std::clamp(term.most * weight, -kHugeProduct, kHugeProduct);
    sum = {sum.least + std::min(first, last), sum.most + std::max(first, last)};
  }
  return sum;
}

std::optional<Wide> ParameterClamps::thresholdOf(Id id, bool isCeiling) const {
  // The threshold is found for the parameter times this, which rises towards it.
  int sign = isCeiling ? 1 : -1;
  std::optional<Wide> threshold;
  for (const Entry &entry : parameters.at(id).entries) {
    Wide weight = Wide{entry.form.weightOf(id)} * sign;
    bool rises = weight > 0;
    // Past its goal, an entry lets through all that the variable ever is, or nothing.
    ValueRange own = inner.of(LinearForm::of(band.ids[entry.depth]));
    Wide goal = rises ? own.most + 1 : own.least;
    if (rises != entry.isUpper) {
      const polyhedral::Variable &variable = band.model(entry.depth);
      goal = rises ? kHugeProduct : -kHugeProduct;
      for (const LinearForm &other : entry.isUpper ? variable.lower : variable.upper)
        if (other.weightOf(id) == 0)
          goal = rises ? std::min(goal, rangeOf(other).most) : std::max(goal, rangeOf(other).least);
    }
    ValueRange rest = rangeOf(entry.form - (LinearForm::of(id) * entry.form.weightOf(id)));
    Wide distance = rises ? goal - rest.least : rest.most - goal;
    if (!isModest(goal) || !isModest(rest.least) || !isModest(rest.most))
      return std::nullopt;
    Wide enough = quotientUp(distance, rises ? weight : -weight);
    threshold = std::max(threshold.value_or(enough), enough);
  }
  return threshold ? std::optional(*threshold * sign) : std::nullopt;
}

bool ParameterClamps::keepWithin(const LinearForm &form, bool isLargest) {
  auto fits = [&] {
    return isLargest ? rangeOf(form).most <= INT64_MAX : rangeOf(form).least >= INT64_MIN;
  };
  for (auto [id, weight] : form.terms) {
    auto found = parameters.find(id);
    if (fits() || !isLinear)
      break;
    if (found == parameters.end())
      continue;
    Parameter &parameter = found->second;
    bool isCeiling = (weight > 0) == isLargest;
    Wide &end = isCeiling ? parameter.range.most : parameter.range.least;
    std::optional<Wide> threshold = isModest(end) ? std::nullopt : thresholdOf(id, isCeiling);
    if (!threshold)
      continue;
    // Any value further out serves as well, so the two ends need never cross.
    end = isCeiling ? std::max(*threshold, parameter.range.least)
                    : std::min(*threshold, parameter.range.most);
    (isCeiling ? parameter.hasCeiling : parameter.hasFloor) = true;
  }
  return fits();
}

bool ParameterClamps::hasClamps() const {
  return llvm::any_of(llvm::make_second_range(parameters),
                      [](const Parameter &each) { return each.hasFloor || each.hasCeiling; });
}

bool ParameterClamps::changes(const LinearForm &form) const {
  return llvm::any_of(form.terms, [&](LinearForm::Term term) {
    auto found = parameters.find(term.id);
    return found != parameters.end() && (found->second.hasFloor || found->second.hasCeiling);
  });
}

bool ParameterClamps::define(MapInputs &inputs) {
  if (!hasClamps())
    return true;
  // One parameter may be a quotient of another, and must not follow its clamp.
  SmallVector<std::pair<Id, Expr>> values;
  for (const auto &[id, parameter] : parameters) {
    std::optional<Expr> value = inputs.exprOf(band.loops[0], LinearForm::of(id));
    if (!value)
      return false;
    for (bool isFloor : {true, false}) {
      if (!(isFloor ? parameter.hasFloor : parameter.hasCeiling))
        continue;
      if (value->usesDims())
        return false;
      const Entry &entry = parameter.entries[0];
      auto end = static_cast<int64_t>(isFloor ? parameter.range.least : parameter.range.most);
      Clamp clamp{isFloor, !entry.isUpper, {*value, inputs.constant(end)}, inputs.placeholder()};
      value = clamp.value;
      clamps.emplace_back(band.name(entry.depth), std::move(clamp));
    }
    values.emplace_back(id, *value);
  }
  for (auto [id, value] : values)
    inputs.define(id, value);
  return true;
}

void ParameterClamps::compute(LoopBuilder &b, Op &loop) const {
  for (const auto &[name, clamp] : clamps)
    b.computeClamps(loop, name, clamp);
}

LinearForm boundIn(const LinearForm &limit, Id variable) {
  int64_t weight = limit.weightOf(variable);
  LinearForm rest = limit - (LinearForm::of(variable) * weight);
  return weight > 0 ? rest * -1 : rest + (weight == -1 ? 1 : 0);
}

LinearForm loosened(const ParameterClamps &ranges, const LinearForm &limit, Id variable) {
  LinearForm bound = boundIn(limit, variable);
  ValueRange range = ranges.rangeOf(bound);
  if (limit.weightOf(variable) < 0)
    return range.least < INT64_MIN && bound.constant < 0 ? limit - bound.constant : limit;
  return range.most > INT64_MAX && bound.constant > 0 ? limit + bound.constant : limit;
}

} // namespace alsp::transforms
