#include "server/lsp/Requests.h"

#include "document/Cancellation.h"
#include "ir/Wording.h"
#include "server/Log.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using ir::say;
using protocol::ErrorCode;
using protocol::RpcError;

Requests::~Requests() {
  for (const auto &[id, ticket] : pending)
    ticket->isSettled = true;
}

Requests::Handle Requests::accept(const protocol::RequestId &id, Progress::Job job) {
  if (pending.contains(id))
    throw RpcError(ErrorCode::InvalidRequest, "an earlier request with this id is unanswered");
  if (pending.size() == kMaxPendingRequests)
    throw RpcError(ErrorCode::RequestFailed,
                   say("at most ", kMaxPendingRequests, " requests may await their replies"));
  job.onCancel = [this, id] { cancel(id); };
  Handle ticket = std::make_shared<Ticket>();
  ticket->id = id;
  ticket->progress = progress.begin(std::move(job));
  return pending[id] = ticket;
}

void Requests::answerOn(protocol::Lane lane, const Handle &ticket,
                        std::function<protocol::Json()> answer) {
  // The loop outlives its workers, but `this` may not, and is used only once back on the loop.
  loop.postToWorker(lane, [this, &loop = loop, ticket, answer = std::move(answer)] {
    if (ticket->isSettled)
      return;
    document::CancellationScope scope(ticket->isSettled);
    ProgressScope reports([this, &loop, ticket](std::string message, unsigned percentage) {
      loop.post([this, ticket, message = std::move(message), percentage] {
        if (!ticket->isSettled)
          progress.report(ticket->progress, message, percentage);
      });
    });
    loop.post(
        [this, ticket, reply = protocol::replyTo(ticket->id, answer)] { settle(ticket, reply); });
  });
}

void Requests::fail(const Handle &ticket, const RpcError &error) {
  settle(ticket, protocol::errorReply(ticket->id, error));
}

void Requests::cancel(const protocol::RequestId &id) {
  if (auto found = pending.find(id); found != pending.end())
    fail(Handle(found->second), {ErrorCode::RequestCancelled, "the request was cancelled"});
}

void Requests::settle(const Handle &ticket, const std::string &reply) {
  if (ticket->isSettled.exchange(true))
    return;
  if (isLogged(LogLevel::Debug))
    log(LogLevel::Debug, say("answered request ", ticket->id, " in ", reply.size(), " bytes"));
  pending.erase(ticket->id);
  progress.end(ticket->progress);
  editor.send(reply);
}

} // namespace alsp::server
