// Drops the operands that a map does not read, and merges those that are given twice.
//
// Before: affine.apply $0affine_map<(d0, d1, d2) -> (d0 + d2)>(%i, %j, %i)
// After:  affine.apply affine_map<(d0) -> (d0 * 2)>(%i)

#include "ide/actions/ActionContext.h"

namespace alsp::ide {

void actions::dropUnusedInputs(const ActionContext &context) {
  context.offerForUses("Drop unused inputs", [](const UseSite &site) {
    dialects::OwnedUse given = site.use;
    return site.isInline() || withoutSpareInputs(given) == given ? std::nullopt : site.spell(given);
  });
}

} // namespace alsp::ide
