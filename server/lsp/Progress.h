#pragma once

// Reports the progress of long work to the editor.

#include "protocol/Rpc.h"
#include "protocol/Transport.h"

#include <functional>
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
  /// Says how far a job has come. A job that is not shown ignores it.
  void report(Id id, const std::string &message, unsigned percentage);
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

/// While it lives, `reportProgress` on this thread calls `report`.
class ProgressScope {
public:
  using Reporter = std::function<void(std::string message, unsigned percentage)>;

  explicit ProgressScope(Reporter report);
  ~ProgressScope();
  ProgressScope(const ProgressScope &) = delete;
  ProgressScope &operator=(const ProgressScope &) = delete;

  Reporter report;
};

/// Lets a worker say how far it has come with its request. Of reports in quick succession, the
/// later ones are dropped.
void reportProgress(std::string message, unsigned percentage);

} // namespace alsp::server
