#include "transforms/memory/Accumulators.h"

#include "affine/Simplify.h"
#include "polyhedral/memory/Certainty.h"

#include "llvm/ADT/MapVector.h"

namespace alsp::transforms {

using namespace ir;
using dialects::ForOp;
using dialects::IfOp;
using dialects::isOp;
using polyhedral::kNone;

namespace {

bool isWithin(const Op &op, const module::Block *block) {
  for (const Op *each = &op; each; each = each->parent())
    if (each->block == block)
      return true;
  return false;
}

/// Whether some load may see a value from before its own iteration, and some store follows.
bool passesValueOn(const Accumulator &accumulator) {
  const module::Block *covered = nullptr;
  bool isExposed = false;
  for (const MemoryUse *use : accumulator) {
    if (covered && isWithin(*use->op, covered))
      continue;
    isExposed |= use->reads;
    covered = use->writes ? use->op->block : nullptr;
  }
  return isExposed && llvm::any_of(accumulator, std::mem_fn(&MemoryUse::writes));
}

void forEachAddressOperand(const MemoryUse &use, llvm::function_ref<void(const Operand &)> visit) {
  const Operand *value = use.writes ? &use.stored() : nullptr;
  for (const Operand &operand : use.op->operands)
    if (&operand != value)
      visit(operand);
}

bool hasElse(const Op &op) {
  return isOp<IfOp>(op) && !op.bodies[1]->blocks.empty() &&
         llvm::any_of(op.entry(1).ops,
                      [&](const Op &each) { return &each != op.entry(1).terminator(); });
}

} // namespace

AccumulatorPlan::AccumulatorPlan(MemoryModel &model, Op &loop)
    : contents(model, loop), model(model), loop(loop) {
  for (const Op *op : contents.ops) {
    if (!op->regions.empty() || op->results.empty() || !model.usesOf(*op).empty())
      continue;
    Mobility mobility = model.mobilityOf(*op);
    // What may trap leaves the loop only if each iteration gets to it.
    if (mobility == Mobility::MayTrap && (op->parent() != &loop || contents.barrier))
      continue;
    for (const Operand &operand : op->operands)
      if (const Op *definer = contents.definerOf(operand))
        mobility = std::max(mobility, invariants.lookup_or(definer, Mobility::Fixed));
    if (mobility != Mobility::Fixed && isTransparent(*op->parent()) &&
        controlOf(*op->parent()) != Control::Masked)
      invariants[op] = mobility;
  }
}

Mobility AccumulatorPlan::mobilityOfAddress(const MemoryUse &use) const {
  Mobility mobility = Mobility::Free;
  forEachAddressOperand(use, [&](const Operand &operand) {
    if (const Op *definer = contents.definerOf(operand))
      mobility = std::max(mobility, invariants.lookup_or(definer, Mobility::Fixed));
  });
  return mobility;
}

MemoryUse *AccumulatorPlan::movableOf(const Accumulator &accumulator, bool isStore) const {
  const auto *found = llvm::find_if(accumulator, [&](const MemoryUse *use) {
    return use->writes == isStore && mobilityOfAddress(*use) != Mobility::Fixed;
  });
  return found == accumulator.end() ? nullptr : *found;
}

std::vector<Accumulator> AccumulatorPlan::candidates() const {
  llvm::MapVector<Index, Accumulator> locations;
  for (MemoryUse *use : contents.uses)
    if (use->isPlain())
      locations[use->location].push_back(use);
  std::vector<Accumulator> found;
  for (auto &[location, accumulator] : locations)
    if (passesValueOn(accumulator) && movableOf(accumulator, /*isStore=*/false) &&
        movableOf(accumulator, /*isStore=*/true))
      found.push_back(std::move(accumulator));
  return found;
}

void AccumulatorPlan::findConditions() {
  for (Op *op = &loop; op;) {
    conditions.push_back(op);
    if (!op->results.empty())
      return;
    SmallVector<Op *, 2> active;
    for (Op &inner : op->entry().ops) {
      bool isActive = false;
      walkFrom(inner, [&](const Op &each) {
        isActive |= model.isBarrier(each) ||
                    llvm::any_of(model.usesOf(each), std::mem_fn(&MemoryUse::writes));
      });
      if (isActive)
        active.push_back(&inner);
    }
    op = active.size() == 1 ? active[0] : nullptr;
    if (!op || !op->results.empty() ||
        llvm::any_of(op->operands, [&](const Operand &each) { return contents.definerOf(each); }))
      return;
    // An `affine.if` that the guard tests gives way to its statements, so none may follow it.
    auto next = std::next(op->getIterator());
    bool isLast = next == op->block->ops.end() || &*next == op->block->terminator();
    if (model.mobilityOf(*op) != Mobility::Free ||
        (isOp<IfOp>(*op) ? hasElse(*op) || !isLast : !isOp<ForOp>(*op) || !model.isKnownLoop(*op)))
      return;
  }
}

/// How many of the conditions must hold for the store to be sure to run.
std::optional<size_t> AccumulatorPlan::conditionsNeededBy(const MemoryUse &store) {
  auto [known, isNew] = needs.try_emplace(store.op->block);
  if (!isNew)
    return known->second;
  Index outer = model.nest.statements[model.statementOf(loop)].place;
  Index inner = model.nest.placeOf(*store.access);
  if (surelyRuns(model.solver, inner, outer, outer))
    return known->second = 0;
  if (conditions.empty())
    findConditions();
  for (auto [i, op] : llvm::enumerate(conditions)) {
    Index statement = model.statementOf(*op);
    if (isOp<ForOp>(*op) && !surelyIterates(model.solver, statement)) {
      LoopView view = model.viewOf(*op);
      if (MapInputs inputs(view); !safeExtentOf(inputs, view, 0, 0, false).refusal.empty())
        break;
    }
    if (store.op->block == &op->entry() ||
        (statement != kNone &&
         surelyRuns(model.solver, inner, outer, model.nest.statements[statement].bodies[0])))
      return known->second = i + 1;
  }
  return std::nullopt;
}

std::string AccumulatorPlan::add(const Accumulator &accumulator, bool isWritten) {
  CarriedElement added{accumulator, movableOf(accumulator, /*isStore=*/false),
                       movableOf(accumulator, /*isStore=*/true)};
  if (!added.load || !added.store)
    return "its address cannot be computed before the loop";
  std::optional<size_t> needed;
  for (const MemoryUse *use : accumulator) {
    if (use->usesPadding)
      return "the lanes that its load pads are used";
    for (const Op *outer = use->op->parent(); outer != &loop; outer = outer->parent())
      if (use->writes ? !isOp<ForOp, IfOp>(*outer) : !isTransparent(*outer))
        return say("no value can be carried through the ", outer->name, " around its ",
                   use->writes ? "store" : "load");
  }
  bool addressMayTrap = std::max(mobilityOfAddress(*added.load), mobilityOfAddress(*added.store)) ==
                        Mobility::MayTrap;
  // A barrier may end the program before it gets to the store.
  if (isWritten && !addressMayTrap)
    needed = 0;
  for (const MemoryUse *use : accumulator)
    if (std::optional<size_t> own = use->writes && needed != 0 && !contents.barrier
                                        ? conditionsNeededBy(*use)
                                        : std::nullopt)
      needed = std::min(*own, needed.value_or(*own));
  if (!needed)
    return "its store may not run, and then it may be unsafe to touch";
  tested = std::max(tested, *needed);
  carried.push_back(std::move(added));
  return {};
}

void AccumulatorPlan::moveAddresses(Mover &mover) {
  llvm::DenseSet<const Op *> wanted;
  auto want = [&](const Operand &operand) { wanted.insert(contents.definerOf(operand)); };
  for (const CarriedElement &each : carried)
    for (const MemoryUse *use : {each.load, each.store})
      forEachAddressOperand(*use, want);
  for (const Op *op : llvm::reverse(contents.ops))
    if (wanted.contains(op))
      llvm::for_each(op->operands, want);
  for (Op *op : contents.ops)
    if (wanted.contains(op))
      mover.moveBefore(loop, *op);
}

/// Creates the `affine.if` for the loop, which is still empty. Returns null if none is needed.
Op *AccumulatorPlan::guard(LoopBuilder &b) {
  Exprs nonNegative;
  Exprs zero;
  auto require = [&](Exprs &list, Expr expr) {
    if (!llvm::is_contained(list, expr) && !(expr.constant() == 0))
      list.push_back(expr);
  };
  for (Op *op : ArrayRef(conditions).take_front(tested)) {
    if (std::optional<IfOp> condition = dialects::dynCast<IfOp>(*op)) {
      affine::IntegerSet set = condition->set();
      size_t dimCount = set.constraints.dimCount();
      Exprs inputs;
      for (auto [i, operand] : llvm::enumerate(op->operands))
        inputs.push_back(b.inputs.input(operand, i >= dimCount));
      for (auto [expr, isEquality] : llvm::zip(set.constraints.results(), set.isEquality))
        require(isEquality ? zero : nonNegative,
                substitute(expr, inputs, ArrayRef(inputs).drop_front(dimCount)));
      for (Op &inner : llvm::make_early_inc_range(op->entry().ops))
        if (&inner != op->entry().terminator())
          op->block->insert(op->getIterator(), inner);
      erase(*op);
    } else if (!surelyIterates(model.solver, model.statementOf(*op))) {
      LoopView view = model.viewOf(*op);
      SafeExtent safe = safeExtentOf(b.inputs, view, 0, /*slack=*/0, /*joinsStarts=*/false);
      b.computeClamps(loop, view.name(), safe.clamps);
      for (Expr start : safe.extent.lower)
        for (Expr end : safe.extent.upper)
          if (Expr spare = affine::shorten(end - start + -1); !(spare.constant() >= 0))
            require(nonNegative, spare);
    }
  }
  if (nonNegative.empty() && zero.empty())
    return nullptr;
  return &b.createIf(nonNegative, zero, b.takeResults(loop), /*needsElse=*/false);
}

void AccumulatorPlan::apply(LoopBuilder &b, Mover &mover) {
  // The addresses are named by where the loop stands in the text, so they leave it first.
  Op *previous = loop.previous();
  moveAddresses(mover);
  SmallVector<Op *> addresses;
  for (Op *op = loop.previous(); op != previous; op = op->previous())
    addresses.push_back(op);

  b.insertBefore(loop);
  Operands inits(ForOp{loop}.inits());
  if (Op *condition = guard(b)) {
    b.insertAtStart(condition->entry());
    for (Op *op : llvm::reverse(addresses))
      b.insert(*op);
    b.insert(loop);
    threadValues(b, model, loop, contents, carried);
    b.yield(condition->entry(), module::usesOf(loop.results.take_front(inits.size())));
    if (!inits.empty())
      b.yield(condition->entry(1), inits);
  } else {
    threadValues(b, model, loop, contents, carried);
  }
}

} // namespace alsp::transforms
