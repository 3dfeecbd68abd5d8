// Lowers the affine operation at the cursor, or its whole nest, to `scf`, `memref` and `arith`.
//
// Before: %v = affine.load$0 %A[%i] : memref<8xf32>
// After:  %v = memref.load %A[%i] : memref<8xf32>

#include "ide/actions/ActionContext.h"
#include "module/Import.h"
#include "transforms/Pipeline.h"

namespace alsp::ide {

void actions::lowerOperation(const ActionContext &context) {
  using Cost = Refactoring::Cost;
  SmallVector<const Site *> sites = context.affineSites();
  if (sites.empty())
    return;
  // New names are checked against all of the function's.
  bool isHuge =
      costOfReading(module::nameScopeAround(context.snapshot, sites.back()->range())) == Cost::Huge;
  auto offer = [&](std::string title, const Site &site) {
    Cost cost = site.op->regions.empty() ? Cost::Low : Cost::High;
    context.offer(
        {.title = std::move(title),
         .build = [&] { return transforms::lowerInPlace(context.snapshot, site.range()); },
         .cost = isHuge ? Cost::Huge : cost});
  };
  offer(ir::say("Lower this ", sites.back()->op->name), *sites.back());
  if (sites.size() > 1)
    offer("Lower the whole nest", *sites.front());
}

} // namespace alsp::ide
