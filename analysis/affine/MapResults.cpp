#include "affine/MapResults.h"

#include "affine/MakeMap.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace alsp::affine {

Map subMap(Map map, llvm::ArrayRef<unsigned> positions) {
  return withResults(
      map, llvm::map_to_vector(positions, [&](unsigned index) { return map.results()[index]; }));
}

Map sliceMap(Map map, unsigned first, unsigned count) {
  size_t skipped = std::min<size_t>(first, map.results().size());
  return withResults(map, map.results().drop_front(skipped).take_front(count));
}

Map dropResults(Map map, llvm::ArrayRef<unsigned> positions) {
  llvm::SmallVector<Expr> results(map.results());
  for (unsigned index : positions)
    results[index] = {};
  llvm::erase(results, Expr());
  return withResults(map, results);
}

Map dropRepeatedResults(Map map) {
  llvm::SmallPtrSet<const ExprNode *, 8> seen;
  llvm::SmallVector<Expr> results;
  for (Expr result : map.results())
    if (seen.insert(result.get()).second)
      results.push_back(result);
  return withResults(map, results);
}

} // namespace alsp::affine
