#pragma once

// Affine expressions and index operations as arithmetic.

#include "dialects/affine/MapUse.h"
#include "transforms/lowering/PatternBuilder.h"

namespace alsp::transforms {

ir::Operand expand(PatternBuilder &builder, const dialects::MapUse &use, affine::Expr expr);
/// One value for each result of the map.
SmallVector<ir::Operand> expand(PatternBuilder &builder, const dialects::MapUse &use);

/// Joins values from the left with `maxsi` or `minsi`.
ir::Operand chain(PatternBuilder &builder, StringRef operation, ArrayRef<ir::Operand> values);

/// Returns false if it is neither `affine.linearize_index` nor `affine.delinearize_index`.
bool expandIndexOperation(PatternBuilder &builder, Op &op);

} // namespace alsp::transforms
