#include "affine/Map.h"

#include "llvm/ADT/STLExtras.h"

namespace alsp::affine {

bool Map::isIdentity() const {
  return results().size() == dimCount() && llvm::all_of(llvm::enumerate(results()), [](auto entry) {
           return entry.value().kind() == ExprKind::Dim &&
                  entry.value().position() == entry.index();
         });
}

bool Map::isPermutation() const {
  llvm::SmallVector<bool> isUsed(dimCount());
  return results().size() == inputCount() && llvm::all_of(results(), [&](Expr result) {
           return result.kind() == ExprKind::Dim && !std::exchange(isUsed[result.position()], true);
         });
}

} // namespace alsp::affine
