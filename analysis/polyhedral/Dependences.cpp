// Two runs are in their old order either because a loop's variable is larger in the second, or
// because they are in one iteration of the loops around both and the second is later in the text.
// For each of these ways, we look for two that touch one element and whose new times do not rise.

#include "polyhedral/Dependences.h"

#include "ir/Interfaces.h"
#include "polyhedral/DependenceSearch.h"
#include "polyhedral/Reductions.h"

#include "llvm/ADT/DenseMap.h"

#include <map>
#include <set>

namespace alsp::polyhedral {

namespace {

/// One way in which the later of two runs may not be later in the new order.
struct Reversal {
  std::vector<Clause> clauses;
  /// They may then also run at once.
  bool isUnordered = false;
};

std::vector<Reversal> reversalsOf(const Nest &nest, const Schedule::Time &earlier,
                                  const Schedule::Time &later, Pairing pairing) {
  std::vector<Reversal> all;
  std::vector<Clause> ties;
  auto isSure = [&](const Constraint &each) {
    return isSurelyNonNegative(nest, each.form, pairing);
  };
  auto add = [&](const Constraint &breach, bool isUnordered) {
    if (isSure(negationOf(breach)[0]))
      return;
    all.push_back({ties, isUnordered});
    if (!isSure(breach))
      all.back().clauses.push_back({breach});
  };
  for (size_t level = 0; level < std::max(earlier.size(), later.size()); ++level) {
    Schedule::Term a = level < earlier.size() ? earlier[level] : Schedule::Term();
    Schedule::Term b = level < later.size() ? later[level] : Schedule::Term();
    bool isUnordered = a.isUnordered || b.isUnordered;
    if (a.blockSize != b.blockSize) {
      all.push_back({ties, isUnordered});
      break;
    }
    LinearForm gain = pairing.second(nest, b.form) - a.form;
    if (gain.asConstant() == 0)
      continue;
    add(below(gain, 0), isUnordered);
    if (isUnordered)
      add(below(0, gain), isUnordered);
    if (isSure(atMost(a.blockSize, gain)) || isSure(atMost(gain, -a.blockSize)))
      break;
    if (a.blockSize == 1)
      ties.push_back({equal(gain, 0)});
    else
      ties.insert(ties.end(), {{below(gain, a.blockSize)}, {below(-a.blockSize, gain)}});
  }
  return all;
}

class OrderChecker {
public:
  OrderChecker(Solver &solver, const Schedule &schedule, bool explains)
      : solver(solver), nest(solver.nest), schedule(schedule), explains(explains) {
    auto enter = [&](Index statement, Index part) {
      auto [found, isNew] = parts.try_emplace(statement, part);
      if (schedule.parts[part].statement > schedule.parts[found->second].statement)
        found->second = part;
    };
    for (auto [number, part] : llvm::enumerate(schedule.parts)) {
      for (const Access &access : nest.accessesIn(part.statement))
        enter(access.statement, number);
      for (Index obstacle : nest.obstaclesIn(part.statement))
        enter(obstacle, number);
    }
  }

  Independence checkAll() {
    std::set<Index> around;
    for (Index statement : llvm::make_first_range(parts))
      for (Index outer = nest.statements[statement].parent;
           outer != kNone && outer >= schedule.first && around.insert(outer).second;)
        outer = nest.statements[outer].parent;
    for (Index loop : around)
      for (Id id : nest.variablesOf(loop))
        if (!termOf(nest, loop, id).isUnordered)
          if (Independence verdict = check(loop, nest.statements[loop].end, id);
              verdict.holds != Proof::Yes)
            return verdict;
    return check(schedule.first, nest.statements[schedule.last].end, kNone);
  }

  /// Looks at the runs of some statements whose old order `carrier` decides, or else the text.
  Independence check(Index from, Index to, Id carrier) {
    pairing = {carrier};
    known.clear();
    std::vector<Index> effects;
    for (auto each = parts.lower_bound(from); each != parts.end() && each->first < to; ++each)
      effects.push_back(each->first);
    // The parts as the text has them, each with a statement that stands for it.
    std::vector<Index> runs = effects;
    runs.erase(llvm::unique(runs, [&](Index a, Index b) { return partOf(a) == partOf(b); }),
               runs.end());
    if (keepsOrder(runs))
      return {};
    for (Index obstacle : effects)
      if (llvm::binary_search(nest.obstacles, obstacle) && llvm::any_of(runs, [&](Index other) {
            return !solver.spendOnShortcut() || !reversals(obstacle, other).empty() ||
                   !reversals(other, obstacle).empty();
          }))
        return {Proof::Unknown, obstacleIn(nest, obstacle)};
    std::vector<const Access *> accesses;
    for (Index statement : effects)
      for (const Access &access : nest.accessesIn(statement))
        if (access.statement == statement)
          accesses.push_back(&access);
    return checkAccesses(accesses);
  }

private:
  Index partOf(Index statement) const {
    auto found = parts.find(statement);
    return found == parts.end() ? kNone : found->second;
  }

  ArrayRef<Reversal> reversals(Index earlier, Index later) {
    if ((pairing.carrier == kNone && earlier >= later) ||
        (schedule.keepsOrderWithinParts && partOf(earlier) == partOf(later)))
      return {};
    auto [found, isNew] = known.try_emplace({partOf(earlier), partOf(later)});
    if (isNew)
      found->second = reversalsOf(nest, schedule.parts[partOf(earlier)].time,
                                  schedule.parts[partOf(later)].time, pairing);
    return found->second;
  }

  /// Whether the times alone show that nothing changes places.
  bool keepsOrder(ArrayRef<Index> runs) {
    constexpr size_t kMostPairedRuns = 32;
    for (auto [i, run] : llvm::enumerate(runs)) {
      if (pairing.carrier != kNone) {
        if (runs.size() > kMostPairedRuns || llvm::any_of(runs, [&, run = run](Index each) {
              return !reversals(run, each).empty();
            }))
          return false;
      } else if (i > 0 && !surelyPrecedes(runs[i - 1], run)) {
        return false;
      }
    }
    return true;
  }

  /// Whether two times in one iteration are equal, or first differ in a constant that rises. Unlike
  /// a lack of reversals, this is transitive even where a statement in between does not run.
  bool surelyPrecedes(Index earlier, Index later) const {
    const Schedule::Time &first = schedule.parts[partOf(earlier)].time;
    const Schedule::Time &second = schedule.parts[partOf(later)].time;
    for (auto [a, b] : llvm::zip(first, second)) {
      if (a.blockSize != b.blockSize || a.isUnordered != b.isUnordered)
        return false;
      if (a.form != b.form)
        return !a.isUnordered && (b.form - a.form).asConstant() >= a.blockSize;
    }
    return first.size() == second.size();
  }

  Independence checkAccesses(ArrayRef<const Access *> all) {
    // Once there is a dependence, a shorter one is worth only so much more work.
    constexpr size_t kMostMeetingsAfterFirst = 100;
    size_t cutoffs = solver.cutoffs;
    size_t meetingsLeft = kMostMeetingsAfterFirst;
    LoopAccesses accesses(solver, all, pairing.carrier,
                          [&](const Access &each) { return partOf(each.statement); });
    DependenceSearch search(solver, pairing.carrier, explains);
    auto goesOn = [&] { return !search.isDone() && meetingsLeft > 0; };
    auto visit = [&](const Meeting &meeting) {
      for (const Reversal &each : reversals(meeting.first.statement, meeting.second.statement))
        if (!search.isDone() && (each.isUnordered || !commute(accesses, meeting)))
          search.add(meeting, each.clauses);
      meetingsLeft -= search.hasFailed() ? 1 : 0;
      return goesOn();
    };
    if (pairing.carrier == kNone)
      accesses.forEachMeetingInOrder(visit, [&](const Access &a, const Access &b) {
        return !reversals(a.statement, b.statement).empty();
      });
    else
      accesses.forEachMeeting(
          [&](const Access &, const Meeting &meeting) { return visit(meeting); },
          [&](const Access &) { return goesOn(); });
    Independence result = search.finish(solver.cutoffs == cutoffs && meetingsLeft > 0);
    if (result.holds == Proof::No)
      result.onlyRounds =
          sharedAccumulation(accesses, *result.first, *result.second) &&
          llvm::none_of(reversals(result.first->statement, result.second->statement),
                        std::mem_fn(&Reversal::isUnordered));
    if (result.holds != Proof::Yes)
      return result;
    std::string doubt = accesses.doubtAboutBuffers(
        [&](const Access &a, const Access &b) { return mayChangePlaces(a, b); });
    return {doubt.empty() ? Proof::Yes : Proof::Unknown, doubt};
  }

  bool mayChangePlaces(const Access &a, const Access &b) {
    return llvm::any_of(reversals(a.statement, b.statement), [&](const Reversal &reversal) {
      if (reversal.clauses.empty())
        return pairing.carrier == kNone ||
               nest.variable(pairing.carrier).trips.asConstant().value_or(2) > 1;
      System system = iterationsOf(nest, a, b, pairing);
      for (const Clause &clause : reversal.clauses)
        system.require(clause);
      return Set(solver, system).isEmpty() != Proof::Yes;
    });
  }

  /// The kind of the update that an access is half of: a read and then a write of one element,
  /// which stay together, with no other write to the buffer between them.
  std::optional<dialects::ReductionKind> accumulationOf(const Access &access) {
    auto [found, isNew] = accumulations.try_emplace(&access);
    if (!isNew)
      return found->second;
    ArrayRef<Access> all = nest.accesses;
    ptrdiff_t direction = access.writes() ? -1 : 1;
    for (ptrdiff_t i = &access - all.data() + direction;
         i >= 0 && i < std::ssize(all) && solver.spendOnShortcut(); i += direction) {
      const Access &other = all[i];
      if (partOf(other.statement) != partOf(access.statement))
        break;
      if (other.buffer != access.buffer)
        continue;
      if (other.writes() != access.writes() && other.kind != Access::Kind::Atomic &&
          access.kind != Access::Kind::Atomic)
        if (const ir::Operation *combiner = accumulatorOf(nest, access, other))
          return found->second = dialects::reductionKindCombinedBy(*combiner);
      if (other.writes())
        break;
    }
    return std::nullopt;
  }

  /// The one kind by which both accesses and all their twins accumulate, if there is one.
  std::optional<dialects::ReductionKind> sharedAccumulation(const LoopAccesses &accesses,
                                                            const Access &a, const Access &b) {
    std::optional<dialects::ReductionKind> kind = accumulationOf(a);
    auto agrees = [&](const Access *each) { return accumulationOf(*each) == kind; };
    return kind && agrees(&b) && a.frame == b.frame && llvm::all_of(accesses.twinsOf(a), agrees) &&
                   llvm::all_of(accesses.twinsOf(b), agrees)
               ? kind
               : std::nullopt;
  }

  bool commute(const LoopAccesses &accesses, const Meeting &meeting) {
    std::optional<dialects::ReductionKind> kind =
        sharedAccumulation(accesses, meeting.first, meeting.second);
    return kind && (schedule.reassociates || !rounds(*kind));
  }

  Solver &solver;
  const Nest &nest;
  const Schedule &schedule;
  bool explains;
  /// The number of the part of each statement that is an access or an obstacle.
  std::map<Index, Index> parts;
  llvm::DenseMap<const Access *, std::optional<dialects::ReductionKind>> accumulations;

  Pairing pairing;
  /// The reversals of each pair of parts, for the present pairing.
  std::map<std::pair<Index, Index>, std::vector<Reversal>> known;
};

} // namespace

Independence checkOrder(Solver &solver, const Schedule &schedule, bool explains) {
  return OrderChecker(solver, schedule, explains).checkAll();
}

Independence checkCarried(Solver &solver, Index loop, Id carrier, bool explains) {
  Schedule schedule = Schedule::of(loop, {Schedule::Term::unordered(LinearForm::of(carrier))});
  return OrderChecker(solver, schedule, explains)
      .check(loop, solver.nest.statements[loop].end, carrier);
}

} // namespace alsp::polyhedral
