#include "polyhedral/Dependences.h"

#include "ir/Wording.h"
#include "polyhedral/Overlaps.h"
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

/// Keeps the dependence whose distance in the carrier is least. Among those it prefers one in which
/// a value flows from a write to a read.
class DependenceSearch {
public:
  DependenceSearch(Solver &solver, Id carrier, ArrayRef<Clause> only, bool explains)
      : solver(solver), nest(solver.nest), carrier(carrier), only(only), explains(explains) {}

  /// Whether the iterations are no longer known to be independent.
  bool hasFailed() const { return nearest || !doubt.empty(); }

  bool isDone() const {
    if (!explains)
      return hasFailed();
    return nearest && hasOthers && isFlow(nearest->first) && least == nest.variable(carrier).step;
  }

  void add(const Meeting &meeting) {
    Overlap overlap(solver, meeting);
    Set collisions = overlap.collisions;
    for (const Clause &clause : only)
      collisions = collisions.where(clause);
    Proof isFree = collisions.isEmpty();
    if (isFree == Proof::Yes)
      return;
    if (isFree == Proof::Unknown || !overlap.doubt.empty()) {
      if (doubt.empty())
        doubt = isFree == Proof::No ? overlap.doubt : kOverBudget.str();
      return;
    }
    std::optional<Interval> range =
        explains ? collisions.rangeOf(distanceIn(carrier)) : std::nullopt;
    int64_t distance = range && range->least ? *range->least : INT64_MAX;
    hasOthers |= nearest && (distance != least || !range || range->most != most);
    if (nearest &&
        std::pair(distance, !isFlow(meeting)) >= std::pair(least, !isFlow(nearest->first)))
      return;
    nearest.emplace(meeting, collisions);
    least = distance;
    most = range ? range->most : std::nullopt;
  }

  Independence finish(bool isComplete) {
    if (!nearest)
      return isComplete && doubt.empty()
                 ? Independence()
                 : Independence{Proof::Unknown, doubt.empty() ? kOverBudget.str() : doubt};
    const Meeting &meeting = nearest->first;
    bool mayBeShorter = (!isComplete || !doubt.empty()) && least != nest.variable(carrier).step;
    return {Proof::No, explains ? explain(meeting, nearest->second, mayBeShorter) : "",
            &meeting.first, &meeting.second};
  }

private:
  std::string explain(const Meeting &meeting, const Set &collisions, bool mayBeShorter) const {
    std::optional<Point> point =
        collisions.where({equal(distanceIn(carrier), least)}).withSmallChoices().first();
    if (!point)
      return say("two iterations touch one element of ", meeting.first.memref);
    SmallVector<Id> common = commonVariablesOf(nest, meeting);
    SmallVector<std::string> distances;
    for (Id id : common)
      distances.push_back(collisions.rangeOf(distanceIn(id)).value_or(Interval()).spell());
    std::string distance = llvm::join(distances, ", ");
    std::string premise = premiseAboutValues(nest, collisions.ids(), *point);
    return say(premise.empty() ? "" : say("if ", premise, ", "),
               tell(nest, meeting, *point, common), "; the ",
               hasOthers && !mayBeShorter ? "least " : "", "distance is ",
               common.size() == 1 ? distance : say("(", distance, ")"),
               hasOthers      ? ", and there are others"
               : mayBeShorter ? ", and there may be others"
                              : "");
  }

  Solver &solver;
  const Nest &nest;
  Id carrier;
  ArrayRef<Clause> only;
  bool explains;
  std::optional<std::pair<Meeting, Set>> nearest;
  int64_t least = INT64_MAX;
  std::optional<int64_t> most;
  bool hasOthers = false;
  std::string doubt;
};

} // namespace

Independence checkCarried(Solver &solver, Index loop, Id carrier, ArrayRef<Clause> only,
                          bool explains) {
  if (std::string obstacle = obstacleIn(solver.nest, loop); !obstacle.empty())
    return {Proof::Unknown, obstacle};
  // Once there is a dependence, a shorter one is worth only so much more work.
  constexpr size_t kMostMeetingsAfterFirst = 100;
  size_t cutoffs = solver.cutoffs;
  size_t meetingsLeft = kMostMeetingsAfterFirst;
  LoopAccesses accesses(solver, loop, carrier);
  DependenceSearch search(solver, carrier, only, explains);
  auto goesOn = [&] { return !search.isDone() && meetingsLeft > 0; };
  accesses.forEachMeeting(
      [&](const Access &, const Meeting &meeting) {
        search.add(meeting);
        meetingsLeft -= search.hasFailed() ? 1 : 0;
        return goesOn();
      },
      [&](const Access &) { return goesOn(); });
  Independence result = search.finish(solver.cutoffs == cutoffs && meetingsLeft > 0);
  if (result.holds != Proof::Yes)
    return result;
  std::string doubt = accesses.doubtAboutBuffers(only);
  return {doubt.empty() ? Proof::Yes : Proof::Unknown, doubt};
}

} // namespace alsp::polyhedral
