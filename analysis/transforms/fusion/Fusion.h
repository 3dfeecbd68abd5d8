#pragma once

// Loop distribution and loop fusion, which change how statements are divided among sibling loops.
// Each is a pass, and a transform of the loop at a cursor.

#include "transforms/Passes.h"
#include "transforms/loops/LoopPass.h"

namespace alsp::transforms {

/// Splits an `affine.for` into as many loops as its dependences allow. The loops in it stay whole.
Plan distribute(const LoopView &loop);

/// Fusion changes two siblings, so it has no `LoopView`. These stand for `judge` and
/// `refactorLoop`. They take the `affine.for` whose text starts at `start` and the next one in its
/// block, and then the loops of the one with those of the other, as deep as is legal.
Verdict judgeFusion(const document::Snapshot &snapshot, Offset start);
Rewrite fuseWithNext(const document::Snapshot &snapshot, Offset start);
/// Whether there is such a next loop. It reads no model, and so is quick.
bool hasNextLoop(const document::Snapshot &snapshot, Offset start);

Pass makeDistribute(PassOptions &options);
Pass makeFusion(PassOptions &options);

} // namespace alsp::transforms
