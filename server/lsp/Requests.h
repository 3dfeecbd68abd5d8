#pragma once

// Keeps track of the requests that wait for an answer, so that each is answered exactly once.

#include "server/lsp/Progress.h"

#include <atomic>

namespace alsp::server {

/// More requests than this, all unanswered, are refused.
constexpr size_t kMaxPendingRequests = 10'000;

/// The requests that await their one reply. It lives on the loop's thread.
class Requests {
public:
  struct Ticket {
    protocol::RequestId id;
    Progress::Id progress = 0;
    /// The reply has been sent, so any further work is in vain. Workers read it.
    std::atomic<bool> isSettled = false;
  };
  using Handle = std::shared_ptr<Ticket>;

  Requests(protocol::EventLoop &loop, protocol::Endpoint &editor, Progress &progress)
      : loop(loop), editor(editor), progress(progress) {}
  /// Has the workers give up.
  ~Requests();

  /// `job` describes it, should it take long.
  Handle accept(const protocol::RequestId &id, Progress::Job job);
  /// Replies with what `answer` returns or throws on a worker.
  void answerOn(protocol::Lane lane, const Handle &ticket, std::function<protocol::Json()> answer);
  void fail(const Handle &ticket, const protocol::RpcError &error);
  /// Replies at once, whatever its worker is doing.
  void cancel(const protocol::RequestId &id);

  bool empty() const { return pending.empty(); }

private:
  void settle(const Handle &ticket, const std::string &reply);

  protocol::EventLoop &loop;
  protocol::Endpoint &editor;
  Progress &progress;
  std::map<protocol::RequestId, Handle> pending;
};

} // namespace alsp::server
