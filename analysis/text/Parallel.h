#pragma once

// Spreads the work on one large document over the cores. Work is cut up by the document alone, so
// no result depends on how many threads there are.

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstddef>

namespace alsp {

/// How many threads can run at once.
unsigned threadCount();

/// Calls `work` with each index below `count`, on this thread and on any cores that are spare.
/// Calls start in the order of their indices, so one may wait for an earlier one. Once a call has
/// thrown no other starts, and its exception is thrown here.
void forEachInParallel(size_t count, llvm::function_ref<void(size_t)> work);

/// Sets how many threads may join a caller of `forEachInParallel`, in the whole process. At first
/// that is one fewer than the cores. Returns the former number, and is called while none is at
/// work.
unsigned setSpareThreads(unsigned count);

} // namespace alsp
