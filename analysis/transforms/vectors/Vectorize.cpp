#include "transforms/vectors/Vectorize.h"

#include "module/Names.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Overlaps.h"
#include "polyhedral/Reductions.h"
#include "transforms/loops/Rounds.h"
#include "transforms/vectors/BodyWidener.h"

#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using dialects::ReductionKind;
using module::stemOf;
using module::useOf;
using polyhedral::Schedule;

namespace {

/// Builds the loop of full rounds out of the old loop, and the one for what is left over.
class LoopVectorizer {
public:
  LoopVectorizer(LoopBuilder &b, const LoopView &view, size_t variable, const Rounds &rounds,
                 ArrayRef<ReductionKind> kinds)
      : b(b), vectors(b), view(view), loop(view.op), variable(variable), rounds(rounds),
        kinds(kinds), inits(view.inits) {
    for (size_t i = 0; i < view.loop.variables.size(); ++i)
      extents.push_back(b.inputs.extentOf(view, i));
  }

  void run(const LaneAnalysis &analysis, int64_t lanes) {
    for (ReductionKind kind : kinds)
      b.admitIdentity(loop, kind);
    b.computeClamps(loop, view.name(variable), rounds.clamps);
    b.insertAfter(loop);
    Op *rest = rounds.leftover ? &copyForLeftover() : nullptr;
    bool asksEachRound = !rounds.margins.empty();
    MutableArrayRef<Value> results = view.isParallel() && (!rest || asksEachRound)
                                         ? MutableArrayRef<Value>()
                                         : b.takeResults(loop);

    BodyWidener widener(b, analysis, loop, view.loop.variables[variable], lanes);
    if (!view.isParallel())
      carryVectors(widener);
    widener.widen(loop.entry());
    yieldShares(widener);
    if (asksEachRound)
      guardRound(*std::exchange(rest, nullptr));
    extents[variable] = rounds.full;
    b.setBounds(loop, extents);
    view.isParallel() ? combineWith(rest, results) : reduceInto(rest, results);
  }

private:
  Op &copyForLeftover() {
    module::ValueMap map;
    Op &copy = b.clone(loop, map);
    copy.results = b.partialResults(loop.results);
    if (rounds.margins.empty()) {
      extents[variable] = *rounds.leftover;
      b.setBounds(copy, extents);
      return copy;
    }
    // It will stand within the loop, whose other variables it shares.
    MutableArrayRef<Value> &arguments = copy.regions[0].arguments;
    if (view.isParallel()) {
      for (auto [own, shared] : llvm::zip(arguments, view.loop.variables))
        if (&own != &arguments[variable])
          b.module.replaceAllUses(own, useOf(shared));
      arguments = arguments.slice(variable, 1);
    }
    for (Value &argument : arguments)
      module::suggestName(b.context(), argument, stemOf(argument.name, "left"));
    b.setBounds(copy, *rounds.leftover);
    return copy;
  }

  /// Each lane has a total of its own, which starts from nothing.
  void carryVectors(BodyWidener &widener) {
    for (auto [kind, argument, init, result] :
         llvm::zip(kinds, loop.regions[0].arguments.drop_front(),
                   loop.operands.take_back(kinds.size()), loop.results)) {
      init = widener.splat(exactIdentityOf(b.context(), kind, argument.type), "identity");
      argument.type = result.type = init.type;
    }
  }

  /// An `affine.parallel` can reduce only scalars.
  void yieldShares(BodyWidener &widener) {
    for (auto [kind, share] : llvm::zip(kinds, yieldedBy(loop.entry()))) {
      Operand vector = widener.vectorOf(share);
      b.insertBefore(*loop.entry().terminator());
      share = view.isParallel() ? vectors.reduce(kind, vector, {}, "share") : vector;
      loop.entry().terminator()->isUntouched = false;
    }
  }

  void guardRound(Op &rest) {
    b.insertAtStart(loop.entry());
    Op &guard = b.createIf(rounds.margins, {}, b.partialResults(loop.results), /*needsElse=*/true);
    LoopBuilder::moveFollowing(guard, guard.entry(0));
    b.yield(loop.entry(), module::usesOf(guard.results));

    // The iterations that are left over add to the totals of the first lane.
    b.insertAtEnd(guard.entry(1));
    Operands firsts;
    for (const Value &carried : view.carried)
      firsts.push_back(vectors.extract(useOf(carried), 0, {}, stemOf(carried.name, "0")));
    b.setInits(rest, firsts);
    b.insert(rest);
    Operands next = module::usesOf(rest.results);
    for (auto [value, carried] : llvm::zip(next, view.carried))
      value = vectors.insert(value, useOf(carried), 0, {}, stemOf(carried.name, "next"));
    b.yield(guard.entry(1), next);
  }

  void reduceInto(Op *rest, MutableArrayRef<Value> results) {
    b.insertAfter(loop);
    Operands totals;
    for (auto [kind, init, parts, result] : llvm::zip(kinds, inits, loop.results, results)) {
      totals.push_back(vectors.reduce(kind, useOf(parts), init, stemOf(result.name, "rounds")));
      if (!rest)
        vectors.define(result);
    }
    if (rest) {
      b.setInits(*rest, totals);
      rest->results = results;
    }
  }

  void combineWith(Op *rest, MutableArrayRef<Value> results) {
    for (auto [i, result] : llvm::enumerate(results)) {
      if (i == 0)
        b.insertAfter(*rest);
      b.arith(combinerOf(kinds[i]), {useOf(loop.results[i]), useOf(rest->results[i])});
      vectors.define(result);
    }
  }

  LoopBuilder &b;
  VectorBuilder vectors;
  const LoopView &view;
  Op &loop;
  size_t variable;
  const Rounds &rounds;
  ArrayRef<ReductionKind> kinds;
  Operands inits;
  SmallVector<Extent> extents;
};

/// The updates that may be done at the place of their store, as one step.
SmallVector<Update> updatesIn(const LoopView &loop) {
  SmallVector<Update> updates;
  ArrayRef<polyhedral::Access> accesses = loop.nest.accessesIn(loop.index);
  llvm::DenseMap<Index, const polyhedral::Access *> lastOfBuffer;
  for (const polyhedral::Access &access : accesses) {
    const polyhedral::Access *before = std::exchange(lastOfBuffer[access.buffer], &access);
    if (!before || !access.writes() || !accumulatorOf(loop.nest, *before, access))
      continue;
    const polyhedral::Statement &load = loop.nest.statements[before->statement];
    std::optional<std::pair<Index, size_t>> use =
        onlyUseOf(loop.nest, load.parent, load.op->results[0]);
    if (use && loop.nest.statements[use->first].op == accumulatorOf(loop.nest, *before, access))
      updates.push_back({before->statement, use->first, access.statement, use->second});
  }
  return updates;
}

/// Each access runs for all the lanes of a round, in order, before the next one does.
polyhedral::Independence checkLanes(const LoopView &loop, int64_t stride,
                                    ArrayRef<Update> reductions) {
  Schedule::Term round = Schedule::Term::blocks(polyhedral::LinearForm::of(loop.id()), stride);
  // The model cannot tell the iterations of such a loop apart, so no two lanes may meet at all.
  for (Index inner = loop.index + 1; inner < loop.statement.end; ++inner)
    if (loopPartsOf(*loop.nest.statements[inner].op) && loop.nest.variablesOf(inner).empty())
      return checkOrder(loop.solver,
                        Schedule::of(loop.index, {round, Schedule::Term::unordered(round.form)}));
  Schedule schedule{.first = loop.index, .last = loop.index};
  llvm::DenseMap<Index, Index> storeOfLoad;
  for (const Update &update : reductions)
    storeOfLoad[update.load] = update.store;
  for (const polyhedral::Access &access : loop.nest.accessesIn(loop.index)) {
    Schedule::Time time{round};
    time.append(timeWithin(loop.nest, loop.index,
                           storeOfLoad.lookup_or(access.statement, access.statement)));
    time.push_back(Schedule::Term::of(loop.id()));
    schedule.parts.push_back({access.statement, std::move(time)});
  }
  return checkOrder(loop.solver, schedule);
}

struct Candidate {
  size_t variable = 0;
  std::shared_ptr<const LaneAnalysis> analysis;
};

/// The variables of the loop, from the one that gains most. Among equals the last comes first.
SmallVector<Candidate> candidatesOf(const LoopView &loop, bool withReductions) {
  SmallVector<Update> updates;
  if (withReductions && !loop.isParallel())
    updates = updatesIn(loop);
  SmallVector<Candidate> candidates;
  for (size_t variable : llvm::reverse(llvm::seq(loop.loop.variables.size())))
    candidates.push_back({variable, std::make_shared<LaneAnalysis>(loop, variable, updates)});
  std::ranges::stable_sort(candidates, std::greater(), [](const Candidate &each) {
    return std::pair(each.analysis->refusal.empty(), each.analysis->gain);
  });
  return candidates;
}

/// Finds how each result of the loop is reduced, or returns why one is not.
std::string findKinds(const LoopView &loop, bool withReductions,
                      SmallVectorImpl<ReductionKind> &kinds) {
  if (loop.isParallel())
    kinds = dialects::ParallelOp{loop.op}.reductions();
  for (auto [i, value] : llvm::enumerate(loop.carried)) {
    std::optional<polyhedral::Reduction> reduction = reductionOf(loop.nest, loop.index, i);
    if (!reduction)
      return say(value.name, " passes from each iteration to the next, and is no reduction");
    if (!withReductions)
      return say(value.name, " is a reduction, which needs the option vectorize-reductions");
    kinds.push_back(reduction->kind);
  }
  for (auto [kind, result] : llvm::zip(kinds, loop.op.results))
    if (!exactIdentityOf(loop.module.context, kind, result.type))
      return say("the vector dialect has no \"", keywordOf(kind), "\" reduction of ", result.type);
  return "";
}

Plan planFor(const LoopView &loop, const Candidate &candidate, int64_t lanes,
             ArrayRef<ReductionKind> kinds) {
  const LaneAnalysis &analysis = *candidate.analysis;
  if (!analysis.refusal.empty())
    return {analysis.refusal};
  if (std::string obstacle = obstacleIn(loop.nest, loop.index); !obstacle.empty())
    return {obstacle};
  MapInputs inputs(loop);
  Rounds rounds = roundsOf(inputs, loop, candidate.variable, lanes);
  if (!rounds.refusal.empty())
    return {rounds.refusal};
  // The program itself says that the iterations of a parallel loop are independent.
  if (!loop.isParallel()) {
    polyhedral::Independence verdict = checkLanes(loop, rounds.full.step, analysis.reductions);
    if (verdict.holds != Proof::Yes)
      return {verdict.reason};
  }
  constexpr size_t kBytesOfLane = 200;
  return {.apply =
              [=, kinds = SmallVector<ReductionKind>(kinds)](LoopBuilder &b) {
                b.inputs = inputs;
                LoopVectorizer(b, loop, candidate.variable, rounds, kinds)
                    .run(*candidate.analysis, lanes);
              },
          .growth = (2 * loop.bodySize()) + (analysis.scalarized * lanes * kBytesOfLane)};
}

} // namespace

Plan vectorize(const LoopView &loop, int64_t lanes, bool withReductions) {
  if (lanes == 1)
    return Plan::needless("the vector size is 1");
  if (lanes < 1 || lanes > kMostLoopLanes)
    return {say("a vector must have from 2 to ", kMostLoopLanes, " lanes")};
  if (loop.loop.variables.empty())
    return {"it has no induction variable"};
  SmallVector<ReductionKind> kinds;
  if (std::string refusal = findKinds(loop, withReductions, kinds); !refusal.empty())
    return {refusal};
  std::string firstRefusal;
  for (const Candidate &candidate : candidatesOf(loop, withReductions)) {
    Plan plan = planFor(loop, candidate, lanes, kinds);
    if (plan.refusal.empty())
      return plan;
    if (firstRefusal.empty())
      firstRefusal = std::move(plan.refusal);
  }
  if (!withReductions && !loop.isParallel() && !updatesIn(loop).empty() &&
      vectorize(loop, lanes, /*withReductions=*/true).refusal.empty())
    return {"it accumulates in memory, which needs the option vectorize-reductions"};
  return {firstRefusal};
}

std::optional<double> gainOfVectorizing(const LoopView &loop, bool withReductions) {
  SmallVector<Candidate> candidates = candidatesOf(loop, withReductions);
  if (candidates.empty() || !candidates[0].analysis->refusal.empty())
    return std::nullopt;
  return candidates[0].analysis->gain;
}

} // namespace alsp::transforms
