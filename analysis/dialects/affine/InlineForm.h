// Tells when an operation must be printed in the generic form, because MLIR would not read its
// subscripts or bounds back as the map and the operands that it has.

#pragma once

// Decides whether MLIR would read a map back rightly if it were printed with its operands inline.

#include "dialects/affine/MapUse.h"

namespace alsp::dialects {

/// `exprs` are the subscripts of one access, or one group of bounds, in the IR that a transform
/// owns.
bool readsBackInline(const MapUse &use, ArrayRef<affine::Expr> exprs);
bool readsBackInline(const Bounds &bounds);

} // namespace alsp::dialects
