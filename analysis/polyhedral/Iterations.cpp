#include "polyhedral/Iterations.h"

#include "ir/Wording.h"
#include "polyhedral/Bounds.h"

namespace alsp::polyhedral {

using ir::say;

namespace {

/// That an entry is more extreme than another, or with `allowsTie` as extreme.
Constraint beats(const LinearForm &entry, const LinearForm &other, bool isMin,
                 bool allowsTie = false) {
  return {((other - entry) * (isMin ? 1 : -1)) - (allowsTie ? 0 : 1)};
}

/// The iterations of the loops around a place, with all that the forms and their ends mention.
System surroundingsOf(const Nest &nest, Index place, ArrayRef<LinearForm> forms) {
  System system(nest);
  system.enter(place);
  for (const LinearForm &form : forms)
    system.mention(form);
  for (Id id : nest.variablesAround(place))
    system.mention(nest.variable(id).start);
  return system;
}

/// "in the last tile", or the like, if some loop around has its first or last iteration wherever
/// `surely` holds, and only where `possibly` does.
std::string edgeOf(const Nest &nest, Index place, const Set &all, const Set &surely,
                   const Set &possibly) {
  SmallVector<Id> around = nest.variablesAround(place);
  for (Id id : llvm::reverse(around)) {
    const Variable &loop = nest.variable(id);
    Clause isLast;
    for (const LinearForm &end : loop.upper)
      isLast.push_back(atMost(end, LinearForm::of(id) + loop.step));
    for (bool wantsLast : {true, false}) {
      Set edge = all.where(wantsLast ? isLast : Clause{equal(LinearForm::of(id), loop.start)});
      if (surely.isWithin(edge) == Proof::Yes && edge.isWithin(possibly) == Proof::Yes &&
          all.isWithin(edge) == Proof::No)
        return say("in the ", wantsLast ? "last " : "first ",
                   loop.step > 1 ? "tile" : say("iteration of ", loop.name));
    }
  }
  return {};
}

/// Whether every iteration of the loops around a place is known to reach it.
bool isAlwaysReached(const Nest &nest, Index place) {
  for (; place != 0; place = nest.places[place].parent) {
    const Place &each = nest.places[place];
    if (!each.guards.empty() || !each.doubt.empty() || !llvm::all_of(each.variables, [&](Id id) {
          return isSurelyNonNegative(nest, nest.variable(id).trips - 1);
        }))
      return false;
  }
  return true;
}

/// Settles the commonest varying count without isl: `min(size, end - %tile)`, in a constant range.
std::string describeLastTile(const Nest &nest, Index place, const LinearForm &trips) {
  if (trips.terms.size() != 1 || trips != LinearForm::of(trips.terms[0].id))
    return {};
  const Variable &count = nest.variable(trips.terms[0].id);
  if (count.kind != Variable::Kind::Min || count.upper.size() != 2)
    return {};
  bool sizeIsFirst = count.upper[0].terms.empty();
  std::optional<int64_t> size = count.upper[sizeIsFirst ? 0 : 1].asConstant();
  const LinearForm &left = count.upper[sizeIsFirst ? 1 : 0];
  if (!size || left.terms.size() != 1 || left.terms[0].weight >= 0)
    return {};
  const Variable &tile = nest.variable(left.terms[0].id);
  std::optional<int64_t> tiles = tile.trips.asConstant();
  if (tile.kind != Variable::Kind::Loop || tile.step == 1 || tiles < 2 ||
      !isAlwaysReached(nest, place))
    return {};
  auto leftIn = [&](int64_t number) {
    return (((tile.start + (LinearForm(number) * tile.step)) * left.terms[0].weight) +
            left.constant)
        .asConstant();
  };
  std::optional<int64_t> last = leftIn(*tiles - 1);
  if (leftIn(*tiles - 2) < size || last < 1)
    return {};
  return last < size ? say(*size, ", and ", *last, " in the last tile") : say(*size);
}

} // namespace

Proof neverRuns(Solver &solver, Index place) {
  if (!samplesOf(solver.nest, place).empty())
    return Proof::No;
  return Set(solver, System(solver.nest).enter(place)).isEmpty();
}

std::optional<Interval> tripsOf(Solver &solver, Index loop, Id variable) {
  const Nest &nest = solver.nest;
  Index place = nest.statements[loop].place;
  const Variable &own = nest.variable(variable);
  std::optional<int64_t> constant = own.trips.asConstant();
  std::optional<Interval> range =
      constant ? Interval{constant, constant} : rangeIn(solver, place, own.trips);
  if (range)
    range = {std::max<int64_t>(range->least.value_or(0), 0),
             range->most ? std::optional(std::max<int64_t>(*range->most, 0)) : std::nullopt};
  return range;
}

std::string describeTrips(Solver &solver, Index loop, Id variable) {
  const Nest &nest = solver.nest;
  const LinearForm &trips = nest.variable(variable).trips;
  Index place = nest.statements[loop].place;
  if (std::string quick = describeLastTile(nest, place, trips); !quick.empty())
    return quick;
  std::optional<Interval> range = tripsOf(solver, loop, variable);
  if (!range || range->isSingle())
    return range ? range->spell() : "";
  auto hasName = [&](LinearForm::Term term) {
    return nest.variable(term.id).kind <= Variable::Kind::Loop;
  };
  if (!range->most)
    return llvm::all_of(trips.terms, hasName) ? nest.spell(trips) : "";

  // What no loop changes is the same in each tile.
  if (nest.depthOf(trips) == 0)
    return range->spell();
  Set all(solver, surroundingsOf(nest, place, trips));
  Set shorter = all.where({below(trips, *range->most)});
  std::string edge = edgeOf(nest, place, all, shorter, all);
  std::optional<Interval> rest = edge.empty() ? std::nullopt : shorter.rangeOf(trips);
  if (!rest || rest->least.value_or(-1) < 0)
    return range->spell();
  if (!rest->isSingle())
    rest->most = range->most;
  else if (edgeOf(nest, place, all, shorter, shorter).empty())
    return range->spell();
  return say(*range->most, ", and ", rest->spell(), " ", edge);
}

SmallVector<size_t> spareEntriesOf(Solver &solver, Index place, ArrayRef<LinearForm> entries,
                                   bool isMin) {
  const Nest &nest = solver.nest;
  SmallVector<size_t> spare;
  if (entries.size() < 2)
    return spare;
  SmallVector<Point> samples = samplesOf(nest, place);
  // It goes backwards, so that the first of two equal entries stays.
  for (size_t i = entries.size(); i-- > 0;) {
    SmallVector<Constraint> wins;
    for (size_t other = 0; other < entries.size(); ++other)
      if (other != i && !llvm::is_contained(spare, other))
        wins.push_back(beats(entries[i], entries[other], isMin));
    auto winsIn = [&](const Point &sample) {
      return llvm::all_of(wins, [&](const Constraint &each) { return sample.satisfies({each}); });
    };
    if (wins.empty() || llvm::any_of(samples, winsIn))
      continue;
    System system(nest);
    system.enter(place);
    for (const Constraint &each : wins)
      system.require({each});
    if (llvm::any_of(
            negationOf(wins),
            [&](const Constraint &each) { return isSurelyNonNegative(nest, each.form); }) ||
        Set(solver, system).isEmpty() == Proof::Yes)
      spare.insert(spare.begin(), i);
  }
  return spare;
}

SmallVector<std::string> whenEntriesDecide(Solver &solver, const Group &group) {
  const Nest &nest = solver.nest;
  ArrayRef<LinearForm> entries = group.entries(nest);
  Index place = nest.statements[group.loop].place;
  System system = surroundingsOf(nest, place, entries);
  Set all(solver, system);
  SmallVector<Id> causes = namedCausesOf(nest, entries);
  SmallVector<size_t> spare = spareEntriesOf(solver, place, entries, group.isUpper);

  SmallVector<std::string> answers;
  for (auto [i, entry] : llvm::enumerate(entries)) {
    // A tie goes to the earlier entry, so that exactly one decides.
    Set decides = all;
    Set ties = all;
    for (auto [k, other] : llvm::enumerate(entries)) {
      if (k == i || llvm::is_contained(spare, k))
        continue;
      decides = decides.where({beats(entry, other, group.isUpper, k > i)});
      ties = ties.where({beats(entry, other, group.isUpper, true)});
    }
    std::string &answer = answers.emplace_back();
    if (llvm::is_contained(spare, i))
      answer = "never";
    else if (spare.size() + 1 == entries.size())
      answer = "always";
    else if (answer = edgeOf(nest, place, all, decides, ties); !answer.empty())
      continue;
    else if (std::string condition = decides.onto(causes).condition(all.onto(causes));
             !condition.empty())
      answer = say(nest.depthOf(entry) > 0 ? "while " : "when ", condition);
  }
  return answers;
}

} // namespace alsp::polyhedral
