#pragma once

// Reports the progress of long work to the editor.

#include "protocol/Rpc.h"
#include "protocol/Transport.h"

#include <optional>

namespace alsp::server {

/// Tells the editor of the jobs that turn out to be long. It lives on the loop's thread.
class Progress {
public:
  using Id = uint64_t;

  struct Job {
    std::string title;
    /// The editor's own token for it, as JSON text.
    std::optional<std::string> token;
    /// Set if the user may cancel it.
    std::function<void()> onCancel;
  };

  Progress(protocol::EventLoop &loop, protocol::Endpoint &editor) : loop(loop), editor(editor) {}

  /// Until this, only a job with a token is shown.
  void allowOwnTokens() { makesTokens = true; }

  Id begin(Job job);
  void end(Id id);
  void cancel(const std::string &token);

private:
  void reveal(Id id);
  void sendBegin(const Job &job);
  void sendEnd(const Job &job);

  protocol::EventLoop &loop;
  protocol::Endpoint &editor;
  bool makesTokens = false;
  Id lastId = 0;
  std::map<Id, Job> hidden;
  std::map<Id, Job> shown;
};

} // namespace alsp::server
