// Writes out the map or set that an alias names, at one use.
//
// Before: affine.apply $0#next(%i)
// After:  affine.apply affine_map<(d0) -> (d0 + 1)>(%i)

#include "ide/actions/ActionContext.h"
#include "ide/query/Tokens.h"

namespace alsp::ide {

void actions::inlineAlias(const ActionContext &context) {
  const std::optional<MapSite> &map = context.map;
  // A tool that lacks the dialect compares the text of its types, so one alone cannot be respelled.
  if (!map || !map->definition || map->holder == MapSite::Holder::Dialect)
    return;
  const Site &site = context.sites.back();
  if (site.op->form == ir::Form::Alias && site.nameRange() == map->range)
    return;
  const text::Text &text = context.snapshot.text();
  Tokens value = tokensIn(text, *map->definition);
  // Only an alias may be a map in the syntax of MLIR 9 and older.
  if (value.empty() || value[0].is("("))
    return;
  // The comments within the definition stay there, since a copy of a CHECK line would fail.
  context.offerEdits(ir::say("Inline ", text.slice(map->range)), {{map->range, joinTokens(value)}});
}

} // namespace alsp::ide
