#pragma once

// Advice to the C library's allocator. Where that is not glibc's, none is given.

#include "text/Text.h"

namespace alsp::server {

/// A server calls this before any thread starts. Versions of a document are made on one thread and
/// freed on another, so with a heap for each thread, every heap would grow to the size of the
/// document.
void shareOneHeap();

/// Gets huge pages ready for the snapshot of this text. Otherwise up to a third of the time of
/// opening a large file goes to page faults.
void prepareHeapFor(const text::Text &text);

/// Gives free memory back to the system.
void trimHeap();

} // namespace alsp::server
