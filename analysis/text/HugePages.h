#pragma once

// Opening a large document touches ten thousand fresh pages, and the kernel takes a sixth of the
// time to hand them out one by one. It gives a huge page for the cost of sixty small ones.

#include <cstddef>

namespace alsp {

/// Tells the kernel that the `growth` bytes after this thread's `latest` allocation will soon be
/// written. It asks only for whole pages, and as a hint it cannot fail.
void expectHeapToGrow(const void *latest, size_t growth);

} // namespace alsp
