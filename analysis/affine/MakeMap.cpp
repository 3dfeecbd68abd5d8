#include "affine/MakeMap.h"

#include "affine/Context.h"
#include "affine/Walk.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace alsp::affine {

Map constantMap(Context &context, llvm::ArrayRef<int64_t> values) {
  return context.map(
      0, 0, llvm::map_to_vector(values, [&](int64_t value) { return context.constant(value); }));
}

Map identityMap(Context &context, unsigned dimCount) {
  return minorIdentityMap(context, dimCount, dimCount);
}

Map minorIdentityMap(Context &context, unsigned dimCount, unsigned resultCount) {
  assert(resultCount <= dimCount);
  return filteredIdentityMap(context, dimCount,
                             [&](unsigned dim) { return dim >= dimCount - resultCount; });
}

Map filteredIdentityMap(Context &context, unsigned dimCount,
                        llvm::function_ref<bool(unsigned)> keeps) {
  llvm::SmallVector<Expr> results;
  for (unsigned dim = 0; dim < dimCount; ++dim)
    if (keeps(dim))
      results.push_back(context.dim(dim));
  return context.map(dimCount, 0, results);
}

Map mapOntoDims(Context &context, unsigned dimCount, llvm::ArrayRef<unsigned> positions) {
  assert(llvm::all_of(positions, [&](unsigned dim) { return dim < dimCount; }));
  return context.map(
      dimCount, 0, llvm::map_to_vector(positions, [&](unsigned dim) { return context.dim(dim); }));
}

std::optional<Map> permutationMap(Context &context, llvm::ArrayRef<unsigned> positions) {
  if (llvm::any_of(positions, [&](unsigned dim) { return dim >= positions.size(); }))
    return std::nullopt;
  Map map = mapOntoDims(context, positions.size(), positions);
  return map.isPermutation() ? std::optional(map) : std::nullopt;
}

llvm::SmallVector<Map> inferMaps(Context &context, llvm::ArrayRef<llvm::ArrayRef<Expr>> lists) {
  unsigned dimCount = 0;
  unsigned symbolCount = 0;
  for (llvm::ArrayRef<Expr> list : lists)
    forEachInput(list, [&](Expr input) {
      unsigned &count = input.kind() == ExprKind::Dim ? dimCount : symbolCount;
      count = std::max(count, input.position() + 1);
    });
  return llvm::map_to_vector(
      lists, [&](llvm::ArrayRef<Expr> list) { return context.map(dimCount, symbolCount, list); });
}

Map withResults(Map map, llvm::ArrayRef<Expr> results) {
  return map.context().map(map.dimCount(), map.symbolCount(), results);
}

Map transformResults(Map map, llvm::function_ref<Expr(Expr)> change) {
  return withResults(map, llvm::map_to_vector(map.results(), change));
}

} // namespace alsp::affine
