#pragma once

// Makes maps out of other maps, by composing, concatenating or inverting them.

#include "affine/MapKinds.h"

namespace alsp::affine {

/// Applies `f` to the results of `g`, which must be as many as the dimensions of `f`. The new map
/// has the dimensions of `g`, and the symbols of `f` followed by those of `g`. Its results have
/// been through `shorten`.
Map compose(Map f, Map g);

/// Joins the results of the maps. They share their dimensions, and each keeps its own symbols,
/// which follow those of the maps before it.
Map concat(Context &context, llvm::ArrayRef<Map> maps);

/// Returns the dimensions that are not a result on their own.
Positions missingDims(Map map);

/// Recovers each dimension from the first result that is that dimension alone. Returns nothing if
/// there is a symbol, or a dimension is missing.
std::optional<Map> inversePermutation(Map map);

/// Inverts a projected permutation, which may have zeros, and gives 0 for each missing dimension.
/// So `(d0, d1, d2) -> (d2, 0)` gives `(d0, d1) -> (0, 0, d0)`. Returns nothing for any other map.
std::optional<Map> inverseWithBroadcasts(Map map);

} // namespace alsp::affine
