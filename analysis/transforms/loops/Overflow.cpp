#include "transforms/loops/Overflow.h"

#include "affine/Simplify.h"
#include "polyhedral/Iterations.h"

namespace alsp::transforms {

using ir::say;
using polyhedral::Id;
using polyhedral::LinearForm;
using polyhedral::Variable;

namespace {

constexpr Wide kFarthest = Wide{1} << 56;
constexpr Wide kMostSteps = Wide{1} << 40;
/// Far past any index, and small enough for a sum of many not to overflow.
constexpr Wide kBeyond = Wide{1} << 100;

Wide reachOf(const Variable &loop) { return std::max(kFarthest, loop.step * kMostSteps); }

ValueRange intersection(ValueRange a, ValueRange b) {
  return {std::max(a.least, b.least), std::min(a.most, b.most)};
}

ValueRange extremeOf(bool isMax, ValueRange a, ValueRange b) {
  return isMax ? ValueRange{std::max(a.least, b.least), std::max(a.most, b.most)}
               : ValueRange{std::min(a.least, b.least), std::min(a.most, b.most)};
}

/// One entry of a `max` or `min`.
struct BoundEntry {
  Expr expr;
  ValueRange range;
  /// It is missing for a clamped entry.
  std::optional<LinearForm> form;
  /// Another entry that this one was clamped to be at least.
  Expr floor;

  bool isSymbolic() const { return !expr.usesDims(); }
};

using BoundEntries = SmallVector<BoundEntry>;

class BoundClamper {
public:
  BoundClamper(MapInputs &inputs, const LoopView &loop, size_t variable, int64_t slack,
               bool joinsStarts)
      : inputs(inputs), nest(loop.nest), place(loop.statement.place), ranges(nest, place),
        own(nest.variable(loop.id(variable))), slack(slack), joinsStarts(joinsStarts),
        result{inputs.extentOf(loop, variable)}, lower(entriesOf(loop, /*isUpper=*/false)),
        upper(entriesOf(loop, /*isUpper=*/true)) {}

  SafeExtent run() {
    if (joinsStarts && llvm::all_of(lower, std::mem_fn(&BoundEntry::isSymbolic)))
      join(lower, /*isMax=*/true);
    // Each step keeps the iterations as they are, and is taken only if it is still needed.
    for (bool isMax : {false, true})
      if (!hazard().empty())
        join(isMax ? lower : upper, isMax);
    for (bool isMax : {false, true})
      if (!hazard().empty())
        clampToOtherSide(isMax);
    result.refusal = hazard();
    for (auto [entries, exprs] :
         {std::tie(lower, result.extent.lower), std::tie(upper, result.extent.upper)})
      exprs.assign(llvm::to_vector(llvm::map_range(entries, std::mem_fn(&BoundEntry::expr))));
    return std::move(result);
  }

private:
  BoundEntries entriesOf(const LoopView &loop, bool isUpper) const {
    ArrayRef<LinearForm> forms = isUpper ? own.upper : own.lower;
    SmallVector<size_t> spare = spareEntriesOf(loop.solver, place, forms, isUpper);
    BoundEntries entries;
    for (auto [i, expr] : llvm::enumerate(isUpper ? result.extent.upper : result.extent.lower))
      if (!llvm::is_contained(spare, i))
        entries.push_back({expr, intersection(ranges.of(forms[i]), {}), forms[i]});
    return entries;
  }

  /// What is known of `a - b`, given the loops around.
  ValueRange differenceOf(const BoundEntry &a, const BoundEntry &b) const {
    ValueRange range{a.range.least - b.range.most, a.range.most - b.range.least};
    if (a.floor == b.expr)
      range.least = std::max<Wide>(range.least, 0);
    if (!a.form || !b.form)
      return range;
    LinearForm difference = *a.form - *b.form;
    range = intersection(range, ranges.of(difference));
    for (Id id : nest.variablesAround(place)) {
      const Variable &outer = nest.variable(id);
      for (const LinearForm &end : outer.upper) {
        if (std::optional<int64_t> rest = (difference - (end - LinearForm::of(id))).asConstant())
          range = intersection(range,
                               {*rest, outer.upper.size() == 1 ? *rest + reachOf(outer) : kBeyond});
      }
    }
    return range;
  }

  /// Names a difference that may overflow, if there is one.
  std::string hazard() const {
    for (const BoundEntry &start : lower) {
      for (const BoundEntry &end : upper) {
        ValueRange range = differenceOf(end, start);
        // The loop really goes all the way to its only upper bound.
        if (upper.size() == 1)
          range.most = std::min(range.most, reachOf(own));
        if (range.least < 0 && std::min(range.least, end.range.least) - slack < INT64_MIN)
          range.least = -kBeyond;
        if (!range.fits())
          return say("the distance between the bounds of ", own.name, " could overflow");
      }
      for (const BoundEntry &other : lower)
        if (joinsStarts && &other < &start && !differenceOf(other, start).fits())
          return say("the distance between the lower bounds of ", own.name, " could overflow");
    }
    return {};
  }

  BoundEntry constantEntry(Wide value) const {
    auto number = static_cast<int64_t>(value);
    return {inputs.constant(number), {value, value}, LinearForm(number)};
  }

  /// A constant that the `max` or `min` of the entries with dimensions never stays short of.
  std::optional<BoundEntry> limitOfDimensions(ArrayRef<BoundEntry> entries, bool isMax) const {
    ValueRange range = isMax ? ValueRange{INT64_MIN, INT64_MIN} : ValueRange{INT64_MAX, INT64_MAX};
    for (const BoundEntry &entry : entries)
      if (!entry.isSymbolic())
        range = extremeOf(isMax, range, entry.range);
    Wide limit = isMax ? range.least : range.most;
    if (limit <= INT64_MIN / 2 || limit >= INT64_MAX / 2)
      return std::nullopt;
    return constantEntry(limit);
  }

  BoundEntry clampOf(ArrayRef<BoundEntry> entries, bool isMax, bool isLower) {
    Clamp clamp{.isMax = isMax, .isLower = isLower, .value = inputs.placeholder()};
    BoundEntry made{clamp.value, entries[0].range};
    for (const BoundEntry &entry : entries) {
      clamp.entries.push_back(entry.expr);
      made.range = extremeOf(isMax, made.range, entry.range);
    }
    result.clamps.push_back(std::move(clamp));
    return made;
  }

  /// Makes one entry of all those that are symbols, which goes no further than the others can.
  void join(BoundEntries &entries, bool isMax) {
    BoundEntries symbolic(llvm::make_filter_range(entries, std::mem_fn(&BoundEntry::isSymbolic)));
    if (llvm::all_of(symbolic, [](const BoundEntry &each) { return each.expr.constant(); }) &&
        symbolic.size() < 2)
      return;
    if (std::optional<BoundEntry> limit = limitOfDimensions(entries, isMax))
      symbolic.push_back(*limit);
    if (symbolic.size() < 2)
      return;
    llvm::erase_if(entries, std::mem_fn(&BoundEntry::isSymbolic));
    entries.push_back(clampOf(symbolic, isMax, /*isLower=*/isMax));
  }

  /// The loop is empty however far one bound lies past the other. With `isMax` this raises the
  /// upper bound to the lower, and otherwise it brings the lower bound down to a constant that
  /// the upper one never exceeds.
  void clampToOtherSide(bool isMax) {
    BoundEntries &entries = isMax ? upper : lower;
    const BoundEntries &others = isMax ? lower : upper;
    BoundEntry *entry = llvm::find_if(entries, std::mem_fn(&BoundEntry::isSymbolic));
    if (entry == entries.end() || entry->expr.constant())
      return;
    BoundEntries parts{*entry};
    const BoundEntry *other =
        isMax ? llvm::find_if(others, std::mem_fn(&BoundEntry::isSymbolic)) : others.end();
    if (other != others.end())
      parts.push_back(*other);
    if (std::optional<BoundEntry> limit = limitOfDimensions(others, isMax))
      parts.push_back(*limit);
    if (parts.size() < 2)
      return;
    *entry = clampOf(parts, isMax, /*isLower=*/!isMax);
    if (other != others.end())
      entry->floor = other->expr;
  }

  MapInputs &inputs;
  const polyhedral::Nest &nest;
  Index place;
  ValueRanges ranges;
  const Variable &own;
  int64_t slack;
  bool joinsStarts;
  SafeExtent result;
  BoundEntries lower;
  BoundEntries upper;
};

} // namespace

ValueRanges::ValueRanges(const polyhedral::Nest &nest, Index place) : nest(nest) {
  for (Id id : nest.variablesAround(place))
    enterLoop(id);
}

ValueRange ValueRanges::of(const LinearForm &form) const {
  if (form.isLost)
    return {-kBeyond, kBeyond};
  ValueRange sum{form.constant, form.constant};
  for (auto [id, weight] : form.terms) {
    ValueRange term = ofVariable(id);
    Wide first = std::clamp(term.least * weight, -kBeyond, kBeyond);
    Wide last = std::clamp(term.most * weight, -kBeyond, kBeyond);
    sum = {sum.least + std::min(first, last), sum.most + std::max(first, last)};
  }
  return sum;
}

ValueRange ValueRanges::ofVariable(Id id) const {
  if (auto found = known.find(id); found != known.end())
    return found->second;
  const Variable &variable = nest.variable(id);
  ValueRange range;
  if (variable.kind == Variable::Kind::Size) {
    range = {0, kFarthest};
  } else if (variable.kind == Variable::Kind::Quotient) {
    ValueRange dividend = of(variable.lower[0]);
    range = {(dividend.least / variable.step) - (dividend.least < 0 ? 1 : 0),
             dividend.most / variable.step};
  } else if (variable.kind == Variable::Kind::Min || variable.kind == Variable::Kind::Max) {
    bool isMax = variable.kind == Variable::Kind::Max;
    ArrayRef<LinearForm> entries = isMax ? variable.lower : variable.upper;
    range = of(entries[0]);
    for (const LinearForm &entry : entries.drop_front())
      range = extremeOf(isMax, range, of(entry));
  }
  return known[id] = intersection(range, {});
}

/// Learns the range of a parameter from that of a form in which it is added to the rest.
void ValueRanges::narrow(const LinearForm &form, ValueRange range) {
  for (auto [id, weight] : form.terms) {
    if (nest.variable(id).kind == Variable::Kind::Loop || (weight != 1 && weight != -1))
      continue;
    ValueRange rest = of(form - (LinearForm::of(id) * weight));
    ValueRange term{range.least - rest.most, range.most - rest.least};
    ValueRange narrowed =
        intersection(ofVariable(id), weight == 1 ? term : ValueRange{-term.most, -term.least});
    if (narrowed.least <= narrowed.most)
      known[id] = narrowed;
  }
}

void ValueRanges::enterLoop(Id id) {
  const Variable &loop = nest.variable(id);
  ValueRange start{INT64_MIN, INT64_MIN};
  ValueRange end{INT64_MAX, INT64_MAX};
  for (const LinearForm &entry : loop.lower)
    start = extremeOf(/*isMax=*/true, start, intersection(of(entry), {}));
  for (const LinearForm &entry : loop.upper)
    end = extremeOf(/*isMax=*/false, end, intersection(of(entry), {}));
  start = intersection(start, {end.least - reachOf(loop), end.most});
  end = intersection(end, {start.least, start.most + reachOf(loop)});
  known[id] = intersection({start.least, std::max(start.least, end.most - 1)}, {});
  // Within the loop, each lower bound is below each upper one.
  for (const LinearForm &entry : loop.lower)
    narrow(entry, {loop.lower.size() == 1 ? start.least : -kBeyond, start.most});
  for (const LinearForm &entry : loop.upper)
    narrow(entry, {end.least, loop.upper.size() == 1 ? end.most : kBeyond});
}

SafeExtent safeExtentOf(MapInputs &inputs, const LoopView &loop, size_t variable, int64_t slack,
                        bool joinsStarts) {
  return BoundClamper(inputs, loop, variable, slack, joinsStarts).run();
}

ValueRange rangeOfBound(const LoopView &loop, Id variable, const LinearForm &entry, bool isUpper) {
  ValueRanges ranges(loop.nest, loop.statement.place);
  const Variable &own = loop.nest.variable(variable);
  ValueRange range = intersection(ranges.of(entry), {});
  if ((isUpper ? own.upper : own.lower).size() > 1)
    return range;
  // The loop really goes all the way from its only start, or to its only end.
  ArrayRef<LinearForm> others = isUpper ? own.lower : own.upper;
  ValueRange other = ranges.of(others[0]);
  for (const LinearForm &each : others.drop_front())
    other = extremeOf(/*isMax=*/isUpper, other, ranges.of(each));
  return intersection(range, isUpper ? ValueRange{-kBeyond, other.most + reachOf(own)}
                                     : ValueRange{other.least - reachOf(own), kBeyond});
}

bool hasHeadroom(const LoopView &loop, size_t variable, int64_t step) {
  const polyhedral::Nest &nest = loop.nest;
  Id id = loop.id(variable);
  Index body = loop.statement.bodies[0];
  if (ValueRanges(nest, body).of(LinearForm::of(id)).most + step <= INT64_MAX)
    return true;
  // A subscript lies within its buffer, and so do those of each iteration that no guard skips.
  return step < kFarthest &&
         llvm::any_of(
             nest.accessesIn(loop.index),
             [&](const auto &access) {
               for (Index place = nest.placeOf(access); place != body;
                    place = nest.places[place].parent)
                 if (nest.places[place].variables.empty())
                   return false;
               ValueRanges ranges(nest, nest.placeOf(access));
               return llvm::any_of(access.subscripts, [&](const LinearForm &subscript) {
                 int64_t weight = subscript.weightOf(id);
                 ValueRange rest = ranges.of(subscript - (LinearForm::of(id) * weight));
                 return weight != 0 && (weight > 0 ? -rest.least : rest.most) < INT64_MAX / 2;
               });
             });
}

} // namespace alsp::transforms
