// Before: affine.for %i = 0 to 5 { BODY(%i) }
// After:  affine.for %i = 0 to 4 step 2 { BODY(%i) BODY(%i + 1) }
//         affine.for %i = 4 to 5 { BODY(%i) }

#include "transforms/loops/Unroll.h"

#include "module/Names.h"
#include "polyhedral/Iterations.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// Copies the whole body of an `affine.for`, for one iteration after another.
class BodyCopier {
public:
  BodyCopier(LoopBuilder &b, Op &loop)
      : b(b), loop(loop), variable(loop.regions[0].arguments[0]),
        statements(b, statementsOf(loop.entry())), yielded(yieldedBy(loop.entry())),
        usesVariable(isUsedIn(b.module, loop, variable)) {}

  void unrollFully(const Extent &extent, int64_t trips) {
    Expr start = extent.lower[0];
    if (extent.lower.size() > 1 && usesVariable)
      start = b.inputs.input(
          b.extremum(/*isMax=*/true, extent.lower, module::stemOf(variable.name, "lb")),
          /*isSymbol=*/false);
    Operands values(dialects::ForOp{loop}.inits());
    for (int64_t copy = 0; copy < trips; ++copy)
      values = copyBody(start, copy, values);
    for (auto [result, value] : llvm::zip(loop.results, values))
      b.module.replaceAllUses(result, value);
    erase(loop);
  }

  /// The body that is there serves as the first copy.
  void repeat(int64_t count) {
    Op *yield = loop.entry().terminator();
    yield ? b.insertBefore(*yield) : b.insertAtEnd(loop.entry());
    Operands values = yielded;
    for (int64_t copy = 1; copy < count; ++copy)
      values = copyBody(b.inputs.dimension(variable), copy, values);
    for (auto [operand, value] : llvm::zip(yieldedBy(loop.entry()), values))
      module::rebind(operand, value);
    statements.finish();
  }

private:
  /// Each copy takes what the one before it yields, and returns what it yields itself.
  Operands copyBody(Expr start, int64_t copy, ArrayRef<Operand> values) {
    dialects::ForOp view{loop};
    module::ValueMap map;
    for (auto [argument, value] : llvm::zip(view.carried(), values))
      map[&argument] = value;
    if (usesVariable)
      map[&variable] = b.compute(start + (b.inputs.constant(copy) * view.step()),
                                 module::stemOf(variable.name, say(copy)));
    statements.copy(copy, map);
    return Operands(
        llvm::map_range(yielded, [&](const Operand &each) { return b.lookup(map, each); }));
  }

  LoopBuilder &b;
  Op &loop;
  const Value &variable;
  StatementCopier statements;
  Operands yielded;
  bool usesVariable;
};

/// Divides the iterations of a loop into full rounds and a rest.
class RoundMaker {
public:
  RoundMaker(LoopBuilder &b, Op &loop, Extent extent, int64_t factor, const BodyRepeater &repeat)
      : b(b), loop(loop), extent(std::move(extent)), factor(factor), repeat(repeat) {}

  void run(std::optional<int64_t> trips) {
    Extent wide = extent;
    wide.step *= factor;
    if (trips && *trips % factor == 0) {
      repeat(b);
    } else if (extent.lower.size() == 1 && (trips || extent.upper.size() == 1)) {
      Expr start = extent.lower[0];
      Expr count =
          trips ? b.inputs.constant(*trips) : stepsBetween(start, extent.upper[0], extent.step);
      wide.upper = {start + (divide(affine::ExprKind::FloorDiv, count, factor) * wide.step)};
      // Where the range is empty, the end of the full rounds lies before its start.
      Extent leftover{wide.upper, extent.upper, extent.step};
      if (!trips)
        leftover.lower.push_back(start);
      b.insertAfter(loop);
      Op &rest = copyLoop(leftover);
      rest.results = b.takeResults(loop);
      b.setInits(rest, module::usesOf(loop.results));
      repeat(b);
    } else {
      guardEachRound();
    }
    b.setBounds(loop, wide);
  }

private:
  /// The end of the full rounds is no affine bound, so each round asks whether it is full.
  void guardEachRound() {
    Expr here = b.inputs.dimension(loop.regions[0].arguments[0]);
    Op &rest = copyLoop({{here}, extent.upper, extent.step});
    rest.results = b.partialResults(loop.results);
    for (Value &argument : rest.regions[0].arguments)
      module::suggestName(b.context(), argument, module::stemOf(argument.name, "left"));
    b.setInits(rest, module::usesOf(dialects::ForOp{loop}.carried()));
    repeat(b);

    Exprs margins;
    for (Expr end : extent.upper)
      margins.push_back(end - here + ((extent.step * (1 - factor)) - 1));
    module::Block &block = loop.entry();
    b.insertAtStart(block);
    Op &guard = b.createIf(margins, {}, b.partialResults(loop.results), /*needsElse=*/true);
    LoopBuilder::moveFollowing(guard, guard.entry(0));
    guard.entry(1).append(rest);
    b.yield(guard.entry(1), module::usesOf(rest.results));
    b.yield(block, module::usesOf(guard.results));
  }

  Op &copyLoop(const Extent &bounds) {
    module::ValueMap map;
    Op &copy = b.clone(loop, map);
    b.setBounds(copy, bounds);
    return copy;
  }

  LoopBuilder &b;
  Op &loop;
  Extent extent;
  int64_t factor;
  const BodyRepeater &repeat;
};

std::string whyNotCopied(const LoopView &loop, int64_t copies) {
  if (copies > kMostCopies)
    return say("it would take ", copies, " copies of its body, and the limit is ", kMostCopies);
  return llvm::checkedMul(loop.loop.steps[0], copies) ? "" : "its step would overflow";
}

Plan planFullUnroll(const LoopView &loop, int64_t trips) {
  if (std::string refusal = whyNotCopied(loop, trips); !refusal.empty())
    return {refusal};
  MapInputs inputs(loop);
  Extent extent = inputs.leanExtentOf(loop);
  if (trips > 0 && !hasAffineStart(extent) &&
      isUsedIn(loop.module, loop.op, loop.loop.variables[0]))
    return {"it starts at the max of dimensions, which is no dimension; normalize it first"};
  return {.apply =
              [=](LoopBuilder &b) {
                b.inputs = inputs;
                BodyCopier(b, loop.op).unrollFully(extent, trips);
              },
          .growth = trips * loop.bodySize()};
}

} // namespace

void StatementCopier::copy(int64_t number, module::ValueMap &map) {
  for (const Op *op : statements)
    nameCopy(b, b.clone(*op, map).results, number);
}

void StatementCopier::finish() {
  llvm::DenseSet<Name> innerNames;
  auto noteArguments = [&](const Op &op) {
    for (const Region &region : op.regions)
      for (const Value &argument : region.arguments)
        innerNames.insert(argument.name);
  };
  for (const Op *statement : statements) {
    noteArguments(*statement);
    for (const module::Body *body : statement->bodies)
      walk(*body, [&](const Op &op) {
        noteArguments(op);
        for (const Value &result : op.results)
          innerNames.insert(result.name);
      });
  }
  for (Op *op : statements)
    if (llvm::any_of(op->results,
                     [&](const Value &each) { return innerNames.contains(each.name); }))
      nameCopy(b, op->results, 0);
}

void nameCopy(LoopBuilder &b, MutableArrayRef<Value> values, int64_t number) {
  for (Value &value : values)
    if (value.name)
      module::suggestName(b.context(), value, module::stemOf(value.name, say(number)));
}

bool isUsedIn(const module::Module &module, const Op &loop, const Value &value) {
  bool isUsed = false;
  walk(*loop.bodies[0], [&](const Op &op) {
    for (const Operand &operand : op.operands)
      isUsed |= module.current(operand).value == &value;
  });
  return isUsed;
}

std::optional<int64_t> constantTripsOf(const LoopView &loop) {
  std::optional<polyhedral::Interval> range = tripsOf(loop.solver, loop.index, loop.id());
  return range && range->isSingle() ? range->least : std::nullopt;
}

Plan planRounds(const LoopView &loop, int64_t factor, std::optional<int64_t> trips,
                BodyRepeater repeat) {
  if (std::string refusal = whyNotCopied(loop, factor); !refusal.empty())
    return {refusal};
  int64_t stride = loop.loop.steps[0] * factor;
  MapInputs inputs(loop);
  SafeExtent safe{inputs.leanExtentOf(loop)};
  if (!trips) {
    // Rounding a negative distance down to a power of two cannot overflow.
    bool isExact = safe.extent.lower.size() == 1 && safe.extent.lower[0].constant() == 0 &&
                   safe.extent.step == 1 && llvm::isPowerOf2_64(stride);
    safe = safeExtentOf(inputs, loop, 0, isExact ? 0 : stride, /*joinsStarts=*/false);
  }
  bool asksEachRound = !(trips && *trips % factor == 0) &&
                       (safe.extent.lower.size() > 1 || (!trips && safe.extent.upper.size() > 1));
  if (safe.refusal.empty() && asksEachRound && !hasHeadroom(loop, 0, stride))
    safe.refusal = say("the last step of ", loop.name(), " could overflow");
  if (!safe.refusal.empty())
    return {safe.refusal};
  return {.apply =
              [=, repeat = std::move(repeat)](LoopBuilder &b) {
                b.inputs = inputs;
                b.computeClamps(loop.op, loop.name(), safe.clamps);
                RoundMaker(b, loop.op, safe.extent, factor, repeat).run(trips);
              },
          .growth = factor * loop.bodySize()};
}

Plan unroll(const LoopView &loop, int64_t factor) {
  if (factor == 1)
    return Plan::needless("the factor is 1");
  std::optional<int64_t> trips = constantTripsOf(loop);
  if (factor == kFully)
    return trips ? planFullUnroll(loop, *trips) : Plan{"its trip count is not constant"};
  if (!trips || *trips >= factor)
    return planRounds(loop, factor, trips, [&op = loop.op, factor](LoopBuilder &b) {
      BodyCopier(b, op).repeat(factor);
    });
  Plan plan = planFullUnroll(loop, *trips);
  plan.remark = say("this loop has ", *trips == 0 ? "" : "only ", counted(*trips, "iteration"),
                    ", so it is unrolled fully and not by ", factor);
  return plan;
}

} // namespace alsp::transforms
