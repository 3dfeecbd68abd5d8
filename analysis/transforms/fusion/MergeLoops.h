#pragma once

// Makes the change of a fusion, once it is known to be legal.

#include "transforms/fusion/FusedRange.h"
#include "transforms/loops/LoopBuilder.h"

namespace alsp::transforms {

/// Moves the bodies of the loops into the first, and puts the peeled iterations around it. Each
/// loop has the shift of its span. All that the loops use must be in sight of the first. Names that
/// now clash are left for `renameClashes`.
void mergeLoops(LoopBuilder &b, ArrayRef<Op *> loops, ArrayRef<Span> spans,
                const FusedRange &range);

} // namespace alsp::transforms
