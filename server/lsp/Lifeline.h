#pragma once

// Ends a session when its editor has gone.

#include "protocol/Transport.h"

namespace alsp::server {

/// Stops the loop when the editor is gone, or has had all that it asked for before it left.
class Lifeline {
public:
  Lifeline(protocol::EventLoop &loop, protocol::Connection &connection)
      : loop(loop), connection(connection) {}

  /// The editor's children may hold our input open after it has died. A process that we cannot see,
  /// as from within a container, is ignored.
  void followProcess(int64_t id);
  /// The input has ended.
  void stopOnce(std::function<bool()> hasNoWork);

private:
  void pollProcess(int64_t id);
  void drain(std::chrono::milliseconds patience);

  protocol::EventLoop &loop;
  protocol::Connection &connection;
  std::function<bool()> isIdle;
};

} // namespace alsp::server
