#pragma once

// Chooses among the results of a map. Its inputs stay as they are.

#include "affine/Map.h"

namespace alsp::affine {

/// Keeps the results at these positions, in the order given.
Map subMap(Map map, llvm::ArrayRef<unsigned> positions);

/// Keeps up to `count` results, from position `first` on.
Map sliceMap(Map map, unsigned first, unsigned count);

/// Keeps all results but those at these positions.
Map dropResults(Map map, llvm::ArrayRef<unsigned> positions);

/// Keeps the first of each set of equal results.
Map dropRepeatedResults(Map map);

} // namespace alsp::affine
