// Before: affine.for %i = 0 to 5 { BODY(%i) }
// After:  affine.for %i = 0 to 4 step 2 { BODY(%i) BODY(%i + 1) }
//         affine.for %i = 4 to 5 { BODY(%i) }

#include "transforms/loops/Unroll.h"

#include "module/Names.h"
#include "polyhedral/Iterations.h"
#include "transforms/loops/LooseSymbols.h"
#include "transforms/loops/Rounds.h"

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

/// Has a loop run the full rounds, and a copy of it what is left over.
class RoundMaker {
public:
  RoundMaker(LoopBuilder &b, Op &loop, const Rounds &rounds) : b(b), loop(loop), rounds(rounds) {}

  void run(const BodyRepeater &repeat) {
    b.insertAfter(loop);
    Op *rest = rounds.leftover ? &copyForLeftover() : nullptr;
    repeat(b);
    if (!rounds.margins.empty())
      guardEachRound(*rest);
    b.setBounds(loop, rounds.full);
  }

private:
  Op &copyForLeftover() {
    module::ValueMap map;
    Op &rest = b.clone(loop, map);
    b.setBounds(rest, *rounds.leftover);
    if (rounds.margins.empty()) {
      rest.results = b.takeResults(loop);
      b.setInits(rest, module::usesOf(loop.results));
      return rest;
    }
    rest.results = b.partialResults(loop.results);
    for (Value &argument : rest.regions[0].arguments)
      module::suggestName(b.context(), argument, module::stemOf(argument.name, "left"));
    b.setInits(rest, module::usesOf(dialects::ForOp{loop}.carried()));
    return rest;
  }

  /// The end of the full rounds is no affine bound, so each round asks whether it is full.
  void guardEachRound(Op &rest) {
    module::Block &block = loop.entry();
    b.insertAtStart(block);
    Op &guard = b.createIf(rounds.margins, {}, b.partialResults(loop.results), /*needsElse=*/true);
    LoopBuilder::moveFollowing(guard, guard.entry(0));
    guard.entry(1).append(rest);
    b.yield(guard.entry(1), module::usesOf(rest.results));
    b.yield(block, module::usesOf(guard.results));
  }

  LoopBuilder &b;
  Op &loop;
  const Rounds &rounds;
};

/// A copy of the body gets what the one before it yields, which may be a dimension.
const Value *findCarriedSymbol(const LoopView &loop) {
  if (loop.carried.empty())
    return nullptr;
  std::vector<Op *> body;
  walk(*loop.op.bodies[0], [&](Op &op) { body.push_back(&op); });
  llvm::DenseSet<const Value *> sources = sourcesOfLooseSymbols(loop.module, body);
  const Value *found =
      llvm::find_if(loop.carried, [&](const Value &each) { return sources.contains(&each); });
  return found == loop.carried.end() ? nullptr : found;
}

std::string whyNotCopied(const LoopView &loop, int64_t copies) {
  if (const Value *symbol = findCarriedSymbol(loop))
    return say("a symbol of an affine.apply in it comes from ", symbol->name,
               ", and could become a dimension; write that symbol as a dimension");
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
  for (Op *op : llvm::concat<Op *>(statements, uncopied))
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

Plan planRounds(const LoopView &loop, int64_t factor, BodyRepeater repeat) {
  if (std::string refusal = whyNotCopied(loop, factor); !refusal.empty())
    return {refusal};
  MapInputs inputs(loop);
  Rounds rounds = roundsOf(inputs, loop, 0, factor);
  if (!rounds.refusal.empty())
    return {rounds.refusal};
  return {.apply =
              [=, repeat = std::move(repeat)](LoopBuilder &b) {
                b.inputs = inputs;
                b.computeClamps(loop.op, loop.name(), rounds.clamps);
                RoundMaker(b, loop.op, rounds).run(repeat);
              },
          .growth = factor * loop.bodySize()};
}

Plan unroll(const LoopView &loop, int64_t factor) {
  if (factor == 1)
    return Plan::needless("the factor is 1");
  polyhedral::Interval trips =
      tripsOf(loop.solver, loop.index, loop.id()).value_or(polyhedral::Interval());
  if (factor == kFully)
    return trips.isSingle() ? planFullUnroll(loop, *trips.most)
                            : Plan{"its trip count is not constant"};
  if (trips.most.value_or(factor) >= factor)
    return planRounds(loop, factor, [&op = loop.op, factor](LoopBuilder &b) {
      BodyCopier(b, op).repeat(factor);
    });
  if (!trips.isSingle())
    return {say("it has at most ", counted(*trips.most, "iteration"))};
  Plan plan = planFullUnroll(loop, *trips.most);
  plan.remark =
      say("this loop has ", trips.most == 0 ? "" : "only ", counted(*trips.most, "iteration"),
          ", so it is unrolled fully and not by ", factor);
  return plan;
}

} // namespace alsp::transforms
