#include "protocol/Transport.h"

#include "protocol/Framing.h"

#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <asio/write.hpp>

namespace alsp::protocol {
namespace {

/// With two, a hover need not wait for a lowering.
constexpr size_t kWorkerCount = 2;

} // namespace

struct EventLoop::State {
  asio::io_context context{1};
  asio::thread_pool workers{kWorkerCount};
};

EventLoop::EventLoop() : state(std::make_unique<State>()) {}
EventLoop::~EventLoop() = default;

void EventLoop::run() { state->context.run(); }

void EventLoop::post(std::function<void()> job) { asio::post(state->context, std::move(job)); }

void EventLoop::postToWorker(std::function<void()> job) {
  asio::post(state->workers,
             [job = std::move(job), guard = asio::make_work_guard(state->context)] { job(); });
}

struct Connection::State {
  asio::posix::stream_descriptor input;
  asio::posix::stream_descriptor output;
  std::function<void(std::string)> onMessage;
  std::function<void(const std::string &)> onEnd;
  Unframer unframer;
  std::array<char, size_t{1} << 16> incoming;
  /// The bytes that are being written, and those that wait.
  std::string writing;
  std::string waiting;
  bool isListening = true;

  void read() {
    input.async_read_some(asio::buffer(incoming), [this](asio::error_code error, size_t size) {
      unframer.feed({incoming.data(), size});
      while (std::optional<std::string> message = isListening ? unframer.next() : std::nullopt)
        onMessage(std::move(*message));
      if (isListening && (error || !unframer.failure().empty()))
        onEnd(unframer.failure());
      else if (isListening)
        read();
    });
  }

  void write() {
    writing = std::exchange(waiting, {});
    if (!writing.empty())
      asio::async_write(output, asio::buffer(writing),
                        [this](asio::error_code, size_t) { write(); });
  }
};

Connection::Connection(EventLoop &loop, int input, int output)
    : state(new State{asio::posix::stream_descriptor(loop.state->context, input),
                      asio::posix::stream_descriptor(loop.state->context, output)}) {}

Connection::~Connection() = default;

void Connection::listen(std::function<void(std::string)> onMessage,
                        std::function<void(const std::string &)> onEnd) {
  state->onMessage = std::move(onMessage);
  state->onEnd = std::move(onEnd);
  state->read();
}

void Connection::stopListening() {
  state->isListening = false;
  state->input.cancel();
}

void Connection::send(std::string_view body) {
  state->waiting += frame(body);
  if (state->writing.empty())
    state->write();
}

} // namespace alsp::protocol
