#pragma once

// Maps of the common shapes.

#include "affine/Map.h"

namespace alsp::affine {

/// `() -> (values)`
Map constantMap(Context &context, llvm::ArrayRef<int64_t> values);

/// `(d0, d1) -> (d0, d1)`
Map identityMap(Context &context, unsigned dimCount);

/// The last dimensions, as in `(d0, d1, d2) -> (d1, d2)`. `resultCount` is at most `dimCount`.
Map minorIdentityMap(Context &context, unsigned dimCount, unsigned resultCount);

/// The dimensions whose position `keeps` accepts, in order.
Map filteredIdentityMap(Context &context, unsigned dimCount,
                        llvm::function_ref<bool(unsigned)> keeps);

/// Result `i` is dimension `positions[i]`, which is below `dimCount`.
Map mapOntoDims(Context &context, unsigned dimCount, llvm::ArrayRef<unsigned> positions);

/// Result `i` is dimension `positions[i]`. Nothing unless each dimension is named once.
std::optional<Map> permutationMap(Context &context, llvm::ArrayRef<unsigned> positions);

/// One map for each list. All have the same inputs: the fewest that serve every list.
llvm::SmallVector<Map> inferMaps(Context &context, llvm::ArrayRef<llvm::ArrayRef<Expr>> lists);

/// Other results over the same inputs.
Map withResults(Map map, llvm::ArrayRef<Expr> results);

/// The same inputs, with `change` applied to each result.
Map transformResults(Map map, llvm::function_ref<Expr(Expr)> change);

} // namespace alsp::affine
