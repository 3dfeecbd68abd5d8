#include "server/Heap.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <thread>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace alsp::server {

#ifdef __GLIBC__

namespace {

constexpr size_t kBlockSize = size_t{16} << 20;

/// Has the kernel supply the pages on another core, ahead of the parser. No byte is changed, so it
/// does not matter who owns them by then.
void populate([[maybe_unused]] std::vector<char *> blocks, [[maybe_unused]] size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  std::thread([blocks = std::move(blocks), bytes] {
    // One call locks the address space, and a page fault must not wait long for it.
    constexpr size_t kStep = size_t{2} << 20;
    for (size_t done = 0; done < std::min(bytes, blocks.size() * kBlockSize); done += kStep)
      madvise(blocks[done / kBlockSize] + (done % kBlockSize), kStep, MADV_POPULATE_WRITE);
  }).detach();
#endif
}

} // namespace

void shareOneHeap() { mallopt(M_ARENA_MAX, 1); }

void prepareHeapFor(const text::Text &text) {
  constexpr size_t kLargeText = size_t{1} << 20;
  constexpr size_t kBytesPerTextByte = 10;
  constexpr size_t kMostBlocks = 64;
  if (text.size() < kLargeText)
    return;
  // The blocks must come from the heap, and stay in it once they are freed.
  mallopt(M_MMAP_THRESHOLD, kBlockSize + (kBlockSize / 2));
  mallopt(M_TRIM_THRESHOLD, -1);
  std::vector<void *> blocks(
      std::min(kMostBlocks, (text.size() * kBytesPerTextByte / kBlockSize) + 1));
  std::vector<char *> pages;
  for (void *&block : blocks) {
    block = std::malloc(kBlockSize);
    if (!block)
      break;
    size_t intoPage = reinterpret_cast<uintptr_t>(block) % getpagesize();
    madvise(pages.emplace_back(static_cast<char *>(block) - intoPage), kBlockSize + intoPage,
            MADV_HUGEPAGE);
  }
  std::ranges::for_each(blocks, std::free);
  // Both guesses are low, as a page that is never used counts as memory all the same.
  constexpr size_t kBytesPerLine = 380;
  constexpr size_t kSureBytesPerTextByte = 8;
  populate(std::move(pages),
           std::min(text.size() * kSureBytesPerTextByte, text.lineCount() * kBytesPerLine));
}

void trimHeap() { malloc_trim(0); }

#else

void shareOneHeap() {}
void prepareHeapFor(const text::Text &) {}
void trimHeap() {}

#endif

} // namespace alsp::server
