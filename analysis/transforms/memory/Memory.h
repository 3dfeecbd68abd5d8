#pragma once

// The transforms that keep values out of memory, as passes and as transforms of one loop.

#include "transforms/Passes.h"
#include "transforms/loops/Transforms.h"

namespace alsp::transforms {

/// Moves what is invariant out of a loop of either kind, and out of the loops within it.
Plan hoistInvariants(const LoopView &loop);

/// Within a loop of either kind, forwards stores to loads, removes repeated loads and dead stores,
/// and carries accumulators in `iter_args`.
Plan replaceScalars(const LoopView &loop);

/// The kinds of the reductions that `parallelize` would make of a loop, in values and in memory.
SmallVector<dialects::ReductionKind> reductionKindsOf(const LoopView &loop);

Pass makeCodeMotion(PassOptions &options);
Pass makeScalarReplacement(PassOptions &options);

} // namespace alsp::transforms
