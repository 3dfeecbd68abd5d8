// Scalar replacement. One walk in the order of the text knows which value each location holds. At a
// loop it first carries the accumulators in `iter_args`, so each leaves as many loops as it can.
//
// Before: affine.store %zero, %sum[] : memref<f32>
//         affine.for %i = 0 to 8 {
//           %s = affine.load %sum[] : memref<f32>
//           %t = arith.addf %s, %x : f32
//           affine.store %t, %sum[] : memref<f32>
//         }
// After:  %s_final = affine.for %i = 0 to 8 iter_args(%s = %zero) -> (f32) {
//           %t = arith.addf %s, %x : f32
//           affine.yield %t : f32
//         }
//         affine.store %s_final, %sum[] : memref<f32>

#include "transforms/memory/Accumulators.h"
#include "transforms/memory/DeadCode.h"
#include "transforms/memory/KnownElements.h"

namespace alsp::transforms {

using namespace ir;

namespace {

class ScalarReplacer {
public:
  ScalarReplacer(MemoryModel &model, MemoryReport &report)
      : model(model), module(model.module), report(report), mover(model) {}

  void run(Op &root) {
    KnownElements known(model);
    visit(*root.block, root.getIterator(), std::next(root.getIterator()), known);
    for (const auto &[use, refusal] : refusals)
      explain(*use, refusal);
  }

private:
  using Position = module::Block::Position;

  /// Why an accumulator stays in the innermost loop that was asked.
  struct Refusal {
    const Op *loop = nullptr;
    LoopContents::Obstacle obstacle;
    std::string reason;
  };

  static Position after(module::Block &block, Op *op) {
    return op ? std::next(op->getIterator()) : block.ops.begin();
  }

  void visit(module::Block &block, Position next, Position end, KnownElements &known) {
    while (next != end) {
      Op &op = *next++;
      Op *previous = op.previous();
      ArrayRef<MemoryUse *> uses = model.usesOf(op);
      if (!uses.empty() && uses[0]->isPlain())
        uses[0]->writes ? visitStore(*uses[0], known) : visitLoad(*uses[0], known);
      else if (dialects::isOp<dialects::ForOp>(op) && asked.insert(&op).second &&
               carryAccumulators(op, known))
        next = after(block, previous);
      else
        visitOther(op, known);
    }
  }

  Operand valueOf(const MemoryUse &use) const {
    return module.current(use.writes ? use.stored() : module::useOf(use.op->results[0]));
  }

  void visitLoad(const MemoryUse &load, KnownElements &known) {
    const MemoryUse *source = known.find(load.location);
    if (!source) {
      if (const polyhedral::Premise *premise = known.premiseFor(load.location))
        report.withhold(*load.op, *premise);
      // A result without a name cannot be used.
      if (load.op->results[0].name)
        known.add(load);
    } else if (!load.usesPadding || padsAlike(*source, load)) {
      module.replaceAllUses(load.op->results[0], valueOf(*source));
      erase(*load.op);
      report.hasChanged = true;
    }
  }

  bool padsAlike(const MemoryUse &a, const MemoryUse &b) const {
    return a.op->name == b.op->name &&
           std::ranges::equal(a.op->operands, b.op->operands,
                              [&](const Operand &x, const Operand &y) {
                                return module::isSameValue(module.current(x), module.current(y));
                              });
  }

  void visitStore(const MemoryUse &store, KnownElements &known) {
    if (const MemoryUse *source = known.find(store.location);
        source && module::isSameValue(valueOf(*source), valueOf(store))) {
      erase(*store.op);
      report.hasChanged = true;
      return;
    }
    known.forgetBy(*store.op, /*byReads=*/false);
    known.add(store);
  }

  void visitOther(Op &op, KnownElements &known) {
    KnownElements::Entry entry = KnownElements::entryOf(op);
    if (entry != KnownElements::Entry::Once)
      walkFrom(op, [&](const Op &each) { known.forgetBy(each, /*byReads=*/false); });
    bool seesOuter = isTransparent(op) && !model.isBarrier(op) && !isStructured(op);
    for (module::Body *body : op.bodies) {
      for (module::Block *block : body->blocks) {
        KnownElements inner(model, seesOuter ? &known : nullptr, entry);
        visit(*block, block->ops.begin(), block->ops.end(), inner);
      }
    }
  }

  bool carryAccumulators(Op &loop, const KnownElements &known) {
    if (!model.isKnownLoop(loop))
      return false;
    LoopView view = model.viewOf(loop);
    if (model.nest.variable(view.id()).trips.asConstant().value_or(2) < 2)
      return false;
    AccumulatorPlan plan(model, loop);
    for (const Accumulator &accumulator : plan.candidates()) {
      Index location = accumulator[0]->location;
      // It is to be kept in all iterations, whatever stands around its accesses.
      polyhedral::Footprint kept = *accumulator[0];
      kept.place = view.statement.bodies[0];
      Refusal refusal{
          &loop, plan.contents.obstacleTo(kept, /*isWritten=*/true, [&](const MemoryUse &other) {
            return other.location == location;
          })};
      if (!refusal.obstacle) {
        const MemoryUse *earlier = known.find(location, /*inThisThread=*/true);
        refusal.reason = plan.add(accumulator, earlier && earlier->writes);
      }
      refusals[accumulator[0]] = refusal.obstacle || !refusal.reason.empty() ? refusal : Refusal();
    }
    if (plan.empty())
      return false;
    LoopBuilder builder(module, MapInputs(view));
    builder.rewrite(loop, [&] { plan.apply(builder, mover); });
    report.hasChanged = true;
    return true;
  }

  void explain(const MemoryUse &use, const Refusal &refusal) {
    if (!refusal.loop || !use.op->block)
      return;
    if (!refusal.obstacle.conflict.premise.empty())
      report.withhold(*refusal.loop, refusal.obstacle.conflict.premise);
    else if (!report.refusals.contains(refusal.loop))
      report.refusals[refusal.loop] =
          say(spell(*use.access), " stays in memory in this loop: ",
              refusal.obstacle ? refusal.obstacle.explain(model, use) : refusal.reason);
  }

  MemoryModel &model;
  module::Module &module;
  MemoryReport &report;
  Mover mover;
  llvm::DenseSet<const Op *> asked;
  /// They are kept by the first access of each accumulator.
  llvm::MapVector<const MemoryUse *, Refusal> refusals;
};

} // namespace

MemoryReport replaceScalarsWithin(MemoryModel &model, Op &root) {
  MemoryReport report;
  DeadCodeRemover remover(model, root);
  ScalarReplacer(model, report).run(root);
  removeOverwrittenStores(model, root, report);
  report.hasChanged |= remover.run();
  return report;
}

} // namespace alsp::transforms
