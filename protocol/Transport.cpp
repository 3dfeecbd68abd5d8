#include "protocol/Transport.h"

#include "protocol/Framing.h"

#include <poll.h>
#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>
#include <asio/write.hpp>

namespace alsp::protocol {
namespace {

/// For each `Lane`.
constexpr std::array<size_t, 4> kWorkerCounts{3, 3, 2, 1};

} // namespace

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

void EventLoop::whenReadable(int descriptor, Job job) {
  std::shared_ptr<asio::posix::stream_descriptor> borrowed(
      new asio::posix::stream_descriptor(state->context, descriptor),
      [](asio::posix::stream_descriptor *stream) {
        stream->release();
        delete stream;
      });
  borrowed->async_wait(asio::posix::stream_descriptor::wait_read,
                       [borrowed, job = std::move(job)](asio::error_code) {
                         borrowed->release();
                         job();
                       });
}

void EventLoop::onSignal(std::initializer_list<int> signals, Job job) {
  auto set = std::make_shared<asio::signal_set>(state->context);
  for (int signal : signals)
    set->add(signal);
  set->async_wait([set, job = std::move(job)](asio::error_code, int) { job(); });
}

struct Connection::State {
  asio::posix::stream_descriptor input;
  asio::posix::stream_descriptor output;
  Listener listener;
  Unframer unframer;
  std::array<char, size_t{1} << 16> incoming;
  /// The bytes that are being written, and those that wait.
  std::string writing;
  std::string waiting;
  bool isListening = true;
  bool hasFailed = false;

  void read() {
    input.async_read_some(asio::buffer(incoming), [this](asio::error_code error, size_t size) {
      if (!isListening)
        return;
      unframer.feed({incoming.data(), size});
      for (const std::string &fault : unframer.takeFaults())
        if (isListening)
          listener.onFault(fault);
      while (std::optional<std::string> message = isListening ? unframer.next() : std::nullopt)
        listener.onMessage(std::move(*message));
      if (error)
        end();
      else if (isListening)
        read();
    });
  }

  void write() {
    writing = std::exchange(waiting, {});
    if (!writing.empty())
      asio::async_write(output, asio::buffer(writing),
                        [this](asio::error_code error, size_t) { error ? fail() : write(); });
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
    : state(new State{asio::posix::stream_descriptor(loop.state->context, dup(input)),
                      asio::posix::stream_descriptor(loop.state->context, dup(output))}) {}

Connection::~Connection() = default;

void Connection::listen(Listener listener) {
  state->listener = std::move(listener);
  state->read();
}

void Connection::stopListening() { state->end(); }

void Connection::send(std::string_view body) {
  if (state->waiting.size() > kMaxBacklog)
    state->fail();
  if (state->hasFailed)
    return;
  state->waiting += frame(body);
  if (state->writing.empty())
    state->write();
}

bool Connection::isFlushed() const { return state->writing.empty(); }

bool Connection::isBroken() const {
  // With no event asked for, only an error or a hang-up is reported.
  pollfd output{.fd = state->output.native_handle()};
  return state->hasFailed || poll(&output, 1, 0) > 0;
}

} // namespace alsp::protocol
