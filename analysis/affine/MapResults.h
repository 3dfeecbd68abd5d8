#pragma once

// Rewrites that choose among the results of a map, and keep its inputs.

#include "affine/Map.h"

namespace alsp::affine {

/// The results at these positions, in the order given.
Map subMap(Map map, llvm::ArrayRef<unsigned> positions);

/// Up to `count` results: from `first` on, the first ones, or the last ones.
Map sliceMap(Map map, unsigned first, unsigned count);
Map majorSubMap(Map map, unsigned count);
Map minorSubMap(Map map, unsigned count);

Map dropResults(Map map, llvm::ArrayRef<unsigned> positions);
Map dropZeroResults(Map map);
/// Keeps the first of each set of equal results.
Map dropRepeatedResults(Map map);

} // namespace alsp::affine
