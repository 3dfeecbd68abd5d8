// Before: affine.for %i = 0 to 5 { BODY(%i) }
// After:  affine.for %i = 0 to 4 step 2 { BODY(%i) BODY(%i + 1) }
//         affine.for %i = 4 to 5 { BODY(%i) }

#include "module/Names.h"
#include "polyhedral/Iterations.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/Transforms.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;

namespace {

class Unroller {
public:
  Unroller(LoopBuilder &b, Op &loop, Extent extent)
      : b(b), loop(loop), variable(loop.regions[0].arguments[0]),
        carried(dialects::ForOp{loop}.carried()), extent(std::move(extent)) {
    Op *yield = loop.entry().terminator();
    for (Op &op : loop.entry().ops)
      if (&op != yield)
        body.push_back(&op);
    yielded = Operands(yieldedBy(loop.entry()));
    walk(*loop.bodies[0], [&](const Op &op) {
      for (const Operand &operand : op.operands)
        usesVariable |= b.module.current(operand).value == &variable;
      for (const Region &region : op.regions)
        for (const Value &argument : region.arguments)
          innerNames.insert(argument.name);
      if (op.block != &loop.entry())
        for (const Value &result : op.results)
          innerNames.insert(result.name);
    });
  }

  void unrollFully(int64_t trips) {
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

  void unrollBy(int64_t factor, std::optional<int64_t> trips) {
    Extent wide = extent;
    wide.step *= factor;
    if (trips && *trips % factor == 0) {
      repeatBody(factor);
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
      repeatBody(factor);
    } else {
      guardEachRound(factor);
    }
    b.setBounds(loop, wide);
  }

private:
  /// The end of the full rounds is no affine bound, so each round asks whether it is full.
  void guardEachRound(int64_t factor) {
    Expr here = b.inputs.dimension(variable);
    Op &rest = copyLoop({{here}, extent.upper, extent.step});
    rest.results = b.partialResults(loop.results);
    for (Value &argument : rest.regions[0].arguments)
      module::suggestName(b.context(), argument, module::stemOf(argument.name, "left"));
    b.setInits(rest, module::usesOf(carried));
    repeatBody(factor);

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

  /// The body that is there serves as the first copy.
  void repeatBody(int64_t count) {
    Op *yield = loop.entry().terminator();
    yield ? b.insertBefore(*yield) : b.insertAtEnd(loop.entry());
    Operands values = yielded;
    for (int64_t copy = 1; copy < count; ++copy)
      values = copyBody(b.inputs.dimension(variable), copy, values);
    for (auto [operand, value] : llvm::zip(yieldedBy(loop.entry()), values))
      module::rebind(operand, value);
    // A region of a later copy would define these names a second time.
    for (Op *op : body)
      if (llvm::any_of(op->results,
                       [&](const Value &each) { return innerNames.contains(each.name); }))
        rename(*op, 0);
  }

  /// Each copy takes what the one before it yields, and returns what it yields itself.
  Operands copyBody(Expr start, int64_t copy, ArrayRef<Operand> values) {
    module::ValueMap map;
    for (auto [argument, value] : llvm::zip(carried, values))
      map[&argument] = value;
    if (usesVariable)
      map[&variable] = b.compute(start + (b.inputs.constant(copy) * extent.step),
                                 module::stemOf(variable.name, say(copy)));
    for (const Op *op : body)
      rename(b.clone(*op, map), copy);
    return Operands(
        llvm::map_range(yielded, [&](const Operand &each) { return b.lookup(map, each); }));
  }

  void rename(Op &op, int64_t copy) {
    for (Value &result : op.results)
      if (result.name)
        module::suggestName(b.context(), result, module::stemOf(result.name, say(copy)));
  }

  LoopBuilder &b;
  Op &loop;
  const Value &variable;
  ArrayRef<Value> carried;
  Extent extent;
  std::vector<Op *> body;
  Operands yielded;
  /// The names that are defined in the regions of the body's statements.
  llvm::DenseSet<Name> innerNames;
  bool usesVariable = false;
};

} // namespace

Plan unroll(const LoopView &loop, int64_t factor) {
  if (factor == 1)
    return Plan::needless("the factor is 1");
  std::optional<polyhedral::Interval> range = tripsOf(loop.solver, loop.index, loop.id());
  std::optional<int64_t> trips = range && range->isSingle() ? range->least : std::nullopt;
  if (factor == kFully && !trips)
    return {"its trip count is not constant"};
  bool isFull = factor == kFully || (trips && *trips < factor);
  int64_t copies = isFull ? *trips : factor;
  if (copies > kMostCopies)
    return {say("it would take ", copies, " copies of its body, and the limit is ", kMostCopies)};
  std::optional<int64_t> stride = llvm::checkedMul(loop.loop.steps[0], copies);
  if (!stride)
    return {"its step would overflow"};
  MapInputs inputs(loop);
  SafeExtent safe{inputs.leanExtentOf(loop)};
  if (!trips) {
    // Rounding a negative distance down to a power of two cannot overflow.
    bool isExact = safe.extent.lower.size() == 1 && safe.extent.lower[0].constant() == 0 &&
                   safe.extent.step == 1 && llvm::isPowerOf2_64(*stride);
    safe = safeExtentOf(inputs, loop, 0, isExact ? 0 : *stride, /*joinsStarts=*/false);
  }
  bool asksEachRound = !isFull && !(trips && *trips % factor == 0) &&
                       (safe.extent.lower.size() > 1 || (!trips && safe.extent.upper.size() > 1));
  if (safe.refusal.empty() && asksEachRound && !hasHeadroom(loop, 0, *stride))
    safe.refusal = say("the last step of ", loop.name(), " could overflow");
  if (!safe.refusal.empty())
    return {safe.refusal};
  Plan plan{.growth = copies * loop.bodySize()};
  plan.apply = [=](LoopBuilder &b) {
    b.inputs = inputs;
    b.computeClamps(loop.op, loop.name(), safe.clamps);
    Unroller unroller(b, loop.op, safe.extent);
    isFull ? unroller.unrollFully(copies) : unroller.unrollBy(factor, trips);
  };
  if (isFull && factor != kFully)
    plan.remark = say("this loop has only ", counted(copies, "iteration"),
                      ", so it is unrolled fully and not by ", factor);
  return plan;
}

} // namespace alsp::transforms
