#pragma once

// Runs passes on a large document a few functions at a time, on all cores. Each batch has a small
// module of its own, which stays in the processor's cache from import to printing.

#include "transforms/Pipeline.h"

namespace alsp::transforms {

/// Returns the printed result, which is not yet verified. Returns nothing if the document is small,
/// if a pass needs more than its module, or if there is an error, which the pipeline then reports.
std::optional<Outcome> runInBatches(const document::Snapshot &snapshot, ArrayRef<Pass> passes,
                                    const module::DefaultLocation &defaultLocation);

} // namespace alsp::transforms
