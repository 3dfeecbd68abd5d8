#pragma once

// Runs passes on a large document a few functions at a time, on all cores. Each batch has a small
// module of its own, which stays in the processor's cache from import to verification.

#include "transforms/Pipeline.h"

namespace alsp::transforms {

/// Returns the verified result. Returns nothing if the document is small, if a pass needs more than
/// its module, or if anything is amiss, which the pipeline then finds and reports. With a `stream`,
/// the text goes there.
std::optional<Outcome> runInBatches(const document::Snapshot &snapshot, ArrayRef<Pass> passes,
                                    const module::DefaultLocation &defaultLocation,
                                    llvm::raw_ostream *stream);

} // namespace alsp::transforms
