#include "polyhedral/Reach.h"

#include "ir/Wording.h"

namespace alsp::polyhedral {

using ir::say;

namespace {

/// An assertion that comes after this many stops is not assumed.
constexpr size_t kStopsSearched = 64;

std::string goesOnAfter(const ir::Operation &op) {
  if (std::optional<ir::Call> call = callOf(op))
    return say("the call of ", call->callee->value, " returns");
  std::string name = op.name ? ir::abbreviate(op.name.text(), 60) : "unfinished operation";
  return say("the ", name, declaredEffectsOf(op).asserted ? " holds" : " returns");
}

} // namespace

std::string premiseAboutValues(const Nest &nest, ArrayRef<Id> ids, const Point &point) {
  SmallVector<std::string> parts;
  for (Id id : ids)
    if (const Variable &variable = nest.variable(id); variable.isChosen() && !variable.argument)
      if (std::optional<int64_t> value = point.valueOf(id))
        parts.push_back(say(variable.name, " can be ", *value));
  return ir::listed(parts);
}

bool Reach::isAround(Index place) const {
  Index own = nest.statements[statement].place;
  while (own != kNone && own != place)
    own = nest.places[own].parent;
  return own == place;
}

std::vector<Clause> Reach::assumed() const {
  std::vector<Clause> clauses = nest.given;
  for (const Stop &stop : ArrayRef(nest.stops).take_front(kStopsSearched))
    if (stop.condition &&
        (stop.statement == kNone ||
         (stop.statement < statement && isAround(nest.statements[stop.statement].place))))
      llvm::append_range(clauses, *stop.condition);
  return clauses;
}

/// An assertion before the nest is among the assumptions. One within it may have failed in an
/// earlier iteration.
bool Reach::alwaysHolds(const Stop &stop) const {
  if (!stop.condition || stop.statement == kNone)
    return stop.condition.has_value();
  return llvm::all_of(*stop.condition, [&](const Clause &clause) {
    System system(nest);
    system.enter(nest.statements[stop.statement].place);
    for (const Constraint &each : clause)
      system.require(negationOf(each));
    return Set(solver, system).isEmpty() == Proof::Yes;
  });
}

/// Keeps the points at which no loop that holds a stop has been through its body yet.
Set Reach::inFirstIterations(Set faults, const Stop &first) const {
  for (Index outer = nest.statements[statement].parent; outer != kNone;
       outer = nest.statements[outer].parent)
    if (first.statement < nest.statements[outer].end)
      for (Id id : nest.variablesOf(outer)) {
        Clause isFirst;
        for (const LinearForm &start : nest.variable(id).lower)
          isFirst.push_back(equal(LinearForm::of(id), start));
        faults = faults.where(isFirst);
      }
  return faults;
}

std::optional<Witness> Reach::witnessIn(const Set &faults,
                                        llvm::function_ref<Set(const Set &)> choose) const {
  auto stop = llvm::find_if(nest.stops, [&](const Stop &each) { return !alwaysHolds(each); });
  Set points = faults;
  if (stop != nest.stops.end() && stop->statement != kNone &&
      stop->statement >= nest.statements[statement].end) {
    if (Set early = inFirstIterations(faults, *stop); early.isEmpty() == Proof::No) {
      points = early;
      stop = nest.stops.end();
    }
  }
  points = points.withSmallChoices();
  std::optional<Point> point = (choose ? choose(points) : points).first();
  if (!point)
    return std::nullopt;
  Proviso proviso{premiseAboutValues(nest, points.ids(), *point)};
  if (stop != nest.stops.end())
    proviso = {say(proviso.text, proviso.text.empty() ? "" : " and ", goesOnAfter(*stop->op)),
               stop->nameRange()};
  return Witness{std::move(*point), std::move(proviso)};
}

} // namespace alsp::polyhedral
