// Before: affine.for %i = 0 to 4 { A(%i) affine.for %j = 0 to 8 { B(%i, %j) } }
// After:  affine.for %i = 0 to 4 step 2 {
//           A(%i) A(%i + 1)
//           affine.for %j = 0 to 8 { B(%i, %j) B(%i + 1, %j) }
//         }
//
// An inner loop that `JamLayout` does not jam is copied whole, with the statements around it.

#include "module/Names.h"
#include "polyhedral/Iterations.h"
#include "polyhedral/Reductions.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/JamLayout.h"
#include "transforms/loops/Unroll.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// A value of `iter_args` that each copy accumulates apart, from the identity on.
struct SplitReduction {
  dialects::ReductionKind kind;
  Attribute identity;
};

class Jammer {
public:
  Jammer(LoopBuilder &b, Op &loop, const JamLayout &layout,
         ArrayRef<std::optional<SplitReduction>> splits, int64_t factor)
      : b(b), loop(loop), layout(layout), splits(splits), maps(factor) {}

  void run() {
    dialects::ForOp view{loop};
    const Value &variable = loop.regions[0].arguments[0];
    std::vector<Op *> statements = statementsOf(loop.entry());
    bool usesVariable = isUsedIn(b.module, loop, variable);
    b.insertAtStart(loop.entry());
    for (int64_t copy = 1; usesVariable && copy < std::ssize(maps); ++copy)
      maps[copy][&variable] = b.compute(b.inputs.dimension(variable) + (copy * view.step()),
                                        module::stemOf(variable.name, say(copy)));
    for (auto [argument, split] : llvm::zip(view.carried(), splits)) {
      if (!split)
        continue;
      b.admitIdentity(loop, split->kind);
      Operand identity = b.constant(split->identity, module::stemOf(argument.name, "identity"));
      for (module::ValueMap &map : llvm::drop_begin(maps))
        map[&argument] = identity;
    }

    // The copies of the last statements follow one another, so each can take what the one before it
    // yields.
    StatementCopier last = jamAllButLast(loop.entry(), statements);
    MutableArrayRef<Operand> yielded = yieldedBy(loop.entry());
    Operands values(yielded);
    for (int64_t copy = 1; copy < std::ssize(maps); ++copy) {
      for (auto [argument, split, value] : llvm::zip(view.carried(), splits, values))
        if (!split)
          maps[copy][&argument] = value;
      last.copy(copy, maps[copy]);
      for (auto [argument, split, value, own] :
           llvm::zip(view.carried(), splits, values, yielded)) {
        Operand share = b.lookup(maps[copy], own);
        value = split ? b.arith(combinerOf(split->kind), {value, share}) : share;
        if (split)
          module::suggestName(b.context(), b.last()->results[0],
                              module::stemOf(argument.name, "next"));
      }
    }
    for (auto [operand, value] : llvm::zip(yielded, values))
      module::rebind(operand, value);
    last.finish();
  }

private:
  /// Copies all that comes before the end of the last jammed loop. Returns what follows that, with
  /// the builder at the place for its copies.
  StatementCopier jamAllButLast(module::Block &block, ArrayRef<Op *> statements) {
    std::vector<Op *> run;
    std::vector<Op *> shared;
    for (Op *op : statements) {
      if (layout.jammed.contains(op)) {
        b.insertBefore(*op);
        copyAll(StatementCopier(b, std::exchange(run, {}), std::exchange(shared, {})));
        if (auto found = layout.sloped.find(op); found != layout.sloped.end())
          peel(found->second);
        jam(*op);
      } else {
        (layout.shared.contains(op) ? shared : run).push_back(op);
      }
    }
    Op *yield = block.terminator();
    yield ? b.insertBefore(*yield) : b.insertAtEnd(block);
    return {b, run, shared};
  }

  void copyAll(StatementCopier statements) {
    for (int64_t copy = 1; copy < std::ssize(maps); ++copy)
      statements.copy(copy, maps[copy]);
    statements.finish();
  }

  /// The bounds that an inner loop has in one copy.
  Extent extentIn(const LoopView &inner, int64_t copy) {
    const Value &variable = loop.regions[0].arguments[0];
    Extent extent = b.inputs.extentOf(inner);
    MapInputs moved = b.inputs;
    moved.replace(variable, b.inputs.dimension(variable) + (copy * dialects::ForOp{loop}.step()));
    return copy == 0 ? extent : moved.extentOf(inner);
  }

  /// Leaves a loop with the iterations that all copies have, and gives each copy loops for its
  /// others.
  void peel(const SlopedLoop &inner) {
    auto count = static_cast<int64_t>(maps.size());
    std::vector<Extent> own;
    own.reserve(count);
    for (int64_t copy = 0; copy < count; ++copy)
      own.push_back(extentIn(inner.view, copy));
    int64_t latestStart = inner.lower && inner.lower->rises ? count - 1 : 0;
    int64_t earliestEnd = inner.upper && !inner.upper->rises ? count - 1 : 0;
    Extent common{own[latestStart].lower, own[earliestEnd].upper};
    auto addLoop = [&](int64_t copy, const Extent &extent) {
      module::ValueMap map = maps[copy];
      Op &made = b.clone(inner.view.op, map);
      made.before = made.after = made.inherited = {};
      b.setBounds(made, extent);
    };
    b.insertBefore(inner.view.op);
    for (int64_t copy = 0; inner.lower && copy < count; ++copy) {
      Extent head = own[copy];
      head.upper.insert(head.upper.begin(), common.lower[inner.lower->entry]);
      if (copy != latestStart)
        addLoop(copy, head);
    }
    b.insertAfter(inner.view.op);
    for (int64_t copy = 0; inner.upper && copy < count; ++copy) {
      Extent tail{common.lower, own[copy].upper};
      tail.lower.insert(tail.lower.begin(), common.upper[inner.upper->entry]);
      if (copy != earliestEnd)
        addLoop(copy, tail);
    }
    b.setBounds(inner.view.op, common);
  }

  /// The loop carries its values once for each copy.
  void jam(Op &inner) {
    size_t count = inner.results.size();
    if (count > 0) {
      dialects::Loop header = *dialects::asLoop(inner);
      b.module.setOperands(inner, withCopies(inner.operands, count));
      inner.regions[0].arguments = withCopies(inner.regions[0].arguments, count);
      inner.results = withCopies(inner.results, count);
      b.setForBounds(inner, header.lower, header.upper, header.steps[0]);
    }
    copyAll(jamAllButLast(inner.entry(), statementsOf(inner.entry())));
    if (count > 0) {
      Op &yield = *inner.entry().terminator();
      b.module.setOperands(yield, withCopies(yield.operands, count));
    }
  }

  /// Appends to a list, for each further copy, what stands there for the last `count` entries.
  Operands withCopies(MutableArrayRef<Operand> uses, size_t count) const {
    Operands all(uses);
    for (const module::ValueMap &map : llvm::drop_begin(maps))
      for (const Operand &use : uses.take_back(count))
        all.push_back(b.lookup(map, use));
    return all;
  }

  MutableArrayRef<Value> withCopies(MutableArrayRef<Value> values, size_t count) {
    SmallVector<Value> list(values);
    for (size_t copy = 1; copy < maps.size(); ++copy)
      llvm::append_range(list, values.take_back(count));
    MutableArrayRef<Value> all = copyInto<Value>(b.module.arena, list);
    for (auto [old, made] : llvm::zip(values, all))
      b.module.replaceAllUses(old, module::useOf(made));
    ArrayRef<Value> first = all.take_front(values.size()).take_back(count);
    for (int64_t copy = 1; copy < std::ssize(maps); ++copy) {
      MutableArrayRef<Value> own = all.slice(values.size() + ((copy - 1) * count), count);
      nameCopy(b, own, copy);
      for (auto [original, made] : llvm::zip(first, own))
        maps[copy][&original] = module::useOf(made);
    }
    return all;
  }

  LoopBuilder &b;
  Op &loop;
  const JamLayout &layout;
  ArrayRef<std::optional<SplitReduction>> splits;
  /// What stands for each value in each copy. The first copy is the body that is there.
  std::vector<module::ValueMap> maps;
};

/// Whether a value of `iter_args` is used before the end of the last jammed loop.
bool isNeededEarly(const LoopView &loop, const JamLayout &layout, size_t position) {
  Index end = loop.index;
  for (auto [index, op] : llvm::zip(loop.nest.childrenOf(loop.index), loop.op.entry().ops))
    if (layout.jammed.contains(&op))
      end = loop.nest.statements[index].end;
  const Value *own = &loop.statement.op->regions[0].arguments[position + 1];
  for (Index index = loop.index + 1; index < end; ++index)
    for (const polyhedral::Statement::Use &use : loop.nest.statements[index].uses)
      if (use.value == own)
        return true;
  return false;
}

Plan planJam(const LoopView &loop, JamLayout layout, int64_t copies, bool reassociates) {
  SmallVector<std::optional<SplitReduction>> splits(loop.carried.size());
  for (auto [i, value] : llvm::enumerate(loop.carried)) {
    if (!isNeededEarly(loop, layout, i))
      continue;
    if (std::string refusal = whyValueHoldsOrder(loop, i, reassociates); !refusal.empty())
      return {refusal};
    dialects::ReductionKind kind = reductionOf(loop.nest, loop.index, i)->kind;
    splits[i] = {kind, identityOf(loop.module.context, kind, value.type)};
    if (!splits[i]->identity)
      return {
          say("the reduction of ", value.name, " cannot be split, as its type is ", value.type)};
  }
  layout.schedule.reassociates = reassociates;
  if (std::string refusal = whyRefused(loop.solver, layout.schedule); !refusal.empty())
    return {refusal};
  Plan plan = planRounds(loop, copies, [=, &op = loop.op](LoopBuilder &b) {
    Jammer(b, op, layout, splits, copies).run();
  });
  // Each sloped loop is also copied whole, before it and after it.
  for (const SlopedLoop &each : llvm::make_second_range(layout.sloped))
    plan.growth += plan.refusal.empty() ? 2 * copies * each.view.bodySize() : 0;
  return plan;
}

} // namespace

Plan unrollAndJam(const LoopView &loop, int64_t factor, bool reassociates) {
  if (factor == 1)
    return Plan::needless("the factor is 1");
  if (loop.isParallel())
    return {"it is an affine.parallel; make it sequential first"};
  std::optional<polyhedral::Interval> trips = tripsOf(loop.solver, loop.index, loop.id());
  int64_t copies = std::min(factor, trips ? trips->most.value_or(factor) : factor);
  if (copies < 2)
    return {copies < 1 ? "it never runs" : "it has at most 1 iteration"};
  JamLayout layout(loop, copies, /*takesSlopes=*/true);
  if (layout.jammed.empty() && layout.firstCopied)
    return {say("the copies cannot share the loop of ", layout.firstCopied,
                ": its bounds differ between them in a way that cannot be peeled, or it is a "
                "parallel reduction")};
  if (layout.jammed.empty())
    return unroll(loop, factor);

  polyhedral::Premise before = loop.solver.premise;
  Plan plan = planJam(loop, layout, copies, reassociates);
  // The other loops may be jammed even if the sloped ones may not.
  if (!plan.refusal.empty() && !layout.sloped.empty()) {
    loop.solver.premise = before;
    if (JamLayout plain(loop, copies, /*takesSlopes=*/false); !plain.jammed.empty())
      plan = planJam(loop, plain, copies, reassociates);
  }
  if (copies < factor)
    plan.remark =
        say("this loop has at most ", copies, " iterations, so it is unrolled and jammed by ",
            copies, " and not by ", factor);
  return plan;
}

} // namespace alsp::transforms
