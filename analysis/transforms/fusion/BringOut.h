#pragma once

// Two nests may go over their data in different orders, so that the loop that could be fused is an
// inner one. This brings such a loop to the outside of its perfect nest.
//
// Unlike `permute`, it moves the loops as they are and derives no bounds. So the model still
// describes each of them, and fusion can go on without reading it again.

#include "transforms/fusion/Sibling.h"

namespace alsp::transforms {

/// The loops in `loop` that may take its place: their bounds use no variable that they would leave,
/// the new order is legal, and no more accesses get a stride in the innermost loop. Each is given
/// as `loop` would then be, except that `op` is still the old one.
SmallVector<Sibling, 0> loopsToBringOut(const module::Module &module, polyhedral::Solver &solver,
                                        const Sibling &loop);

/// Makes `loop` what one of those says.
void bringOut(module::Module &module, const polyhedral::Nest &nest, Sibling &loop, Sibling chosen);

} // namespace alsp::transforms
