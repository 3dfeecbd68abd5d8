#pragma once

#include <functional>
#include <memory>
#include <string>

namespace alsp::protocol {

/// One thread that reads, writes and applies edits, and workers for all that may take long.
class EventLoop {
public:
  EventLoop();
  /// Waits for the workers' current jobs, and drops the rest.
  ~EventLoop();

  /// Returns once there is nothing left to read or write.
  void run();
  /// Runs a job on the loop's thread, after the messages that have been read. Any thread may call
  /// it.
  void post(std::function<void()> job);
  /// The loop keeps running until the job is done.
  void postToWorker(std::function<void()> job);

private:
  friend class Connection;
  struct State;
  std::unique_ptr<State> state;
};

/// Framed messages over a pair of file descriptors. Only the loop's thread may use it.
class Connection {
public:
  Connection(EventLoop &loop, int input, int output);
  ~Connection();

  /// `onEnd` is told why the input ended; that is empty if the other side simply closed it.
  void listen(std::function<void(std::string)> onMessage,
              std::function<void(const std::string &)> onEnd);
  /// Reads no further message. What was sent is still written.
  void stopListening();
  void send(std::string_view body);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace alsp::protocol
