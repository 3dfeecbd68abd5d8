#include "server/lsp/Lifeline.h"

#include <cerrno>
#include <csignal>

namespace alsp::server {

using namespace std::chrono_literals;

namespace {

constexpr auto kProcessPoll = 1s;
constexpr auto kDrainPoll = 2ms;
/// How long the last messages may lie unread.
constexpr auto kPatience = 10s;

bool exists(int64_t process) {
  return process > 0 && process <= INT32_MAX &&
         (kill(static_cast<pid_t>(process), 0) == 0 || errno == EPERM);
}

} // namespace

void Lifeline::followProcess(int64_t id) {
  if (exists(id))
    pollProcess(id);
}

void Lifeline::pollProcess(int64_t id) {
  loop.postAfter(kProcessPoll, [this, id] { exists(id) ? pollProcess(id) : loop.stop(); });
}

void Lifeline::stopOnce(std::function<bool()> hasNoWork) {
  isIdle = std::move(hasNoWork);
  loop.post([this] { drain(kPatience); });
}

void Lifeline::drain(std::chrono::milliseconds patience) {
  bool isDone = isIdle();
  if (connection.isBroken() || (isDone && (connection.isFlushed() || patience <= 0ms)))
    loop.stop();
  else
    loop.postAfter(kDrainPoll, [=, this] { drain(isDone ? patience - kDrainPoll : patience); });
}

} // namespace alsp::server
