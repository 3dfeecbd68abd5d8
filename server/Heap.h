#pragma once

// Advice to the C library's allocator. Where that is not glibc's, none is given.

#include <cstddef>

namespace alsp::server {

/// For a server, before any thread starts. Versions of a document are made on one thread and freed
/// on another; with a heap for each thread, all would grow to the size of the document.
void shareOneHeap();

/// Asks for huge pages for the snapshot of a text of this size. With small ones, a fifth of the
/// time of opening a large file goes to page faults.
void prepareHeapFor(size_t textSize);

/// Gives free memory back to the system.
void trimHeap();

} // namespace alsp::server
