#pragma once

// Advice to the C library's allocator. Where that is not glibc's, none is given.

namespace alsp::server {

/// It is called before any thread starts. Otherwise the heap of a thread grows by a system call for
/// each page.
void growHeapsInLargeSteps();

/// Gives free memory back to the system. Each thread has a heap of its own, so what a large
/// document leaves behind may not be used by the next.
void trimHeap();

} // namespace alsp::server
