#include "server/Heap.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace alsp::server {

#ifdef __GLIBC__

void shareOneHeap() { mallopt(M_ARENA_MAX, 1); }

void prepareHeapFor(size_t textSize) {
  constexpr size_t kLargeText = size_t{1} << 20;
  constexpr size_t kBlockSize = size_t{16} << 20;
  constexpr size_t kBytesPerTextByte = 10;
  constexpr size_t kMostBlocks = 64;
  if (textSize < kLargeText)
    return;
  // The blocks must come from the heap, and stay in it once they are freed.
  mallopt(M_MMAP_THRESHOLD, kBlockSize + (kBlockSize / 2));
  mallopt(M_TRIM_THRESHOLD, -1);
  std::vector<void *> blocks(
      std::min(kMostBlocks, (textSize * kBytesPerTextByte / kBlockSize) + 1));
  for (void *&block : blocks) {
    block = std::malloc(kBlockSize);
    size_t intoPage = reinterpret_cast<uintptr_t>(block) % getpagesize();
    if (block)
      madvise(static_cast<char *>(block) - intoPage, kBlockSize + intoPage, MADV_HUGEPAGE);
  }
  std::ranges::for_each(blocks, std::free);
}

void trimHeap() { malloc_trim(0); }

#else

void shareOneHeap() {}
void prepareHeapFor(size_t) {}
void trimHeap() {}

#endif

} // namespace alsp::server
