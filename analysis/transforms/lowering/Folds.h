#pragma once

// The folds that mlir-opt makes on an affine operation before it lowers it.

#include "dialects/affine/Canonical.h"
#include "transforms/lowering/PatternBuilder.h"

namespace alsp::transforms {

/// Composes, canonicalizes and simplifies.
dialects::OwnedUse simplified(PatternBuilder &builder, const dialects::MapUse &use);

/// Folds one side of an `affine.for` to a constant if it is one, and else drops repeated entries.
dialects::OwnedUse foldForBound(PatternBuilder &builder, const dialects::MapUse &bound,
                                bool isLower);
/// Replaces the results of a loop that never runs, or that only hands values on. Returns false for
/// any other.
bool foldTrivialFor(PatternBuilder &builder, const Op &op, const dialects::OwnedUse &lower,
                    const dialects::OwnedUse &upper);

dialects::OwnedUse foldCondition(PatternBuilder &builder, const dialects::MapUse &constraints);

/// Looks through each `memref.cast` of a ranked memref.
ir::Operand withoutCast(PatternBuilder &builder, ir::Operand memref);

} // namespace alsp::transforms
