#pragma once

// Lets a long request be abandoned. The work polls, and the poll throws once the request is
// cancelled.

#include <atomic>
#include <stdexcept>

namespace alsp::document {

/// Unwinds work whose result is no longer wanted.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("the request was cancelled") {}
};

/// While it lives, raising `flag` from any thread cancels what this thread is doing.
class CancellationScope {
public:
  explicit CancellationScope(const std::atomic<bool> &flag);
  ~CancellationScope();
  CancellationScope(const CancellationScope &) = delete;
  CancellationScope &operator=(const CancellationScope &) = delete;

private:
  const std::atomic<bool> *outer;
};

/// Throws `Cancelled` if this thread's work was cancelled. A walk calls it before each piece, so
/// only a long loop of another kind needs to.
void pollCancellation();

} // namespace alsp::document
