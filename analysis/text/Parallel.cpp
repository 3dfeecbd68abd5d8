#include "text/Parallel.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <future>
#include <vector>

// `llvm::parallelFor` would not do: it starts its calls in no order, and cannot pass an exception
// on.

namespace alsp {
namespace {

/// Callers share this count, so nested or concurrent work starts no more threads than there are
/// cores.
std::atomic<unsigned> &spareThreads() {
  static std::atomic<unsigned> count = llvm::hardware_concurrency().compute_thread_count() - 1;
  return count;
}

bool takeSpareThread() {
  unsigned spare = spareThreads();
  while (spare > 0 && !spareThreads().compare_exchange_weak(spare, spare - 1)) {
  }
  return spare > 0;
}

} // namespace

void forEachInParallel(size_t count, llvm::function_ref<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  auto takePart = [&] {
    llvm::scope_exit stopOthers([&] { next = count; });
    for (size_t index = next++; index < count; index = next++)
      work(index);
  };
  // A future that is destroyed waits for its thread. If no thread can start, `get` does the work.
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < count && takeSpareThread())
    helpers.push_back(
        std::async([&, giveBack = llvm::scope_exit([] { ++spareThreads(); })] { takePart(); }));
  takePart();
  for (std::future<void> &helper : helpers)
    helper.get();
}

unsigned setSpareThreads(unsigned count) { return spareThreads().exchange(count); }

} // namespace alsp
