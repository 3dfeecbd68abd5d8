#pragma once

// Reads a whole function as one nest, for the questions that reach outside its loops.

#include "document/Snapshot.h"
#include "polyhedral/model/Nest.h"

namespace alsp::polyhedral {

/// Visits each function that lies within `range` as a nest whose first statement is the function.
/// Each loop or `affine.if` that is in no function is a nest of its own.
void forEachFunctionNest(const document::Snapshot &snapshot, Range range,
                         llvm::function_ref<void(const Nest &)> visit);

} // namespace alsp::polyhedral
