// Puts the map of each `affine.apply` that defines an operand in that operand's place.
//
// Before: %t = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
//         affine.load %A[$0%t + 1]
// After:  affine.load %A[%i * 2 + 1]

#include "ide/actions/ActionContext.h"

namespace alsp::ide {

void actions::composeApplies(const ActionContext &context) {
  context.offerForUses("Compose the affine.apply operands", [&](const UseSite &site) {
    SiteOracle oracle(context.snapshot, context.sites.back());
    return site.spellIfChanged(withAppliesComposed(site.use, oracle));
  });
}

} // namespace alsp::ide
