// Offers the transforms of `LoopMenu.h` on the header of a loop, and its fusion with the next loop.
//
// Before: affine.for$0 %i = 0 to 8 {
// After:  affine.parallel (%i) = (0) to (8) {

#include "ide/actions/ActionContext.h"
#include "transforms/fusion/Fusion.h"

namespace alsp::ide {

namespace {

/// Returns null if the cursor means no loop. A user who asks for a transform may be in the body.
const Site *chosenLoop(const ActionContext &context) {
  SmallVector<const Site *> sites = context.affineSites();
  for (const Site *site : llvm::reverse(sites)) {
    bool isLoop = dialects::asLoop(*site->op).has_value();
    if (!context.request)
      return isLoop && context.offset <= site->regionRange(0).begin + 1 ? site : nullptr;
    if (isLoop)
      return site;
  }
  return nullptr;
}

} // namespace

void actions::transformLoop(const ActionContext &context) {
  const Site *loop = chosenLoop(context);
  if (!loop)
    return;
  offerLoopActions(context, *loop);

  const document::Snapshot &snapshot = context.snapshot;
  Offset start = loop->range().begin;
  if (context.wants("fuse") && transforms::hasNextLoop(snapshot, start))
    offerJudged({.title = "Fuse with the next loop", .name = "fuse"},
                transforms::judgeFusion(snapshot, start), costOfNaming(snapshot, loop->range()),
                context.offer, [&] { return transforms::fuseWithNext(snapshot, start); });
}

} // namespace alsp::ide
