#pragma once

// Reads siblings into one `Nest`, so that a question can be about several nests and what stands
// between them. Its first statement only stands for the operation around them, which is not read.

#include "document/Snapshot.h"
#include "polyhedral/model/Nest.h"

namespace alsp::polyhedral {

/// A sequence starts at an outermost nest that touches `range`, and takes every statement after it,
/// up to the end of its block or of the range.
void forEachSequence(const document::Snapshot &snapshot, Range range,
                     llvm::function_ref<void(Nest)> visit);

} // namespace alsp::polyhedral
