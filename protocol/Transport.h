#pragma once

// The event loop, its workers, and the connection to an editor.

#include <chrono>
#include <functional>
#include <memory>
#include <string>

namespace alsp::protocol {

/// Each lane has its own workers, so a job waits only for others of its kind.
enum class Lane : uint8_t { Checks, QuickRequests, SlowRequests, Background, Tests };

/// One thread that reads and writes, and workers for all that may take long. Only `post` and `stop`
/// may be called from another thread.
class EventLoop {
public:
  using Job = std::function<void()>;

  EventLoop();
  /// Waits for the workers' current jobs, and drops the rest.
  ~EventLoop();

  /// Returns once `stop` has been called.
  void run();
  void stop();

  /// Runs a job on the loop's thread, after the messages that have been read.
  void post(Job job);
  void postAfter(std::chrono::milliseconds delay, Job job);
  /// The job must not throw.
  void postToWorker(Lane lane, Job job);

private:
  friend class Connection;
  struct State;
  std::unique_ptr<State> state;
};

/// A client that leaves this much unread is taken to be gone.
constexpr size_t kMaxBacklog = size_t{256} << 20;

/// Framed messages over a pair of file descriptors, which it borrows and whose flags it leaves
/// alone. Only the loop's thread may use it, and the loop must have stopped before it is destroyed.
class Connection {
public:
  struct Listener {
    std::function<void(std::string body)> onMessage;
    /// Some bytes were no message, and have been skipped.
    std::function<void(const std::string &reason)> onFault;
    /// The input has ended, or the output is broken. Nothing is called after this.
    std::function<void()> onEnd;
  };

  Connection(EventLoop &loop, int input, int output);
  ~Connection();

  void listen(Listener listener);
  /// Reads no further message, as if the input had ended.
  void stopListening();
  /// Never blocks.
  void send(std::string_view body);

  bool isFlushed() const;
  /// Whether nobody will ever read what is sent.
  bool isBroken() const;

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace alsp::protocol
