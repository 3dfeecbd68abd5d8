#pragma once

// Works on many files at once, and counts the finished ones on a line of the terminal.

#include "ir/Basics.h"

namespace alsp::server {

/// Calls `work` with each index below `count`, on `threads` threads, or on one for each core if
/// that is 0. The line reads "`verb` 3 of 10 files". A short run shows nothing.
void forEachWithProgress(size_t count, unsigned threads, StringRef verb,
                         llvm::function_ref<void(size_t)> work);

} // namespace alsp::server
