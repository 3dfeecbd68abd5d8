#include "polyhedral/Races.h"

#include "polyhedral/Overlaps.h"

#include "llvm/ADT/MapVector.h"

namespace alsp::polyhedral {

namespace {

/// What a meeting comes to. It is a race if it has a witness.
struct Outcome {
  std::optional<Witness> witness;
  bool isCertain = false;
  std::string condition;
  std::string doubt;
};

/// Meetings with equal keys have equal outcomes, and unrolled code has many of them.
std::vector<int64_t> keyOf(const Nest &nest, const Meeting &meeting) {
  std::vector<int64_t> key{meeting.pairing.carrier, nest.placeOf(meeting.first),
                           nest.placeOf(meeting.second)};
  auto addTerms = [&](const LinearForm &form) {
    key.push_back(static_cast<int64_t>(form.terms.size()));
    for (LinearForm::Term term : form.terms)
      key.insert(key.end(), {term.id, term.weight});
  };
  for (const Constraint &each : meeting.constraints) {
    addTerms(each.form);
    key.insert(key.end(), {each.form.constant, each.isEquality, each.form.isLost});
  }
  llvm::for_each(meeting.first.subscripts, addTerms);
  for (const Access *each : {&meeting.first, &meeting.second}) {
    key.push_back(static_cast<int64_t>(each->lanes.size()));
    llvm::append_range(key, each->lanes);
  }
  return key;
}

class RaceFinder {
public:
  RaceFinder(Solver &solver, Index loop, bool isThorough)
      : solver(solver), nest(solver.nest), loop(loop), isThorough(isThorough), reach(solver, loop) {
  }

  Races find() {
    size_t cutoffs = solver.cutoffs;
    for (Id carrier : nest.variablesOf(loop)) {
      LoopAccesses accesses(solver, loop, carrier);
      accesses.forEachMeeting(
          [&](const Access &write, const Meeting &meeting) {
            consider(accesses, meeting);
            return !isSettled(write);
          },
          [&](const Access &write) { return !isSettled(write); });
      if (isThorough && doubt.empty())
        doubt = accesses.doubtAboutBuffers();
    }
    Races races{.doubt = solver.cutoffs == cutoffs ? doubt : kOverBudget.str()};
    for (auto &[write, race] : found)
      races.found.push_back(std::move(race));
    return races;
  }

private:
  static int strengthOf(const Race &race) {
    return !race.isCertain ? 0 : race.proviso.text.empty() ? 2 : 1;
  }

  bool isSettled(const Access &write) const {
    const auto *race = found.find(&write);
    return race != found.end() && race->second.isCertain;
  }

  void consider(const LoopAccesses &accesses, const Meeting &meeting) {
    if (meeting.first.kind == Access::Kind::Atomic && meeting.second.kind == Access::Kind::Atomic)
      return;
    // Such a meeting can give no race, and only hover tells of a doubt.
    if (!meeting.doubt.empty() && (!isThorough || !doubt.empty()))
      return;
    Outcome outcome;
    if (!meeting.doubt.empty()) {
      outcome = judge(meeting);
    } else {
      auto [known, isNew] = outcomes.try_emplace(keyOf(nest, meeting));
      outcome = isNew ? known->second = judge(meeting) : known->second;
    }
    if (!outcome.doubt.empty())
      doubt = outcome.doubt;
    if (!outcome.witness)
      return;
    Race race{.message = tell(nest, meeting, outcome.witness->point, nest.variablesOf(loop)),
              .isCertain = outcome.isCertain,
              .condition = outcome.condition,
              .proviso = outcome.witness->proviso};
    for (auto [write, other] :
         {std::pair(&meeting.first, &meeting.second), std::pair(&meeting.second, &meeting.first)}) {
      race.other = other;
      if (!write->writes() || !record(race, write))
        continue;
      for (const Access *twin : accesses.twinsOf(*write))
        record(race, twin);
    }
  }

  /// False if the write has a race already that is as sure as this one.
  bool record(Race race, const Access *write) {
    race.write = write;
    auto [entry, isNew] = found.try_emplace(write, race);
    if (isNew || strengthOf(race) <= strengthOf(entry->second))
      return isNew;
    entry->second = std::move(race);
    return true;
  }

  Outcome judge(const Meeting &meeting) {
    Overlap overlap(solver, meeting, reach.assumed());
    if (overlap.collisions.isEmpty() != Proof::No)
      return {};
    const std::string &reason = overlap.doubt.empty() ? nest.places[0].doubt : overlap.doubt;
    if (!reason.empty())
      return {.doubt = reason};
    Set possible = overlap.pairs.ontoParameters();
    Set racy = overlap.collisions.ontoParameters();
    Proof isCertain = possible.isWithin(racy);
    if (isCertain == Proof::Unknown || (isCertain == Proof::No && !isThorough))
      return {};
    return {reach.witnessIn(overlap.collisions), isCertain == Proof::Yes,
            isCertain == Proof::Yes ? "" : racy.condition(possible)};
  }

  Solver &solver;
  const Nest &nest;
  Index loop;
  bool isThorough;
  Reach reach;
  std::map<std::vector<int64_t>, Outcome> outcomes;
  llvm::MapVector<const Access *, Race> found;
  std::string doubt;
};

} // namespace

Races findRaces(Solver &solver, Index loop, bool isThorough) {
  // What is unknown may be a lock or a barrier.
  if (std::string obstacle = obstacleIn(solver.nest, loop); !obstacle.empty())
    return {.doubt = obstacle};
  return RaceFinder(solver, loop, isThorough).find();
}

} // namespace alsp::polyhedral
