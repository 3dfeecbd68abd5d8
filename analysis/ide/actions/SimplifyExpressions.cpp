// Simplifies subscripts, or the bounds of an `affine.parallel`.
//
// Before: affine.load %A[$0%i + %j - %i, %j + 0]
// After:  affine.load %A[%j, %j]

#include "ide/actions/ActionContext.h"
#include "ide/actions/Tidy.h"

namespace alsp::ide {

void actions::simplifyExpressions(const ActionContext &context) {
  context.offerForUses(
      "Simplify the expressions", [&](const UseSite &site) -> std::optional<std::string> {
        if (!site.isInline())
          return std::nullopt;
        affine::Map simpler = tidy(site.use.map);
        std::optional<std::string> spelling = site.spell({simpler, site.use.operands});
        if (spelling && simpler == site.use.map &&
            !savesOperators(context.snapshot.text().slice(site.range), *spelling))
          return std::nullopt;
        return spelling;
      });
}

} // namespace alsp::ide
