#include "polyhedral/DependenceSearch.h"

#include "ir/Wording.h"
#include "polyhedral/Reach.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::polyhedral {

using ir::say;

namespace {

/// The variables of the loops around both accesses, from the carrier inwards.
SmallVector<Id> commonVariablesOf(const Nest &nest, const Meeting &meeting) {
  SmallVector<Id> common = nest.variablesAround(nest.placeOf(meeting.first));
  SmallVector<Id> others = nest.variablesAround(nest.placeOf(meeting.second));
  llvm::erase_if(common, [&](Id id) {
    return id < meeting.pairing.carrier || !llvm::is_contained(others, id);
  });
  return common;
}

LinearForm distanceIn(Id id) { return LinearForm::of(secondOf(id)) - LinearForm::of(id); }

bool isFlow(const Meeting &meeting) { return !meeting.second.writes(); }

} // namespace

bool DependenceSearch::isDone() const {
  if (!explains)
    return hasFailed();
  return nearest && (carrier == kNone ||
                     (hasOthers && isFlow(nearest->first) && least == nest.variable(carrier).step));
}

void DependenceSearch::add(const Meeting &meeting, ArrayRef<Clause> only) {
  Overlap overlap(solver, meeting, only);
  const Set &collisions = overlap.collisions;
  Proof isFree = collisions.isEmpty();
  if (isFree == Proof::Yes)
    return;
  if (isFree == Proof::Unknown || !overlap.doubt.empty()) {
    if (doubt.empty())
      doubt = isFree == Proof::No ? overlap.doubt : kOverBudget.str();
    return;
  }
  std::optional<Interval> range =
      explains && carrier != kNone ? collisions.rangeOf(distanceIn(carrier)) : std::nullopt;
  int64_t distance = range && range->least ? *range->least : INT64_MAX;
  hasOthers |= nearest && (distance != least || !range || range->most != most);
  if (nearest && std::pair(distance, !isFlow(meeting)) >= std::pair(least, !isFlow(nearest->first)))
    return;
  nearest.emplace(meeting, collisions);
  least = distance;
  most = range ? range->most : std::nullopt;
}

Independence DependenceSearch::finish(bool isComplete) const {
  if (!nearest)
    return isComplete && doubt.empty()
               ? Independence()
               : Independence{Proof::Unknown, doubt.empty() ? kOverBudget.str() : doubt};
  const Meeting &meeting = nearest->first;
  bool mayBeShorter =
      carrier != kNone && (!isComplete || !doubt.empty()) && least != nest.variable(carrier).step;
  return {Proof::No, explains ? explain(meeting, nearest->second, mayBeShorter) : "",
          &meeting.first, &meeting.second, carrier};
}

std::string DependenceSearch::explain(const Meeting &meeting, const Set &collisions,
                                      bool mayBeShorter) const {
  std::optional<Point> point =
      (carrier == kNone ? collisions : collisions.where({equal(distanceIn(carrier), least)}))
          .withSmallChoices()
          .first();
  if (!point)
    return say("two iterations touch one element of ", meeting.first.memref);
  std::string premise = premiseAboutValues(nest, collisions.ids(), *point);
  premise = premise.empty() ? "" : say("if ", premise, ", ");
  if (carrier == kNone)
    return premise + tellInOrder(nest, meeting, *point);
  SmallVector<Id> common = commonVariablesOf(nest, meeting);
  SmallVector<std::string> distances;
  for (Id id : common)
    distances.push_back(collisions.rangeOf(distanceIn(id)).value_or(Interval()).spell());
  std::string distance = llvm::join(distances, ", ");
  return say(premise, tell(nest, meeting, *point, common), "; the ",
             hasOthers && !mayBeShorter ? "least " : "", "distance is ",
             common.size() == 1 ? distance : say("(", distance, ")"),
             hasOthers      ? ", and there are others"
             : mayBeShorter ? ", and there may be others"
                            : "");
}

} // namespace alsp::polyhedral
