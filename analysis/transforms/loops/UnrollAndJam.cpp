// Before: affine.for %i = 0 to 4 { A(%i) affine.for %j = 0 to 8 { B(%i, %j) } }
// After:  affine.for %i = 0 to 4 step 2 {
//           A(%i) A(%i + 1)
//           affine.for %j = 0 to 8 { B(%i, %j) B(%i + 1, %j) }
//         }
//
// An inner loop is jammed if its bounds are the same for all the copies. Any other is copied whole,
// with the statements around it.

#include "module/Names.h"
#include "polyhedral/Reductions.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/Unroll.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;
using polyhedral::Schedule;

namespace {

/// What becomes of each statement in the loop, and when its copies run.
struct JamLayout {
  JamLayout(const LoopView &loop, int64_t factor)
      : schedule{.first = loop.index, .last = loop.index} {
    for (const Value &argument : loop.op.regions[0].arguments)
      varying.insert(&argument);
    read(loop, {Schedule::Term::blocks(
                   LinearForm::of(loop.id()),
                   llvm::checkedMul(loop.loop.steps[0], factor).value_or(INT64_MAX))});
  }

  llvm::DenseSet<const Op *> jammed;
  /// The pure statements that give the same in each copy, and so need none.
  llvm::DenseSet<const Op *> shared;
  /// The variable of the first affine loop that is not jammed.
  Name firstCopied;
  Schedule schedule;

private:
  bool varies(ArrayRef<Operand> uses) const {
    return llvm::any_of(uses, [&](const Operand &use) { return varying.contains(use.value); });
  }

  void read(const LoopView &loop, const Schedule::Time &time) {
    // The statements between two jammed loops have one time, so they keep their order.
    int64_t place = 0;
    size_t jammedBefore = jammed.size();
    size_t partsBefore = schedule.parts.size();
    auto timeAt = [&](int64_t number) {
      Schedule::Time own = time;
      own.push_back({number});
      return own;
    };
    for (auto [index, op] : llvm::zip(loop.nest.childrenOf(loop.index), loop.op.entry().ops)) {
      if (onlyComputes(loop.nest.statements[index]) && !op.results.empty() &&
          !varies(op.operands)) {
        shared.insert(&op);
        continue;
      }
      for (const Value &result : op.results)
        varying.insert(&result);
      if (std::optional<LoopView> inner = jammable(loop, index, op)) {
        jammed.insert(&op);
        for (const Value &argument : inner->carried)
          varying.insert(&argument);
        Schedule::Time own = timeAt(place + 1);
        for (polyhedral::Id id : loop.nest.variablesOf(index))
          own.push_back(termOf(loop.nest, index, id));
        read(*inner, own);
        place += 2;
      } else if (!loop.nest.accessesIn(index).empty() || !loop.nest.obstaclesIn(index).empty()) {
        schedule.parts.push_back({index, timeAt(place)});
      }
    }
    // As one part, an update's load and store are known to stay together.
    if (jammed.size() == jammedBefore) {
      schedule.parts.resize(partsBefore);
      schedule.parts.push_back({loop.index, time});
    }
  }

  std::optional<LoopView> jammable(const LoopView &outer, Index index, const Op &op) {
    if (!dialects::isOp<dialects::ForOp, dialects::ParallelOp>(op) ||
        outer.nest.variablesOf(index).empty())
      return std::nullopt;
    LoopView inner = outer.other(index);
    if (!varies(op.operands.drop_back(inner.inits.size())) &&
        (!inner.isParallel() || op.results.empty()))
      return inner;
    if (!firstCopied)
      firstCopied = inner.name();
    return std::nullopt;
  }

  /// The values that may differ between the copies.
  llvm::DenseSet<const Value *> varying;
};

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
    for (Op *op : statements) {
      if (layout.jammed.contains(op)) {
        b.insertBefore(*op);
        copyAll(StatementCopier(b, std::exchange(run, {})));
        jam(*op);
      } else if (!layout.shared.contains(op)) {
        run.push_back(op);
      }
    }
    Op *yield = block.terminator();
    yield ? b.insertBefore(*yield) : b.insertAtEnd(block);
    return {b, run};
  }

  void copyAll(StatementCopier statements) {
    for (int64_t copy = 1; copy < std::ssize(maps); ++copy)
      statements.copy(copy, maps[copy]);
    statements.finish();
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

} // namespace

Plan unrollAndJam(const LoopView &loop, int64_t factor, bool reassociates) {
  if (factor == 1)
    return Plan::needless("the factor is 1");
  if (loop.isParallel())
    return {"it is an affine.parallel; make it sequential first"};
  std::optional<int64_t> trips = constantTripsOf(loop);
  int64_t copies = std::min(factor, trips.value_or(factor));
  if (copies < 2)
    return {*trips == 0 ? "it never runs" : "it has only 1 iteration"};
  JamLayout layout(loop, copies);
  if (layout.jammed.empty() && layout.firstCopied)
    return {
        say("no loop in it can be jammed: ", layout.firstCopied,
            " has bounds that change from one iteration to the next, or is a parallel reduction")};
  if (layout.jammed.empty())
    return unroll(loop, factor);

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
  Plan plan = planRounds(loop, copies, trips, [=, &op = loop.op](LoopBuilder &b) {
    Jammer(b, op, layout, splits, copies).run();
  });
  if (copies < factor)
    plan.remark =
        say("this loop has only ", copies, " iterations, so it is unrolled and jammed by ", copies,
            " and not by ", factor);
  return plan;
}

} // namespace alsp::transforms
