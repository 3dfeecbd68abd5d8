// Keeps one of each set of equal entries in a `min` or a `max`.
//
// Before: affine.min $0affine_map<(d0) -> (d0, 8, d0)>(%i)
// After:  affine.min affine_map<(d0) -> (d0, 8)>(%i)

#include "affine/MakeMap.h"
#include "affine/MapResults.h"
#include "ide/actions/ActionContext.h"

namespace alsp::ide {

void actions::dropRepeatedEntries(const ActionContext &context) {
  for (UseSite site : context.uses) {
    if (site.keyword.empty())
      continue;
    affine::Map map = site.use.map;
    SmallVector<affine::Expr> kept;
    unsigned first = 0;
    for (int64_t &size : site.groupSizes) {
      affine::Map group =
          dropRepeatedResults(sliceMap(map, std::exchange(first, first + size), size));
      llvm::append_range(kept, group.results());
      size = static_cast<int64_t>(group.results().size());
    }
    if (kept.size() == map.results().size())
      continue;
    if (std::optional<std::string> spelling =
            site.spell({withResults(map, kept), site.use.operands}))
      context.offerEdits(ir::say("Drop repeated entries of the ", site.keyword),
                         {{site.range, *spelling}});
  }
}

} // namespace alsp::ide
