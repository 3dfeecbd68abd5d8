// From `affine.for` to `affine.parallel`, and back.
//
// Before: %sum = affine.for %i = 0 to 8 iter_args(%a = %x) -> i32 { ... }
// After:  %sum_part = affine.parallel (%i) = (0) to (8) reduce ("addi") -> i32 { ... }
//         %sum = arith.addi %x, %sum_part : i32

#include "dialects/Rules.h"
#include "module/Names.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Reductions.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/Transforms.h"

namespace alsp::transforms {

using namespace ir;
using dialects::ReductionKind;

namespace {

struct Combination {
  ReductionKind kind;
  Attribute identity;
};

/// Has each iteration yield only its own share of the reduction that `argument` carried.
void keepOwnShare(LoopBuilder &b, module::Block &body, MutableArrayRef<Value> argument,
                  Attribute identity) {
  auto isArgument = [&](const Operand &each) {
    return b.module.current(each).value == argument.data();
  };
  Op &user =
      *llvm::find_if(body.ops, [&](const Op &op) { return llvm::any_of(op.operands, isArgument); });
  if (!user.regions.empty()) {
    b.insertAtStart(body);
    b.constant(identity, "identity");
    b.last()->results = argument;
    return;
  }
  b.module.replaceAllUses(user.results[0], user.operands[isArgument(user.operands[0]) ? 1 : 0]);
  erase(user);
}

void makeParallel(LoopBuilder &b, const LoopView &loop, ArrayRef<Combination> combinations) {
  Op &old = loop.op;
  Extent extent = b.inputs.extentOf(loop);
  SmallVector<Attribute> kinds;
  for (const Combination &each : combinations)
    kinds.push_back(dialects::kReductions.make(b.context(), keywordOf(each.kind)));
  OperationDraft draft = b.start(dialects::ParallelOp::kName, {});
  llvm::append_range(draft.attributes, module::discardableAttributesOf(old));
  draft.set("reductions", Attribute::array(b.context(), kinds));
  Op &made = b.createInPlaceOf(draft, old);
  MutableArrayRef<Value> arguments = made.regions[0].arguments;
  made.regions[0].arguments = arguments.take_front();
  b.setBounds(made, extent);
  erase(old);
  for (auto [i, each] : llvm::enumerate(combinations))
    keepOwnShare(b, made.entry(), arguments.slice(i + 1, 1), each.identity);

  if (combinations.empty() || !made.results[0].name ||
      std::ranges::equal(ArrayRef(loop.statement.uses).take_back(combinations.size()), combinations,
                         {}, &polyhedral::Statement::Use::constant, &Combination::identity))
    return;
  b.insertAfter(made);
  MutableArrayRef<Value> results = b.takeResults(made);
  for (auto [i, result] : llvm::enumerate(results)) {
    Operand whole =
        b.arith(combinerOf(combinations[i].kind), {loop.inits[i], module::useOf(made.results[i])});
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
        b.module.setAttribute(made, entry.name, entry.value);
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

} // namespace

Plan parallelize(const LoopView &loop, bool withReductions) {
  SmallVector<Combination> combinations;
  for (auto [i, value] : llvm::enumerate(loop.carried)) {
    std::optional<polyhedral::Reduction> reduction = reductionOf(loop.nest, loop.index, i);
    if (!reduction)
      return {say(value.name, " passes from each iteration to the next, and is no reduction")};
    if (!withReductions)
      return {say(value.name, " is a reduction, which needs the option parallel-reductions")};
    if (!isAcceptedByMlir(reduction->kind))
      return {say(value.name, " is a \"", keywordOf(reduction->kind),
                  "\" reduction, which mlir-opt 22 rejects in affine.parallel")};
    Attribute identity = identityOf(loop.module.context, reduction->kind, value.type);
    if (!identity)
      return {say("affine.parallel cannot reduce ", value.name, ", which is of type ", value.type)};
    combinations.push_back({reduction->kind, identity});
  }
  if (polyhedral::Independence verdict = checkCarried(loop.solver, loop.index, loop.id());
      verdict.holds != Proof::Yes)
    return {verdict.reason};
  return {.apply = [=](LoopBuilder &b) { makeParallel(b, loop, combinations); }};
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
