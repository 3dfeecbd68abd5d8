#include "server/Heap.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace alsp::server {

#ifdef __GLIBC__

void growHeapsInLargeSteps() { mallopt(M_TOP_PAD, 32 << 20); }
void trimHeap() { malloc_trim(0); }

#else

void growHeapsInLargeSteps() {}
void trimHeap() {}

#endif

} // namespace alsp::server
