#include "server/lsp/Progress.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using protocol::Json;

namespace {

/// A shorter job would only make the editor's status line blink.
constexpr std::chrono::milliseconds kLongJob{300};

std::string progressOf(const Progress::Job &job, const Json &value) {
  return protocol::notification("$/progress",
                                {{"token", Json::parse(*job.token)}, {"value", value}});
}

} // namespace

Progress::Id Progress::begin(Job job) {
  Id id = ++lastId;
  if (job.token) {
    sendBegin(shown[id] = std::move(job));
  } else if (makesTokens) {
    hidden[id] = std::move(job);
    loop.postAfter(kLongJob, [this, id] { reveal(id); });
  }
  return id;
}

void Progress::reveal(Id id) {
  auto found = hidden.find(id);
  if (found == hidden.end())
    return;
  Json token = "affine-lsp/" + std::to_string(id);
  Job job = found->second;
  job.token = token.dump();
  editor.ask("window/workDoneProgress/create", {{"token", token}}, [this, id, job](bool isCreated) {
    if (!isCreated)
      return;
    sendBegin(job);
    if (hidden.erase(id) > 0)
      shown[id] = job;
    else
      sendEnd(job);
  });
}

void Progress::end(Id id) {
  hidden.erase(id);
  if (auto entry = shown.extract(id))
    sendEnd(entry.mapped());
}

void Progress::cancel(const std::string &token) {
  auto found = std::ranges::find(shown, token, [](auto &entry) { return *entry.second.token; });
  // Cancelling ends the job, and so would destroy the original.
  if (std::function<void()> onCancel = found == shown.end() ? nullptr : found->second.onCancel)
    onCancel();
}

void Progress::sendBegin(const Job &job) {
  editor.send(progressOf(
      job, {{"kind", "begin"}, {"title", job.title}, {"cancellable", job.onCancel != nullptr}}));
}

void Progress::sendEnd(const Job &job) { editor.send(progressOf(job, {{"kind", "end"}})); }

} // namespace alsp::server
