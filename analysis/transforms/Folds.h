#pragma once

// The folds that mlir-opt makes on an affine operation before it lowers it.

#include "dialects/affine/Canonical.h"
#include "transforms/Builder.h"

namespace alsp::transforms {

/// Composes, canonicalizes and simplifies.
dialects::OwnedUse simplified(Builder &builder, const dialects::MapUse &use);

/// One side of an `affine.for`: a constant if it is one, and else without repeated entries.
dialects::OwnedUse foldForBound(Builder &builder, const dialects::MapUse &bound, bool isLower);
/// Replaces the results of a loop that never runs, or that only hands values on. False for another.
bool foldTrivialFor(Builder &builder, const ir::Operation &op, const dialects::OwnedUse &lower,
                    const dialects::OwnedUse &upper);

dialects::OwnedUse foldCondition(Builder &builder, const dialects::MapUse &constraints);

/// The memref that `memref.cast` made this one of, if it is ranked; else the same.
ir::Operand withoutCast(Builder &builder, ir::Operand memref);

} // namespace alsp::transforms
