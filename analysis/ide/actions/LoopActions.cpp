// Decides which transforms of `LoopMenu.h` may be made on a loop, and offers a remedy for each one
// that is refused, if there is one.

#include "ide/actions/ActionContext.h"
#include "ide/actions/LoopMenu.h"
#include "module/Import.h"
#include "polyhedral/model/Extract.h"
#include "transforms/Pipeline.h"
#include "transforms/loops/Remedy.h"

namespace alsp::ide {

using namespace transforms;
using ir::say;

namespace {

LoopTransform transformOf(const LoopAction &action, bool reassociates) {
  return [transform = action.transform, reassociates](const LoopView &loop) {
    return transform(loop, reassociates);
  };
}

/// Turns "Tile by 32" into "Skew, then tile by 32".
void putStepFirst(Refactoring &offered, StringRef step, const LoopAction &action) {
  auto afterStep = [&](StringRef title) {
    return say(step, ", then ", title.take_front().lower(), title.drop_front());
  };
  offered.title = afterStep(action.brief.empty() ? action.title : action.brief);
  if (offered.question)
    offered.question->title = afterStep(offered.question->title);
}

class LoopOffers {
public:
  LoopOffers(const LoopView &loop, RefactoringVisitor visit)
      : loop(loop), visit(visit), remedies(loop),
        cost(costOfNaming(loop.module.snapshot, loop.statement.range())) {}

  void offer(StringRef name, const LoopAction &action) {
    Refactoring offered{.title = action.title,
                        .refusal = action.refusal,
                        .name = name.str(),
                        .question = action.question};
    if (!action.transform)
      return visit(offered);
    LoopTransform exact = transformOf(action, /*reassociates=*/false);
    Refactoring remedy = offered;
    bool isSettled = action.refusal.empty() && decide(offered, exact, action.brief);
    visit(offered);
    if (isSettled)
      return;

    remedy.refusal.clear();
    remedy.isRemedy = true;
    if (std::optional<Remedy> found = remedies.find(exact)) {
      putStepFirst(remedy, found->step, action);
      if (!found->premise.empty())
        remedy.title = withMarks(remedy.title, found->premise.names());
      remedy.build = std::move(found->build);
      remedy.cost = cost;
      visit(remedy);
    } else if (!action.reassociation.empty() && action.refusal.empty()) {
      putStepFirst(remedy, action.reassociation, action);
      if (decide(remedy, transformOf(action, /*reassociates=*/true), "") && remedy.build)
        visit(remedy);
    }
  }

private:
  /// Gives the refactoring a refusal or a way to build it. Returns whether no more can be asked.
  bool decide(Refactoring &offered, const LoopTransform &transform,
              const std::string &brief) const {
    // What one transform spends of a solver's budget must not change the verdict on the next.
    polyhedral::Solver solver(loop.nest);
    bool isSettled = false;
    Verdict verdict = judge(LoopView(loop.module, solver, loop.index), [&](const LoopView &view) {
      Plan plan = transform(view);
      isSettled = plan.isNeedless || (plan.refusal.empty() && plan.remark.empty());
      offered.remark = plan.remark;
      return plan;
    });
    offered.refusal = std::move(verdict.refusal);
    if (!offered.refusal.empty())
      return isSettled;
    if (!verdict.marked.empty())
      offered.title = withMarks(brief.empty() ? offered.title : brief, verdict.marked);
    offered.build = [this, transform] {
      return refactorLoop(loop.module.snapshot, loop.nest, loop.index, transform);
    };
    offered.cost = cost;
    return isSettled;
  }

  const LoopView &loop;
  RefactoringVisitor visit;
  RemedyFinder remedies;
  Refactoring::Cost cost;
};

} // namespace

void offerLoopActions(const ActionContext &context, const Site &site) {
  const document::Snapshot &snapshot = context.snapshot;
  auto refuseAll = [&](std::string reason) {
    context.offer({.title = "Transform this loop",
                   .refusal = std::move(reason),
                   .name = context.request ? context.request->name : ""});
  };
  Offset inName = site.nameRange().begin + 1;
  std::optional<polyhedral::Nest> nest = polyhedral::nestAt(snapshot, inName);
  if (!nest)
    return;
  Index index = nest->statementAt(inName);
  if (std::vector<ir::Diagnostic> errors = errorsIn(snapshot, nest->statements[0].range());
      !errors.empty())
    return refuseAll(say("its nest has an error on ", summarize(snapshot.text(), errors)));
  if (std::string reason = whyNoView(nest->statements[index]); !reason.empty())
    return refuseAll(reason);
  module::Module module(snapshot);
  import(module, nest->statements[index].range(), module::Surroundings::Skip);
  if (!module.errors.empty())
    return refuseAll(summarize(snapshot.text(), module.errors));
  polyhedral::Solver solver(*nest);
  LoopView loop(module, solver, index);
  if (loop.loop.variables.empty())
    return refuseAll("it has no induction variable");

  LoopChoice choice{loop, tripsOf(solver, index, loop.id()).value_or(polyhedral::Interval()),
                    context.request ? context.request->input : std::nullopt};
  LoopOffers offers(loop, context.offer);
  constexpr size_t kMostPairedAccesses = 64;
  bool mayPair = context.request || nest->accessesIn(index).size() <= kMostPairedAccesses;
  for (const LoopMenuEntry &entry : loopMenu())
    if (context.wants(entry.name) && (entry.isForParallel || !loop.isParallel()) &&
        (mayPair || !entry.pairsAllAccesses))
      offers.offer(entry.name, entry.make(choice));
}

} // namespace alsp::ide
