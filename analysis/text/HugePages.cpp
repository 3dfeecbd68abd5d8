#include "text/HugePages.h"

#include <cstdint>
#include <sys/mman.h>

namespace alsp {

void expectHeapToGrow([[maybe_unused]] const void *latest, [[maybe_unused]] size_t growth) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = 2 << 20;
  size_t gap = kHugePage - (reinterpret_cast<uintptr_t>(latest) % kHugePage);
  if (gap + kHugePage <= growth)
    madvise(const_cast<char *>(static_cast<const char *>(latest)) + gap,
            (growth - gap) / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

} // namespace alsp
