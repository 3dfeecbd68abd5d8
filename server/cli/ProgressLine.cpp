#include "server/cli/ProgressLine.h"

#include "ir/Wording.h"
#include "text/Parallel.h"

#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace alsp::server {
namespace {

/// Counts the finished files on a line of the terminal. The thread pool's futures are deferred, so
/// they cannot be waited for with a timeout.
class ProgressLine {
public:
  ProgressLine(size_t total, StringRef verb) : total(total), verb(verb) {}

  void finishOne() {
    std::lock_guard lock(mutex);
    if (++done == total)
      allDone.notify_one();
  }

  /// A short run shows nothing, and a long one erases its line at the end.
  void showUntilDone() {
    constexpr std::chrono::milliseconds kInterval(100);
    constexpr StringRef kClearLine = "\r\x1B[K";
    bool hasShown = false;
    std::unique_lock lock(mutex);
    while (!allDone.wait_for(lock, kInterval, [&] { return done == total; })) {
      llvm::errs() << ir::say(kClearLine, verb, " ", done, " of ", total, " files");
      hasShown = true;
    }
    if (hasShown)
      llvm::errs() << kClearLine;
  }

private:
  size_t total;
  StringRef verb;
  /// Guards `done`.
  std::mutex mutex;
  std::condition_variable allDone;
  size_t done = 0;
};

} // namespace

void forEachWithProgress(size_t count, unsigned threads, StringRef verb,
                         llvm::function_ref<void(size_t)> work) {
  // The threads that have no file of their own help with the large ones.
  size_t threadCount = llvm::hardware_concurrency(threads).compute_thread_count();
  setSpareThreads(threadCount - std::min(count, threadCount));
  if (count == 1) {
    work(0);
    return;
  }
  ProgressLine progress(count, verb);
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(threads));
  for (size_t index = 0; index < count; ++index)
    pool.async([&, index] {
      work(index);
      progress.finishOne();
    });
  if (llvm::errs().is_displayed())
    progress.showUntilDone();
  pool.wait();
}

} // namespace alsp::server
