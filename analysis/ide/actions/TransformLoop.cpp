// Offers the loop transforms of `LoopActions.cpp` on the header of a loop.
//
// Before: affine.for$0 %i = 0 to 8 {
// After:  affine.parallel (%i) = (0) to (8) {

#include "ide/actions/ActionContext.h"
#include "module/Import.h"

namespace alsp::ide {

void actions::transformLoop(const ActionContext &context) {
  SmallVector<const Site *> sites = context.affineSites();
  if (sites.empty())
    return;
  const Site &loop = *sites.back();
  if (!dialects::asLoop(*loop.op) || context.offset > loop.regionRange(0).begin + 1)
    return;
  // New names are checked against all of the function's.
  bool isHuge = costOfReading(module::nameScopeAround(context.snapshot, loop.range())) ==
                Refactoring::Cost::Huge;
  forEachLoopAction(context.snapshot, loop, [&](Refactoring each) {
    each.cost = isHuge && each.build ? Refactoring::Cost::Huge : each.cost;
    context.offer(each);
  });
}

} // namespace alsp::ide
