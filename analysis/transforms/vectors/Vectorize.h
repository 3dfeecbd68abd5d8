#pragma once

// Vectorizes affine loops: one loop as a transform, and the best loops of each nest as a pass.
//
// Before: affine.for %i = 0 to 10 { %x = affine.load %A[%i] ... }
// After:  affine.for %i = 0 to 8 step 4 { %x = affine.vector_load %A[%i] ... }
//         affine.for %i = 8 to 10 { %x = affine.load %A[%i] ... }

#include "transforms/Passes.h"
#include "transforms/loops/Transforms.h"

namespace alsp::transforms {

constexpr int64_t kUsualLanes = 8;
constexpr int64_t kMostLoopLanes = 4096;

/// Has each round of the loop do `lanes` iterations at once. Loops within it stay loops. Of an
/// `affine.parallel` it takes the variable that gains most. A reduction needs `withReductions`,
/// since a float sum is then grouped differently.
Plan vectorize(const LoopView &loop, int64_t lanes, bool withReductions);

/// How much that would gain if the dependences allow it, or nothing if the body has no vector form.
/// The gains of the loops of one nest can be compared and added.
std::optional<double> gainOfVectorizing(const LoopView &loop, bool withReductions);

/// `--affine-super-vectorize`.
Pass makeSuperVectorize(PassOptions &options);

} // namespace alsp::transforms
