#include "affine/Compose.h"

#include "affine/Context.h"
#include "affine/MapInputs.h"
#include "affine/Simplify.h"

#include "llvm/ADT/STLExtras.h"

namespace alsp::affine {
namespace {

/// Result `i` reads the first result of `map` that is dimension `i`, or is 0 if none is.
Map recoverDims(Map map) {
  Context &context = map.context();
  llvm::SmallVector<Expr> results(map.dimCount(), context.constant(0));
  for (auto [index, result] : llvm::enumerate(map.results()))
    if (result.kind() == ExprKind::Dim && results[result.position()].constant())
      results[result.position()] = context.dim(index);
  return context.map(map.results().size(), 0, results);
}

} // namespace

Map compose(Map f, Map g) {
  assert(f.dimCount() == g.results().size());
  llvm::SmallVector<Expr> symbols;
  for (unsigned symbol = 0; symbol < f.symbolCount(); ++symbol)
    symbols.push_back(f.context().symbol(symbol));
  Map inner = shiftSymbols(g, f.symbolCount());
  return shorten(substitute(f, inner.results(), symbols, inner.dimCount(), inner.symbolCount()));
}

Map concat(Context &context, llvm::ArrayRef<Map> maps) {
  unsigned dimCount = 0;
  unsigned symbolCount = 0;
  llvm::SmallVector<Expr> results;
  for (Map map : maps) {
    llvm::append_range(results, shiftSymbols(map, symbolCount).results());
    dimCount = std::max(dimCount, map.dimCount());
    symbolCount += map.symbolCount();
  }
  return context.map(dimCount, symbolCount, results);
}

Positions missingDims(Map map) { return broadcastDims(recoverDims(map)); }

std::optional<Map> inversePermutation(Map map) {
  if (map.symbolCount() != 0 || !missingDims(map).empty())
    return std::nullopt;
  return recoverDims(map);
}

std::optional<Map> inverseWithBroadcasts(Map map) {
  if (!isProjectedPermutationWithZeros(map))
    return std::nullopt;
  return recoverDims(map);
}

} // namespace alsp::affine
