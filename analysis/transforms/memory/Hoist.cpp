// Loop-invariant code motion. Inner loops come first, so an operation leaves one loop at a time.
//
// Before: affine.for %j = 0 to 8 {
//           %a = affine.load %A[%i] : memref<8xf32>
//           affine.store %a, %B[%i, %j] : memref<8x8xf32>
//         }
// After:  %a = affine.load %A[%i] : memref<8xf32>
//         affine.for %j = 0 to 8 {
//           affine.store %a, %B[%i, %j] : memref<8x8xf32>
//         }

#include "polyhedral/memory/Certainty.h"
#include "transforms/memory/LoopContents.h"
#include "transforms/memory/Mover.h"
#include "transforms/memory/Report.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// An operation with all that is within it, which moves as one.
struct Candidate {
  llvm::SmallPtrSet<const Op *, 4> ops;
  SmallVector<const MemoryUse *, 1> uses;
  Mobility mobility = Mobility::Free;
  bool isInvariant = true;
  /// The first barrier.
  const Op *barrier = nullptr;
};

class LoopHoister {
public:
  LoopHoister(MemoryModel &model, Mover &mover, MemoryReport &report, Op &loop)
      : model(model), mover(mover), report(report), loop(loop), contents(model, loop) {}

  void run() {
    hoistFrom(loop.entry(), /*isConditional=*/false);
    auto isTerminator = [&](const Op &op) { return &op == loop.entry().terminator(); };
    if (hasMoved && loop.results.empty() && llvm::all_of(loop.entry().ops, isTerminator))
      erase(loop);
    report.hasChanged |= hasMoved;
  }

private:
  void hoistFrom(module::Block &block, bool isConditional) {
    for (Op &op : llvm::make_early_inc_range(block.ops)) {
      if (&op == block.terminator())
        break;
      Candidate candidate = candidateOf(op);
      if (candidate.isInvariant && (candidate.mobility == Mobility::Free ||
                                    (candidate.mobility == Mobility::MayTrap && !isConditional &&
                                     mayRunEarlier(op, candidate)))) {
        mover.moveBefore(loop, op);
        for (const Value &result : op.results)
          contents.definers.erase(&result);
        hasMoved = true;
      } else if (dialects::isOp<dialects::IfOp>(op)) {
        for (module::Body *branch : op.bodies)
          for (module::Block *each : branch->blocks)
            hoistFrom(*each, /*isConditional=*/true);
      }
      earlierBarrier = earlierBarrier ? earlierBarrier : candidate.barrier;
    }
  }

  Candidate candidateOf(Op &root) const {
    Candidate candidate;
    walkFrom(root, [&](Op &op) {
      candidate.ops.insert(&op);
      llvm::append_range(candidate.uses, model.usesOf(op));
      // A loop that was never meant to run may have any number of iterations.
      candidate.mobility = std::max({candidate.mobility, model.mobilityOf(op),
                                     loopPartsOf(op) ? Mobility::MayTrap : Mobility::Free});
      if (!candidate.barrier && model.isBarrier(op))
        candidate.barrier = &op;
      for (const Operand &operand : op.operands)
        if (const Op *definer = contents.definerOf(operand))
          candidate.isInvariant &= candidate.ops.contains(definer);
    });
    return candidate;
  }

  /// Decides on an invariant operation that may trap, or that touches memory.
  bool mayRunEarlier(const Op &op, const Candidate &candidate) {
    auto refuse = [&](llvm::function_ref<std::string()> reason) {
      if (!report.refusals.contains(&loop))
        report.refusals[&loop] = say(describe(op, candidate), " stays in this loop: ", reason());
      return false;
    };
    if (!isIdempotent(candidate))
      return false;
    polyhedral::Premise premise;
    for (const MemoryUse *use : candidate.uses) {
      // Its own writes cannot harm each other, but they may change what it reads.
      LoopContents::Obstacle obstacle =
          contents.obstacleTo(*use, use->writes, [&](const MemoryUse &other) {
            return use->writes && candidate.ops.contains(other.op);
          });
      if (obstacle.barrier || obstacle.conflict.other)
        return refuse([&] { return obstacle.explain(model, *use); });
      premise.merge(obstacle.conflict.premise);
    }
    StringRef risk = !candidate.uses.empty() ? "fault"
                     : op.regions.empty()    ? "trap"
                                             : "trap or take long";
    if (earlierBarrier)
      return refuse([&] {
        return say("it may ", risk, ", and the ", abbreviate(earlierBarrier->name.text(), 60),
                   " before it may stop the program");
      });
    if (!surelyRuns)
      surelyRuns = surelyIterates(model.solver, model.statementOf(loop));
    if (!*surelyRuns)
      return refuse([&] { return say("it may ", risk, ", and the loop may not run"); });
    if (!premise.empty())
      report.withhold(loop, premise);
    return premise.empty();
  }

  /// Whether running it once does as much as running it in each iteration, if nothing else touches
  /// its elements.
  bool isIdempotent(const Candidate &candidate) const {
    llvm::SmallDenseSet<Index> written;
    for (const MemoryUse *use : candidate.uses)
      if (use->writes)
        written.insert(use->access->buffer);
    return written.empty() || (isSequentialAffineLoop(loop) &&
                               llvm::none_of(candidate.uses, [&](const MemoryUse *use) {
                                 return use->reads && written.contains(use->access->buffer);
                               }));
  }

  static std::string describe(const Op &op, const Candidate &candidate) {
    if (!elementAccessOf(op) || candidate.uses.empty())
      return say("the invariant ", op.name);
    const MemoryUse &use = *candidate.uses[0];
    return say(use.writes ? "the store to " : "the load of ", spell(*use.access));
  }

  MemoryModel &model;
  Mover &mover;
  MemoryReport &report;
  Op &loop;
  LoopContents contents;
  const Op *earlierBarrier = nullptr;
  std::optional<bool> surelyRuns;
  bool hasMoved = false;
};

} // namespace

MemoryReport hoistWithin(MemoryModel &model, Op &root) {
  std::vector<Op *> loops;
  walkFrom(root, [&](Op &op) {
    if (model.isKnownLoop(op))
      loops.push_back(&op);
  });
  MemoryReport report;
  Mover mover(model);
  for (Op *loop : llvm::reverse(loops))
    LoopHoister(model, mover, report, *loop).run();
  return report;
}

} // namespace alsp::transforms
