#pragma once

// Simplification for code that will run. The algebra works over the integers, but a program
// computes in 64 bits, and MLIR lowers an affine product to a multiplication that must not
// overflow. So `(d0 - s0) * 4` is not multiplied out: `d0 * 4` may overflow where the difference is
// small.

#include "affine/Map.h"
#include "ir/Basics.h"

namespace alsp::ide {

/// Simplifies each result, unless that makes it longer or brings in a product that may overflow.
affine::Map tidy(affine::Map map);
/// Simplifies the set, unless that brings in a product that may overflow.
affine::IntegerSet tidy(const affine::IntegerSet &set);

/// Whether `after` is written with fewer operators than `before`, comments aside. The parser folds
/// `d0 + 0`, so a map may be as simple as it can be and still be long as text.
bool savesOperators(StringRef before, StringRef after);

} // namespace alsp::ide
