#include "dialects/affine/InlineForm.h"

#include "affine/Fold.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Sequence.h"

namespace alsp::dialects {

bool readsBackInline(const MapUse &use, ArrayRef<affine::Expr> exprs) {
  // MLIR looks a mention up by its name alone, and gives it the role of the first. It cannot read
  // the number of a later one.
  llvm::SmallDenseMap<ir::Name, affine::ExprKind> roles;
  auto mention = [&](affine::Expr leaf) {
    if (leaf.constant())
      return true;
    const ir::Operand &operand = use.operands[use.map.inputPosition(leaf)];
    auto [first, isFirst] = roles.try_emplace(operand.value->name, leaf.kind());
    return isFirst || (operand.value->packSize == 1 && first->second == leaf.kind());
  };
  return llvm::all_of(exprs, [&](affine::Expr expr) {
    return affine::fold<bool>(expr, mention,
                              [](affine::Expr, bool lhs, bool rhs) { return lhs && rhs; });
  });
}

bool readsBackInline(const Bounds &bounds) {
  return llvm::all_of(llvm::seq(bounds.groupCount()),
                      [&](size_t i) { return readsBackInline(bounds, bounds.group(i)); });
}

} // namespace alsp::dialects
