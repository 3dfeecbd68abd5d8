#include "protocol/Transport.h"

#include "protocol/Framing.h"

#include <climits>
#include <poll.h>
#include <sys/epoll.h>
#include <unistd.h>
#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>

namespace alsp::protocol {
namespace {

/// The number of workers in each `Lane`.
constexpr std::array<size_t, 5> kWorkerCounts{3, 3, 2, 1, 4};

bool isPassingError() { return errno == EINTR || errno == EAGAIN; }

} // namespace

/// Waits until a descriptor can be read or written. Asio would make it non-blocking, and so break
/// every other program that shares it, such as the shell of a terminal. So Asio is given only an
/// epoll instance that watches it.
class Readiness {
public:
  /// `event` is `POLLIN` or `POLLOUT`.
  Readiness(asio::io_context &context, int descriptor, short event)
      : descriptor(descriptor), event(event), watcher(context, epoll_create1(EPOLL_CLOEXEC)) {
    // This fails for a regular file, which is always ready.
    epoll_event wanted{.events = event == POLLIN ? EPOLLIN : EPOLLOUT};
    epoll_ctl(watcher.native_handle(), EPOLL_CTL_ADD, descriptor, &wanted);
  }

  /// A descriptor that has failed or ended is ready too.
  bool isReady() const {
    pollfd wanted{.fd = descriptor, .events = event};
    return poll(&wanted, 1, 0) > 0;
  }

  /// Runs the job later, on the loop's thread.
  void whenReady(EventLoop::Job job) {
    auto retry = [this, job = std::move(job)](asio::error_code = {}) mutable {
      isReady() ? job() : whenReady(std::move(job));
    };
    if (isReady())
      asio::post(watcher.get_executor(), std::move(retry));
    else
      watcher.async_wait(asio::posix::stream_descriptor::wait_read, std::move(retry));
  }

  const int descriptor;

private:
  short event;
  asio::posix::stream_descriptor watcher;
};

struct EventLoop::State {
  asio::io_context context{1};
  /// Each is started by its first job.
  std::array<std::optional<asio::thread_pool>, kWorkerCounts.size()> lanes;
};

EventLoop::EventLoop() : state(std::make_unique<State>()) {}

// A worker may post to the loop until it has been joined.
EventLoop::~EventLoop() {
  for (std::optional<asio::thread_pool> &workers : state->lanes)
    workers.reset();
}

void EventLoop::run() {
  auto guard = asio::make_work_guard(state->context);
  state->context.run();
}

void EventLoop::stop() { state->context.stop(); }

void EventLoop::post(Job job) { asio::post(state->context, std::move(job)); }

void EventLoop::postAfter(std::chrono::milliseconds delay, Job job) {
  auto timer = std::make_shared<asio::steady_timer>(state->context, delay);
  timer->async_wait([timer, job = std::move(job)](asio::error_code) { job(); });
}

void EventLoop::postToWorker(Lane lane, Job job) {
  auto index = static_cast<size_t>(lane);
  if (!state->lanes[index])
    state->lanes[index].emplace(kWorkerCounts[index]);
  asio::post(*state->lanes[index], std::move(job));
}

struct Connection::State {
  Readiness input;
  Readiness output;
  Listener listener;
  Unframer unframer;
  std::array<char, size_t{1} << 16> incoming;
  /// The bytes that are being written, how many of them have gone, and those that wait.
  std::string writing;
  size_t written = 0;
  std::string waiting;
  bool isListening = true;
  bool hasFailed = false;

  void read() {
    if (!isListening)
      return;
    ssize_t size = ::read(input.descriptor, incoming.data(), incoming.size());
    bool hasEnded = size == 0 || (size < 0 && !isPassingError());
    unframer.feed({incoming.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))});
    for (const std::string &fault : unframer.takeFaults())
      if (isListening)
        listener.onFault(fault);
    while (std::optional<std::string> message = isListening ? unframer.next() : std::nullopt)
      listener.onMessage(std::move(*message));
    if (hasEnded)
      end();
    else if (isListening)
      input.whenReady([this] { read(); });
  }

  void write() {
    while (!hasFailed && !writing.empty() && output.isReady()) {
      // A descriptor that is ready takes this much without blocking.
      size_t most = std::min<size_t>(PIPE_BUF, writing.size() - written);
      ssize_t size = ::write(output.descriptor, writing.data() + written, most);
      if (size < 0 && !isPassingError())
        fail();
      written += std::max<ssize_t>(size, 0);
      if (written == writing.size()) {
        writing = std::exchange(waiting, {});
        written = 0;
      }
    }
    if (!hasFailed && !writing.empty())
      output.whenReady([this] { write(); });
  }

  void end() {
    if (std::exchange(isListening, false))
      listener.onEnd();
  }

  void fail() {
    hasFailed = true;
    waiting = {};
    end();
  }
};

Connection::Connection(EventLoop &loop, int input, int output)
    : state(new State{Readiness(loop.state->context, input, POLLIN),
                      Readiness(loop.state->context, output, POLLOUT)}) {}

Connection::~Connection() = default;

void Connection::listen(Listener listener) {
  state->listener = std::move(listener);
  state->input.whenReady([this] { state->read(); });
}

void Connection::stopListening() { state->end(); }

void Connection::send(std::string_view body) {
  if (state->waiting.size() > kMaxBacklog)
    state->fail();
  if (state->hasFailed)
    return;
  if (!state->writing.empty()) {
    state->waiting += frame(body);
    return;
  }
  state->writing = frame(body);
  state->write();
}

bool Connection::isFlushed() const { return state->writing.empty(); }

bool Connection::isBroken() const {
  // With no event asked for, only an error or a hang-up is reported.
  pollfd output{.fd = state->output.descriptor};
  return state->hasFailed || poll(&output, 1, 0) > 0;
}

} // namespace alsp::protocol
