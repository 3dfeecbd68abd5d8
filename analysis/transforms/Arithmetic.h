#pragma once

// Affine expressions and index operations as arithmetic.

#include "dialects/affine/MapUse.h"
#include "transforms/Builder.h"

namespace alsp::transforms {

ir::Operand expand(Builder &builder, const dialects::MapUse &use, affine::Expr expr);
/// One value for each result of the map.
SmallVector<ir::Operand> expand(Builder &builder, const dialects::MapUse &use);

/// Joins values from the left with `maxsi` or `minsi`.
ir::Operand chain(Builder &builder, StringRef operation, ArrayRef<ir::Operand> values);

/// Returns false if it is no affine operation.
bool lowerOperation(Builder &builder, ir::Operation &op);

/// False if it is neither `affine.linearize_index` nor `affine.delinearize_index`.
bool expandIndexOperation(Builder &builder, ir::Operation &op);

} // namespace alsp::transforms
