#include "text/Parallel.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <future>
#include <mutex>
#include <pthread.h>
#include <sched.h>
#include <thread>
#include <vector>

// `llvm::parallelFor` would not do: it starts its calls in no order, and cannot pass an exception
// on.

namespace alsp {
namespace {

/// Callers share this count, so nested or concurrent work starts no more threads than there are
/// cores.
std::atomic<unsigned> &spareThreads() {
  static std::atomic<unsigned> count = threadCount() - 1;
  return count;
}

bool takeSpareThread() {
  unsigned spare = spareThreads();
  while (spare > 0 && !spareThreads().compare_exchange_weak(spare, spare - 1)) {
  }
  return spare > 0;
}

/// Linux often queues a new thread behind the one that made it, for several milliseconds, while
/// another core is idle.
void moveToAnotherCore([[maybe_unused]] std::jthread &thread) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0)
    return;
  cpu_set_t others = allowed;
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof(others), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof(allowed), &allowed);
#endif
}

} // namespace

unsigned threadCount() {
  static const unsigned count = llvm::hardware_concurrency().compute_thread_count();
  return count;
}

void forEachInParallel(size_t count, llvm::function_ref<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  auto takePart = [&] {
    llvm::scope_exit stopOthers([&] { next = count; });
    for (size_t index = next++; index < count; index = next++)
      work(index);
  };
  // A helper must not end while it is being moved, or the call would move this thread.
  std::mutex moving;
  std::vector<std::future<void>> outcomes;
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < count && takeSpareThread()) {
    std::packaged_task<void()> task([&] {
      llvm::scope_exit giveBack([&] {
        std::scoped_lock lock(moving);
        ++spareThreads();
      });
      takePart();
    });
    std::future<void> outcome = task.get_future();
    try {
      std::scoped_lock lock(moving);
      moveToAnotherCore(helpers.emplace_back(std::move(task)));
    } catch (const std::system_error &) {
      // The threads that did start do all the work.
      ++spareThreads();
      break;
    }
    outcomes.push_back(std::move(outcome));
  }
  takePart();
  for (std::future<void> &outcome : outcomes)
    outcome.get();
}

unsigned setSpareThreads(unsigned count) { return spareThreads().exchange(count); }

} // namespace alsp
