#pragma once

// Makes the loops over the tiles of a band, and confines the band's own loops to one tile.

#include "transforms/loops/Band.h"
#include "transforms/loops/Transforms.h"

namespace alsp::transforms {

/// There is a size for each variable, or 0 if it stays whole. With `keepsParallel`, the tiles of a
/// parallel loop run in parallel too. The order must have been checked: this refuses only bounds
/// that cannot be written.
Plan planTiles(const Band &band, ArrayRef<int64_t> sizes, bool keepsParallel);

} // namespace alsp::transforms
