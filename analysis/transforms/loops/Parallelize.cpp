// From `affine.for` to `affine.parallel`, and back.
//
// Before: %sum = affine.for %i = 0 to 8 iter_args(%a = %x) -> i32 { ... }
// After:  %sum_part = affine.parallel (%i) = (0) to (8) reduce ("addi") -> i32 { ... }
//         %sum = arith.addi %x, %sum_part : i32
//
// A reduction through memory first becomes one of `iter_args`.

#include "dialects/Rules.h"
#include "module/Names.h"
#include "polyhedral/Reductions.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/Transforms.h"
#include "transforms/memory/Accumulators.h"
#include "transforms/memory/Memory.h"

namespace alsp::transforms {

using namespace ir;
using dialects::ReductionKind;

namespace {

struct Combination {
  ReductionKind kind;
  Attribute identity;
};

/// Has each iteration yield only its own share of the reductions that the arguments carried.
void keepOwnShares(LoopBuilder &b, Op &loop, MutableArrayRef<Value> arguments,
                   ArrayRef<Combination> combinations) {
  llvm::DenseMap<const Value *, SmallVector<Op *, 1>> users;
  if (!arguments.empty())
    walk(*loop.bodies[0], [&](Op &op) {
      for (const Operand &operand : op.operands)
        users[b.module.current(operand).value].push_back(&op);
    });
  for (size_t i = arguments.size(); i-- > 0;) {
    bool isPassedOn = false;
    for (Op *user : users.lookup(&arguments[i])) {
      if (!dialects::reductionKindCombinedBy(*user)) {
        isPassedOn = true;
        continue;
      }
      bool isFirst = b.module.current(user->operands[0]).value == &arguments[i];
      b.module.replaceAllUses(user->results[0], user->operands[isFirst ? 1 : 0]);
      erase(*user);
    }
    if (isPassedOn) {
      b.admitIdentity(loop, combinations[i].kind);
      b.insertAtStart(loop.entry());
      b.constant(combinations[i].identity, "identity");
      b.last()->results = arguments.slice(i, 1);
    }
  }
}

void makeParallel(LoopBuilder &b, const LoopView &loop, ArrayRef<Combination> combinations) {
  Op &old = loop.op;
  Extent extent = b.inputs.extentOf(loop);
  Operands inits(dialects::ForOp{old}.inits());
  SmallVector<Attribute> kinds;
  for (const Combination &each : combinations)
    kinds.push_back(dialects::kReductions.make(b.context(), keywordOf(each.kind)));
  OperationDraft draft = b.start(dialects::ParallelOp::kName, {});
  llvm::append_range(draft.attributes, module::discardableAttributesOf(old));
  draft.set("reductions", Attribute::array(b.context(), kinds));
  b.insertBefore(old);
  Op &made = b.createInPlaceOf(draft, old);
  MutableArrayRef<Value> arguments = made.regions[0].arguments;
  made.regions[0].arguments = arguments.take_front();
  b.setBounds(made, extent);
  erase(old);
  keepOwnShares(b, made, arguments.drop_front(), combinations);

  if (combinations.empty() || !made.results[0].name ||
      std::ranges::equal(ArrayRef(loop.statement.uses).take_back(loop.statement.op->results.size()),
                         combinations, {}, &polyhedral::Statement::Use::constant,
                         &Combination::identity))
    return;
  b.insertAfter(made);
  MutableArrayRef<Value> results = b.takeResults(made);
  for (auto [i, result] : llvm::enumerate(results)) {
    Operand whole =
        b.arith(combinerOf(combinations[i].kind), {inits[i], module::useOf(made.results[i])});
    if (result.packSize == 1) {
      b.last()->results = results.slice(i, 1);
      continue;
    }
    module::suggestName(b.context(), b.last()->results[0],
                        module::stemOf(result.name, say(result.number)));
    b.module.replaceAllUses(result, whole);
  }
}

void makeSerial(LoopBuilder &b, const LoopView &loop, ArrayRef<Combination> combinations) {
  Op &old = loop.op;
  Operands values;
  for (auto [result, each] : llvm::zip(old.results, combinations))
    values.push_back(b.constant(each.identity, module::stemOf(result.name, "init")));
  Op *innermost = nullptr;
  for (auto [i, variable] : llvm::enumerate(loop.loop.variables)) {
    Op &made = b.createFor(variable, old.results, values);
    made.results = innermost ? b.partialResults(old.results) : old.results;
    b.setBounds(made, b.inputs.extentOf(loop, i));
    b.module.replaceAllUses(variable, module::useOf(made.regions[0].arguments[0]));
    if (innermost)
      b.yield(innermost->entry(), module::usesOf(made.results));
    else
      for (const NamedAttribute &entry : module::discardableAttributesOf(old))
        b.module.setAttribute(made, entry.name(), entry.value);
    values = module::usesOf(dialects::ForOp{made}.carried());
    b.insertAtStart(made.entry());
    innermost = &made;
  }
  for (Op &op : llvm::make_early_inc_range(old.entry().ops))
    b.insert(op);
  if (Op *yield = innermost->entry().terminator()) {
    b.insertBefore(*yield);
    for (auto [value, each, share, result] :
         llvm::zip(values, combinations, yield->operands, old.results)) {
      module::rebind(share, b.arith(combinerOf(each.kind), {value, share}));
      module::suggestName(b.context(), b.last()->results[0], module::stemOf(result.name, "next"));
    }
  }
  erase(old);
}

/// Adds the combination of a reduction, or returns why `affine.parallel` cannot have it.
std::string addCombination(SmallVectorImpl<Combination> &combinations, Context &context,
                           StringRef name, ReductionKind kind, Type type) {
  if (!isAcceptedByMlir(kind))
    return say(name, " is a \"", keywordOf(kind),
               "\" reduction, which mlir-opt 22 rejects in affine.parallel");
  Attribute identity = identityOf(context, kind, type);
  if (!identity)
    return say("affine.parallel cannot reduce ", name, ", which is of type ", type);
  combinations.push_back({kind, identity});
  return {};
}

/// The accumulators of a loop, between planning to carry them and doing so.
struct ReducedElements {
  explicit ReducedElements(const LoopView &loop)
      : model(loop.module, loop.nest, loop.op, /*assumesDistinct=*/false), plan(model, loop.op) {}

  MemoryModel model;
  AccumulatorPlan plan;
};

/// The passes change inner loops first, so the accesses may no longer be where the model has them.
Plan parallelizeThroughMemory(const LoopView &loop,
                              ArrayRef<polyhedral::MemoryReduction> reductions,
                              SmallVector<Combination> combinations) {
  auto elements = std::make_shared<ReducedElements>(loop);
  llvm::DenseMap<const polyhedral::Access *, size_t> positions;
  for (auto [i, reduction] : llvm::enumerate(reductions))
    for (const polyhedral::Access *access : reduction.accesses)
      positions[access] = i;
  std::vector<Accumulator> accumulators(reductions.size());
  for (MemoryUse *use : elements->plan.contents.uses)
    if (auto found = positions.find(use->access); found != positions.end())
      accumulators[found->second].push_back(use);

  for (auto [reduction, accumulator] : llvm::zip(reductions, accumulators)) {
    const polyhedral::Access &access = *reduction.accesses[0];
    std::string name = polyhedral::spell(access);
    if (std::string reason = addCombination(combinations, loop.module.context, name, reduction.kind,
                                            access.type.element());
        !reason.empty())
      return {reason};
    if (std::string reason = elements->plan.add(accumulator, /*isWritten=*/false); !reason.empty())
      return {say(name, " is a reduction, but ", reason)};
  }
  return {.apply = [=](LoopBuilder &b) {
    Mover mover(elements->model);
    elements->plan.apply(b, mover);
    makeParallel(b, loop.other(loop.index), combinations);
  }};
}

} // namespace

SmallVector<ReductionKind> reductionKindsOf(const LoopView &loop) {
  SmallVector<ReductionKind> kinds;
  for (size_t i = 0; i < loop.carried.size(); ++i)
    if (std::optional<polyhedral::Reduction> each = reductionOf(loop.nest, loop.index, i))
      kinds.push_back(each->kind);
  polyhedral::Solver solver(loop.nest);
  if (loop.nest.variable(loop.id()).trips.asConstant().value_or(2) > 1)
    for (const polyhedral::MemoryReduction &each : memoryReductionsOf(solver, loop.index))
      kinds.push_back(each.kind);
  return kinds;
}

Plan parallelize(const LoopView &loop, bool withReductions) {
  SmallVector<Combination> combinations;
  for (auto [i, value] : llvm::enumerate(loop.carried)) {
    std::optional<polyhedral::Reduction> reduction = reductionOf(loop.nest, loop.index, i);
    if (!reduction)
      return {say(value.name, " passes from each iteration to the next, and is no reduction")};
    if (!withReductions)
      return {say(value.name, " is a reduction, which needs the option parallel-reductions")};
    if (std::string reason = addCombination(combinations, loop.module.context, value.name.text(),
                                            reduction->kind, value.type);
        !reason.empty())
      return {reason};
  }
  polyhedral::Independence verdict = checkCarried(loop.solver, loop.index, loop.id());
  if (verdict.holds == Proof::Yes)
    return {.apply = [=](LoopBuilder &b) { makeParallel(b, loop, combinations); }};

  std::vector<polyhedral::MemoryReduction> reductions = memoryReductionsOf(loop.solver, loop.index);
  if (reductions.empty())
    return {verdict.reason};
  if (polyhedral::Independence rest = checkCarriedApartFrom(loop.solver, loop.index, reductions);
      rest.holds != Proof::Yes)
    return {withReductions ? rest.reason : verdict.reason};
  if (!withReductions)
    return {say(verdict.reason, "; it is a reduction, which needs the option parallel-reductions")};
  return parallelizeThroughMemory(loop, reductions, std::move(combinations));
}

Plan serialize(const LoopView &loop) {
  if (loop.loop.variables.empty())
    return {"it has no induction variable"};
  SmallVector<Combination> combinations;
  for (auto [kind, result] :
       llvm::zip(dialects::ParallelOp{loop.op}.reductions(), loop.op.results)) {
    Attribute identity = identityOf(loop.module.context, kind, result.type);
    if (!identity)
      return {say("arith has no \"", keywordOf(kind), "\" reduction of ", result.type)};
    combinations.push_back({kind, identity});
  }
  return {.apply = [=](LoopBuilder &b) { makeSerial(b, loop, combinations); }};
}

} // namespace alsp::transforms
