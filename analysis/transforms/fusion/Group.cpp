#include "transforms/fusion/Group.h"

#include "ir/Interfaces.h"
#include "transforms/fusion/Bodies.h"
#include "transforms/fusion/BringOut.h"
#include "transforms/fusion/MergeLoops.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Independence;
using polyhedral::LinearForm;
using polyhedral::Nest;
using polyhedral::Schedule;

namespace {

/// Steps beyond this are not multiplied by a shift.
constexpr int64_t kLargestStep = int64_t{1} << 32;

LinearForm variableOf(const Nest &nest, Index loop) {
  return LinearForm::of(nest.variablesOf(loop)[0]);
}

/// Whether two siblings may run at these times, within one iteration of the fused loops around.
Independence checkTimes(polyhedral::Solver &solver, const Sibling &a, const LinearForm &timeOfA,
                        const Sibling &b, const LinearForm &timeOfB, bool explains) {
  size_t shared = 0;
  while (shared < a.origins.size() && a.origins[shared].loop == b.origins[shared].loop)
    ++shared;
  auto outermostOf = [&](const Sibling &each) {
    return shared < each.origins.size() ? each.origins[shared].outermost : each.outermost();
  };
  auto partOf = [&](const Sibling &each, const LinearForm &time) {
    Schedule::Part part{each.statement};
    for (const Sibling::Origin &origin : ArrayRef(each.origins).drop_front(shared))
      part.time.push_back({variableOf(solver.nest, origin.loop) + origin.shift});
    part.time.push_back({time});
    return part;
  };
  Schedule schedule{outermostOf(a), outermostOf(b), {partOf(a, timeOfA), partOf(b, timeOfB)}};
  schedule.keepsOrderWithinParts = true;
  Independence answer = checkOrder(solver, schedule, explains);
  if (answer.holds != Proof::Yes && answer.reason.empty())
    answer.reason = "one depends on the other";
  return answer;
}

/// A result of `definer` that `user` needs, if there is one.
const Value *resultUsedBy(const module::Module &module, const Sibling &definer, Sibling &user) {
  if (definer.op->results.empty())
    return nullptr;
  if (!user.uses) {
    user.uses.emplace();
    walkWith(*user.op, [&](const Op &op) {
      for (const Operand &operand : op.operands)
        user.uses->insert(module.current(operand).value);
    });
  }
  for (const Value &result : definer.op->results)
    if (user.uses->contains(&result))
      return &result;
  return nullptr;
}

std::string nameOf(const Operation &op) {
  return op.name ? abbreviate(op.name.text(), 60) : "operation";
}

std::string whyImmovable(const Nest &nest, Index statement) {
  ArrayRef<Index> obstacles = nest.obstaclesIn(statement);
  if (obstacles.empty())
    return {};
  const Operation &op = *nest.statements[obstacles[0]].op;
  return declaredEffectsOf(op).asserted
             ? say("the ", nameOf(op), " may stop the program")
             : say("it is not known what the ", nameOf(op), " does to memory");
}

bool haveSameAttributes(const Op &a, const Op &b) {
  return std::ranges::equal(module::discardableAttributesOf(a), module::discardableAttributesOf(b),
                            [](const NamedAttribute &x, const NamedAttribute &y) {
                              return x.name() == y.name() && x.value == y.value;
                            });
}

} // namespace

Group::Group(module::Module &module, polyhedral::Solver &solver, Sibling &leader)
    : module(module), solver(solver), nest(solver.nest), inputs(viewOf(leader)), loops{&leader} {}

/// Its forms are in the variables of the fused loops around it, as its maps already are.
Span Group::fusedSpanOf(const Sibling &loop) {
  Span span = spanOf(inputs, viewOf(loop), nest.statements[loop.outermost()].place);
  for (Limit &limit : llvm::concat<Limit>(span.lower, span.upper)) {
    for (const Sibling::Origin &origin : loop.origins) {
      polyhedral::Id own = nest.variablesOf(origin.loop)[0];
      limit.form =
          limit.form + ((LinearForm::of(origin.fused) - origin.shift - LinearForm::of(own)) *
                        limit.form.weightOf(own));
    }
  }
  return span;
}

/// Why the second statement may not move before the first.
std::string Group::whyOrdered(Sibling &first, Sibling &second, bool explains) {
  if (const Value *value = resultUsedBy(module, first, second))
    return say("it takes ", value->name, " from the ", nameOf(*first.op), " before it");
  if (isSpeculatable(*first.op) || isSpeculatable(*second.op))
    return {};
  for (const Sibling *each : {&first, &second})
    if (std::string obstacle = whyImmovable(nest, each->statement); !obstacle.empty())
      return obstacle;
  if (nest.accessesIn(first.statement).empty() || nest.accessesIn(second.statement).empty())
    return {};
  return checkTimes(solver, first, 1, second, 0, explains).reason;
}

/// The loop moves up to the group, and so must all that it depends on.
std::string Group::findHoisted(Sibling &loop, ArrayRef<Sibling *> between, bool explains,
                               SmallVector<Sibling *> &hoisted) {
  for (Sibling *member : loops)
    if (const Value *value = resultUsedBy(module, *member, loop))
      return say("the second uses ", value->name, ", which is a result of the first");
  SmallVector<Sibling *> moving{&loop};
  for (Sibling *each : llvm::reverse(between)) {
    if (llvm::all_of(moving, [&](Sibling *later) {
          return whyOrdered(*each, *later, /*explains=*/false).empty();
        }))
      continue;
    // A member that comes after it has already been found to be independent of it.
    for (Sibling *member : llvm::reverse(loops))
      if (std::string reason =
              member->statement < each->statement ? whyOrdered(*member, *each, explains) : "";
          !reason.empty())
        return say("the ", nameOf(*each->op), " between them must stay there: ", reason);
    moving.push_back(each);
  }
  hoisted.assign(moving.rbegin(), std::prev(moving.rend()));
  return {};
}

Independence Group::checkShift(size_t member, const Sibling &loop, int64_t shift, bool explains) {
  const Sibling &other = *loops[member];
  return checkTimes(solver, other, variableOf(nest, other.statement) + spans[member].shift, loop,
                    variableOf(nest, loop.statement) + shift, explains);
}

/// Takes the least shift from `least` on that is legal. Any larger one is legal too.
Group::Admission Group::shiftFrom(int64_t least, const Sibling &loop, const Span &span,
                                  bool explains) {
  int64_t step = span.step;
  int64_t most = 0;
  for (const Span &each : spans)
    most = std::max(most, (each.shift - least) / step);
  most += kMostShift;
  int64_t steps = 0;
  size_t cause = 0;
  for (size_t member = loops.size(); member-- > 0;) {
    auto check = [&](int64_t count, bool withText = false) {
      return checkShift(member, loop, least + (count * step), withText);
    };
    Independence answer = check(steps);
    if (answer.holds == Proof::Yes)
      continue;
    if (answer.holds == Proof::Unknown)
      return {answer.reason};
    if (answer = check(most, explains); answer.holds != Proof::Yes)
      return {say(answer.reason, "; no shift by up to ", kMostShift, " steps keeps that order")};
    // Nearly all shifts are small, so they are tried in turn.
    for (++steps; steps < most && check(steps).holds != Proof::Yes;)
      ++steps;
    cause = member;
  }
  Admission admission{.span = span.shifted(least + (steps * step))};
  std::vector<Span> all = spans;
  all.push_back(admission.span);
  admission.range = fuseRanges(nest, inputs, all);
  admission.refusal = admission.range.refusal;
  if (admission.refusal.empty() || steps == 0 || !explains)
    return admission;
  return {say(checkShift(cause, loop, admission.span.shift - step, explains).reason,
              "; that takes a shift by ", admission.span.shift, ", and then ", admission.refusal)};
}

Group::Admission Group::align(const Sibling &loop, bool explains) {
  if (loops.size() == 1)
    spans = {fusedSpanOf(*loops[0])};
  Span span = fusedSpanOf(loop);
  if (span.step != spans[0].step)
    return {say("their steps are ", spans[0].step, " and ", span.step, "; normalize them first")};
  std::optional<int64_t> aligning = shiftToStartOf(spans[0], span);
  if (span.step > kLargestStep)
    return {"their steps are too large"};
  if (span.step > 1 && !aligning)
    return {"they take steps from starts that are no constant apart; normalize them first"};

  // The best shift leaves nothing to peel, and the next best leaves the subscripts as they are.
  int64_t plain = *evaluate(affine::ExprKind::Mod, aligning.value_or(0), span.step);
  bool coincides = aligning && coincide(spans[0], span.shifted(*aligning));
  Admission admission = shiftFrom(coincides ? *aligning : plain, loop, span, explains);
  if (!admission.refusal.empty() && !coincides && aligning && aligning != plain)
    if (Admission other = shiftFrom(*aligning, loop, span, /*explains=*/false);
        other.refusal.empty())
      return other;
  return admission;
}

Group::Admission Group::consider(Sibling &loop, ArrayRef<Sibling *> between, bool explains) {
  if (loops.size() == kMostFused)
    return {say("at most ", kMostFused, " loops become one")};
  for (Index each : {loops[0]->statement, loop.statement})
    if (std::string obstacle = whyImmovable(nest, each); !obstacle.empty())
      return {obstacle};
  if (!haveSameAttributes(*loops[0]->op, *loop.op))
    return {"their attributes differ"};
  SmallVector<Sibling *> hoisted;
  if (std::string reason = findHoisted(loop, between, explains, hoisted); !reason.empty())
    return {reason};
  Admission admission = align(loop, explains);
  admission.isOutOfStep = !admission.refusal.empty();
  if (admission.isOutOfStep)
    return admission;

  admission.hoisted = std::move(hoisted);
  for (auto [i, peels] : llvm::enumerate(admission.range.peels)) {
    const Sibling &each = i < loops.size() ? *loops[i] : loop;
    size_t copies = (peels.before ? 1 : 0) + (peels.after ? 1 : 0);
    if (copies > 0 && !bodySizes.contains(each.statement))
      bodySizes[each.statement] = viewOf(each).bodySize();
    admission.growth += copies * bodySizes.lookup(each.statement);
  }
  return admission;
}

std::optional<Group::Admission> Group::considerInnerLoops(Sibling &loop,
                                                          ArrayRef<Sibling *> between) {
  auto choicesFor = [&](const Sibling &each, bool mayChange) {
    SmallVector<std::optional<Sibling>, 0> choices(1);
    if (mayChange)
      llvm::append_range(choices, loopsToBringOut(module, solver, each));
    return choices;
  };
  auto ofLoop = choicesFor(loop, /*mayChange=*/true);
  for (std::optional<Sibling> &first : choicesFor(*loops[0], loops.size() == 1)) {
    llvm::SaveAndRestore leader(loops[0], first ? &*first : loops[0]);
    for (std::optional<Sibling> &second : llvm::drop_begin(ofLoop, first ? 0 : 1)) {
      Admission admission = consider(second ? *second : loop, between, /*explains=*/false);
      if (!admission.refusal.empty())
        continue;
      admission.innerOfLeader = first;
      admission.innerOfLoop = second;
      return admission;
    }
  }
  return std::nullopt;
}

void Group::admit(Sibling &loop, Admission admission) {
  if (admission.innerOfLeader)
    bringOut(module, nest, *loops[0], std::move(*admission.innerOfLeader));
  if (admission.innerOfLoop)
    bringOut(module, nest, loop, std::move(*admission.innerOfLoop));
  Op &leader = *loops[0]->op;
  for (Sibling *each : admission.hoisted) {
    leader.block->insert(leader.getIterator(), *each->op);
    each->hasMoved = true;
  }
  loop.hasMoved = true;
  loops.push_back(&loop);
  spans.push_back(std::move(admission.span));
  range = std::move(admission.range);
  addedBytes = admission.growth;
}

SmallVector<Sibling::Origin, 2> Group::originsWithin(size_t member) const {
  SmallVector<Sibling::Origin, 2> origins = loops[member]->origins;
  origins.push_back({loops[member]->statement, loops[member]->outermost(), spans[member].shift,
                     nest.variablesOf(loops[0]->statement)[0]});
  return origins;
}

void Group::fuse() {
  LoopBuilder builder(module, inputs);
  mergeLoops(builder, llvm::to_vector(llvm::map_range(loops, std::mem_fn(&Sibling::op))), spans,
             range);
}

} // namespace alsp::transforms
