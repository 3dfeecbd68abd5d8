#include "transforms/loops/LoopBuilder.h"

#include "affine/Simplify.h"
#include "dialects/affine/Side.h"
#include "module/Names.h"

#include "transforms/loops/Traps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace alsp::transforms {

using namespace ir;
using dialects::ForOp;
using dialects::kLower;
using dialects::kUpper;
using dialects::OwnedUse;

namespace {

Exprs shortened(ArrayRef<Expr> exprs, bool dropsRepeats = true) {
  Exprs tidy;
  for (Expr expr : exprs)
    if (expr = shorten(expr); !dropsRepeats || !llvm::is_contained(tidy, expr))
      tidy.push_back(expr);
  return tidy;
}

/// Whether a value is defined within a loop, other than in a region of one of its statements.
bool defines(const Op &loop, const Operand &use) {
  auto isAmong = [&](ArrayRef<Value> values) {
    return std::less_equal()(values.begin(), use.value) && std::less()(use.value, values.end());
  };
  return isAmong(loop.regions[0].arguments) ||
         llvm::any_of(loop.entry().ops, [&](const Op &each) { return isAmong(each.results); });
}

} // namespace

MutableArrayRef<Operand> yieldedBy(module::Block &block) {
  Op *yield = block.terminator();
  return yield ? yield->operands : MutableArrayRef<Operand>();
}

std::vector<Op *> statementsOf(module::Block &block) {
  std::vector<Op *> statements;
  for (Op &op : block.ops)
    statements.push_back(&op);
  if (block.terminator())
    statements.pop_back();
  return statements;
}

MutableArrayRef<Value> LoopBuilder::partialResults(ArrayRef<Value> results) {
  return results.empty() ? MutableArrayRef<Value>()
                         : pack(typesOf(results), module::stemOf(results[0].name, "part"));
}

MutableArrayRef<Value> LoopBuilder::takeResults(Op &op) {
  return std::exchange(op.results, partialResults(op.results));
}

Op &LoopBuilder::createFor(Value variable, ArrayRef<Value> carried, ArrayRef<Operand> inits) {
  SmallVector<Value> arguments{variable};
  for (const Value &each : carried)
    arguments.push_back(value(each.type, module::stemOf(each.name, "in")));
  OperationDraft draft = start(ForOp::kName, inits);
  draft.regions.push_back(region(arguments));
  return create(draft);
}

Op &LoopBuilder::createParallel(ArrayRef<Value> variables, Attribute reductions) {
  OperationDraft draft = start(dialects::ParallelOp::kName, {});
  draft.set("reductions", reductions);
  draft.regions.push_back(region(variables));
  return create(draft);
}

Op &LoopBuilder::createIf(ArrayRef<Expr> nonNegative, ArrayRef<Expr> zero,
                          MutableArrayRef<Value> results, bool needsElse) {
  Exprs all(nonNegative);
  llvm::append_range(all, zero);
  OwnedUse use = inputs.applied(shortened(all, /*dropsRepeats=*/false));
  affine::IntegerSet set{use.map};
  set.isEquality.resize(nonNegative.size(), false);
  set.isEquality.resize(all.size(), true);
  OperationDraft draft = start(dialects::IfOp::kName, use.operands);
  draft.set("condition", Attribute::ofSet(context(), set));
  draft.regions.assign({region({}), needsElse || !results.empty() ? region({}) : Region()});
  Op &made = create(draft);
  made.results = results;
  return made;
}

void LoopBuilder::yield(module::Block &block, ArrayRef<Operand> values) {
  if (values.empty())
    return;
  keepingPlace([&] {
    insertAtEnd(block);
    OperationDraft draft = start(dialects::YieldOp::kName, values);
    create(draft);
  });
}

void LoopBuilder::setForBounds(Op &loop, const OwnedUse &lower, const OwnedUse &upper,
                               int64_t step) {
  ArrayRef<Operand> inits = loop.operands.take_back(ForOp{loop}.carried().size());
  Operands operands(lower.operands);
  llvm::append_range(operands, upper.operands);
  llvm::append_range(operands, inits);
  module.setOperands(loop, operands);
  module.setAttribute(loop, kLower.forMap, Attribute::ofMap(context(), lower.map));
  module.setAttribute(loop, kUpper.forMap, Attribute::ofMap(context(), upper.map));
  module.setAttribute(loop, "step", Attribute::integer(context(), Type::index(context()), step));
  module.setAttribute(loop, kSegmentSizes,
                      Attribute::denseArray(context(), Type::integer(context(), 32),
                                            {lower.map.inputCount(), upper.map.inputCount(),
                                             static_cast<int64_t>(inits.size())}));
}

void LoopBuilder::setBounds(Op &loop, ArrayRef<Extent> extents) {
  if (dialects::isOp<ForOp>(loop)) {
    setForBounds(loop, inputs.applied(shortened(extents[0].lower)),
                 inputs.applied(shortened(extents[0].upper)), extents[0].step);
    return;
  }
  Operands operands;
  for (const dialects::Side *side : {&kLower, &kUpper}) {
    Exprs entries;
    SmallVector<int64_t> sizes;
    for (const Extent &extent : extents) {
      Exprs group = shortened(side == &kLower ? extent.lower : extent.upper);
      llvm::append_range(entries, group);
      sizes.push_back(static_cast<int64_t>(group.size()));
    }
    OwnedUse use = inputs.applied(entries);
    llvm::append_range(operands, use.operands);
    Type type = Type::tensor(context(), ArrayRef<int64_t>{static_cast<int64_t>(sizes.size())},
                             Type::integer(context(), 32), {});
    module.setAttribute(loop, side->parallelMap, Attribute::ofMap(context(), use.map));
    module.setAttribute(loop, side->parallelGroups, Attribute::dense(context(), type, sizes));
  }
  SmallVector<int64_t> steps(llvm::map_range(extents, std::mem_fn(&Extent::step)));
  module.setAttribute(loop, "steps", Attribute::integers(context(), steps));
  module.setOperands(loop, operands);
}

void LoopBuilder::admitIdentity(const Op &loop, dialects::ReductionKind kind) {
  using enum dialects::ReductionKind;
  if (!llvm::is_contained({MaximumF, MaxNumF, MinimumF, MinNumF}, kind))
    return;
  walk(*loop.bodies[0], [&](Op &op) {
    if (dialects::reductionKindCombinedBy(op) != kind || !op.attribute("fastmath"))
      return;
    SmallVector<NamedAttribute> rest(op.attributes);
    llvm::erase_if(rest, [](const NamedAttribute &each) { return each.name() == "fastmath"; });
    module.setAttributes(op, rest);
  });
}

void LoopBuilder::setInits(Op &loop, ArrayRef<Operand> inits) {
  for (auto [operand, init] : llvm::zip(loop.operands.take_back(inits.size()), inits))
    module::rebind(operand, init);
}

Op &LoopBuilder::compute(Expr expr) {
  expr = shorten(expr);
  if (expr.constant()) {
    index(*expr.constant());
    return *last();
  }
  OwnedUse use = inputs.applied(expr);
  OperationDraft draft = start(dialects::ApplyOp::kName, use.operands);
  draft.set("map", Attribute::ofMap(context(), use.map));
  draft.results.push_back({.type = Type::index(context())});
  return create(draft);
}

Operand LoopBuilder::compute(Expr expr, StringRef stem) {
  Value &result = compute(expr).results[0];
  module::suggestName(context(), result, stem);
  return module::useOf(result);
}

Operand LoopBuilder::extremum(bool isMax, ArrayRef<Expr> entries, StringRef stem) {
  OwnedUse use = inputs.applied(shortened(entries));
  OperationDraft draft =
      start(isMax ? dialects::MaxOp::kName : dialects::MinOp::kName, use.operands);
  draft.set("map", Attribute::ofMap(context(), use.map));
  return create(draft, Type::index(context()), stem);
}

void LoopBuilder::computeClamps(Op &loop, Name variable, ArrayRef<Clamp> clamps) {
  if (clamps.empty())
    return;
  // Between two loops they would stand in the way of tiling and interchange.
  Operands used;
  bool canTrap = false;
  for (const Clamp &clamp : clamps) {
    llvm::append_range(used, inputs.applied(clamp.entries).operands);
    canTrap |= dividesByVariable(clamp.entries);
  }
  auto canLeave = [&](const Op *outer) {
    return outer && !canTrap && dialects::isOp<ForOp, dialects::ParallelOp>(*outer) &&
           llvm::none_of(
               used, [&](const Operand &each) { return defines(*outer, module.current(each)); });
  };
  Op *outermost = &loop;
  while (canLeave(outermost->parent()))
    outermost = outermost->parent();
  keepingPlace([&] {
    insertBefore(*outermost);
    for (const Clamp &clamp : clamps)
      inputs.bind(clamp.value, extremum(clamp.isMax, clamp.entries,
                                        module::stemOf(variable, clamp.isLower ? "lb" : "ub")));
  });
}

MutableArrayRef<Value> LoopBuilder::detachVariables(Op &loop, size_t count) {
  MutableArrayRef<Value> old = renewArguments(loop);
  for (size_t i = count; i < old.size(); ++i)
    module.replaceAllUses(old[i], module::useOf(loop.regions[0].arguments[i]));
  return old.take_front(count);
}

void LoopBuilder::moveFollowing(Op &op, module::Block &block) {
  while (&op.block->ops.back() != &op)
    block.insert(block.ops.begin(), op.block->ops.back());
}

void LoopBuilder::guardBody(Op &loop, ArrayRef<Expr> nonNegative, ArrayRef<Expr> zero) {
  guardBody(loop, Condition{Exprs(nonNegative), Exprs(zero)});
}

void LoopBuilder::guardBody(Op &loop, ArrayRef<Condition> conditions) {
  if (conditions[0].nonNegative.empty() && conditions[0].zero.empty())
    return;
  module::Block *block = &loop.entry();
  module::Block *original = nullptr;
  for (const Condition &each : conditions) {
    insertAtStart(*block);
    Op &guard = createIf(each.nonNegative, each.zero, partialResults(loop.results),
                         /*needsElse=*/&each != &conditions.back());
    if (original) {
      insertAtEnd(guard.entry());
      module::ValueMap map;
      for (const Op &op : original->ops)
        clone(op, map);
    } else {
      original = &guard.entry();
      moveFollowing(guard, *original);
    }
    yield(*block, module::usesOf(guard.results));
    if (guard.bodies[1]->blocks.empty())
      return;
    block = &guard.entry(1);
  }
  yield(*block, module::usesOf(ForOp{loop}.carried()));
}

void LoopBuilder::moveOut(const LoopView &loop, ArrayRef<Op *> ops) {
  // In a longer function the values are renamed without a look, which keeps a pass linear.
  constexpr Offset kMostSearched = 64 << 10;
  if (ops.empty())
    return;
  Range after{loop.statement.range().end, loop.nest.function.end};
  bool isSearched = after.size() <= kMostSearched;
  std::string text = isSearched ? module.snapshot.text().slice(after) : "";
  llvm::StringSet<> later;
  for (StringRef rest = text; !(rest = rest.drop_until([](char c) { return c == '%'; })).empty();) {
    size_t length = 1 + rest.drop_front()
                            .take_while([](char c) {
                              return llvm::isAlnum(c) || StringRef("_$.-").contains(c);
                            })
                            .size();
    later.insert(rest.take_front(length));
    rest = rest.drop_front(length);
  }
  for (Op *op : ops) {
    insert(*op);
    for (Value &result : op->results)
      if (result.name && !module::hasSuggestedName(result) &&
          (!isSearched || later.contains(result.name.text())))
        module::suggestName(context(), result, module::stemOf(result.name, "1"));
  }
}

} // namespace alsp::transforms
