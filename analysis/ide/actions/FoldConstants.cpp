// Writes the value of each constant operand into the map.
//
// Before: %c4 = arith.constant 4 : index
//         affine.apply $0affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%c4]
// After:  affine.apply affine_map<(d0) -> (d0 + 4)>(%i)

#include "ide/actions/ActionContext.h"

namespace alsp::ide {

void actions::foldConstants(const ActionContext &context) {
  context.offerForUses("Fold the constant operands", [&](const UseSite &site) {
    SiteOracle oracle(context.snapshot, context.sites.back());
    return site.spellIfChanged(withConstantsFolded(site.use, oracle));
  });
}

} // namespace alsp::ide
