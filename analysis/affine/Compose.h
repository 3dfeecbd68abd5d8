#pragma once

// Maps that are made of other maps.

#include "affine/MapKinds.h"

namespace alsp::affine {

/// `f` applied to the results of `g`, which are as many as the dimensions of `f`. It has the
/// dimensions of `g`, and the symbols of `f` followed by those of `g`. Its results are shortened.
Map compose(Map f, Map g);

/// The results of all the maps, over shared dimensions. Each map's symbols follow those before it.
Map concat(Context &context, llvm::ArrayRef<Map> maps);

/// The dimensions that are not a result on their own.
Positions missingDims(Map map);

/// Recovers each dimension from the first result that is that dimension alone. Nothing if there is
/// a symbol, or a dimension is missing.
std::optional<Map> inversePermutation(Map map);

/// The same, with 0 for each missing dimension: `(d0, d1, d2) -> (d2, 0)` gives
/// `(d0, d1) -> (0, 0, d0)`. Nothing unless it is a projected permutation, with or without zeros.
std::optional<Map> inverseWithBroadcasts(Map map);

} // namespace alsp::affine
