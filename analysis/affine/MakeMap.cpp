#include "affine/MakeMap.h"

#include "affine/Context.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace alsp::affine {

Map constantMap(Context &context, llvm::ArrayRef<int64_t> values) {
  return context.map(
      0, 0, llvm::map_to_vector(values, [&](int64_t value) { return context.constant(value); }));
}

Map withResults(Map map, llvm::ArrayRef<Expr> results) {
  return map.context().map(map.dimCount(), map.symbolCount(), results);
}

Map transformResults(Map map, llvm::function_ref<Expr(Expr)> change) {
  return withResults(map, llvm::map_to_vector(map.results(), change));
}

} // namespace alsp::affine
