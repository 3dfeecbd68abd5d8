#include "affine/Walk.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace alsp::affine {

void forEachPart(llvm::ArrayRef<Expr> exprs, llvm::function_ref<void(Expr)> visit) {
  llvm::SmallPtrSet<const ExprNode *, 16> seen;
  llvm::SmallVector<Expr, 16> work(exprs.rbegin(), exprs.rend());
  while (!work.empty()) {
    Expr expr = work.pop_back_val();
    if (!seen.insert(expr.get()).second)
      continue;
    visit(expr);
    if (expr.isBinary())
      work.append({expr.rhs(), expr.lhs()});
  }
}

void forEachInput(llvm::ArrayRef<Expr> exprs, llvm::function_ref<void(Expr)> visit) {
  forEachPart(exprs, [&](Expr part) {
    if (!part.isBinary() && !part.constant())
      visit(part);
  });
}

size_t sizeOf(llvm::ArrayRef<Expr> exprs, size_t most) {
  size_t size = 0;
  llvm::SmallVector<Expr, 16> work(exprs);
  for (; !work.empty() && size <= most; ++size)
    if (Expr expr = work.pop_back_val(); expr.isBinary())
      work.append({expr.lhs(), expr.rhs()});
  return size;
}

} // namespace alsp::affine
