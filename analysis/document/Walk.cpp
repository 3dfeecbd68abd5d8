#include "document/Walk.h"

#include "document/Cancellation.h"
#include "document/Prefetch.h"
#include "document/Snapshot.h"

namespace alsp::document {

using namespace ir;

namespace {

class Inspector final : public Visitor {
public:
  explicit Inspector(llvm::function_ref<void(const Visit &)> use) : use(use) {}
  void enter(const Visit &visit) override { use(visit); }

private:
  llvm::function_ref<void(const Visit &)> use;
};

class Walker final : public Resolver {
public:
  Walker(const text::Text &text, Context &context, Range range, Visitor &visitor)
      : Resolver(text, context), range(range), visitor(visitor) {}

  LocalDiagnostic &report(Code, LocalRange, std::string) override { return ignored; }

  void walkSplit(Frame frame) {
    scope.push(frame);
    ArrayRef<CheckedSlot> slots = frame.split->slots;
    auto rangeOf = [&](const CheckedSlot &slot) { return slot.range().shifted(frame.ownerShift); };
    for (const CheckedSlot *slot = llvm::partition_point(
             slots, [&](const CheckedSlot &each) { return rangeOf(each).end < range.begin; });
         slot != slots.end() && rangeOf(*slot).begin <= range.end; ++slot) {
      if (!visitor.wants(rangeOf(*slot)))
        continue;
      std::vector<ValueFacts> facts = slot->checked->facts;
      scope.enterSlot(slot - slots.begin(), facts.data());
      pollCancellation();
      if (!visitor.enterPiece(*slot, scope))
        continue;
      if (range.contains(rangeOf(*slot)))
        prefetch(*slot->piece);
      walkRun(facts.data(), slot->checked->regions);
      visitor.leavePiece();
    }
    scope.pop();
  }

private:
  using SplitRegions = ArrayRef<std::shared_ptr<const CheckedRegion>>;

  void describeStatement(uint32_t index, ValueFacts *results) {
    const Operation &op = enterStatement(index);
    bool isSound = true;
    for (size_t operand = 0; operand < op.operands.size(); ++operand)
      isSound &= !isMistyped(operand);
    describeResults(results, isSound);
  }

  void walkRun(ValueFacts *facts, SplitRegions split) {
    RunView run = scope.top().run;
    for (uint32_t i = 0; i < run.statements.size(); ++i) {
      const Operation &op = *run.statements[i];
      Range place = run.locate(op).range();
      if (place.begin > range.end)
        return;
      bool isWanted = place.touches(range) && visitor.wants(place);
      // A piece has kept the facts of its own statements.
      if (isWanted || op.form == Form::Label || (!scope.top().split && !op.results.empty()))
        describeStatement(i, facts);
      if (isWanted) {
        visitor.enter({run.locate(op), bindings, {facts, op.results.size()}, scope});
        for (const Region &region : op.regions)
          walkRegion(op, region, split);
        visitor.leave(op);
      }
      facts += op.results.size();
    }
  }

  void walkRegion(const Operation &op, const Region &region, SplitRegions &split) {
    if (region.isSplit) {
      const CheckedRegion &checked = *split.front();
      split = split.drop_front();
      visitor.enterRegion(region, checked.argumentFacts);
      walkSplit({&op, &region, scope.top().run.shift, &checked, &checked});
    } else {
      inSmallRegion(op, region, [&](ValueFacts *facts) {
        visitor.enterRegion(region, scope.top().head->argumentFacts);
        walkRun(facts, {});
      });
    }
    visitor.leaveRegion();
  }

  Range range;
  Visitor &visitor;
  LocalDiagnostic ignored;
};

} // namespace

void walk(const text::Text &text, Context &context, const CheckedRegion &file, Range range,
          Visitor &visitor) {
  Walker(text, context, range, visitor).walkSplit({.head = &file, .split = &file});
}

void inspect(const Snapshot &snapshot, const LocatedOp &statement,
             llvm::function_ref<void(const Visit &)> use) {
  inspectAll(snapshot, Range::at(statement.range().begin), [&](const Visit &visit) {
    if (visit.op == statement.op)
      use(visit);
  });
}

void inspectAll(const Snapshot &snapshot, Range window,
                llvm::function_ref<void(const Visit &)> use) {
  Inspector inspector(use);
  snapshot.walk(window, inspector);
}

} // namespace alsp::document
