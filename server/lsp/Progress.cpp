#include "server/lsp/Progress.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using protocol::Json;

namespace {

/// A shorter job would only make the editor's status line blink.
constexpr std::chrono::milliseconds kLongJob{300};

/// An editor cannot show more reports than this allows.
constexpr std::chrono::milliseconds kBetweenReports{100};

thread_local const ProgressScope *currentScope = nullptr;
thread_local std::chrono::steady_clock::time_point nextReport;

std::string progressOf(const Progress::Job &job, const Json &value) {
  return protocol::notification("$/progress",
                                {{"token", Json::parse(*job.token)}, {"value", value}});
}

} // namespace

ProgressScope::ProgressScope(Reporter report) : report(std::move(report)) {
  currentScope = this;
  nextReport = {};
}

ProgressScope::~ProgressScope() { currentScope = nullptr; }

void reportProgress(std::string message, unsigned percentage) {
  auto now = std::chrono::steady_clock::now();
  if (!currentScope || now < nextReport)
    return;
  nextReport = now + kBetweenReports;
  currentScope->report(std::move(message), percentage);
}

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

void Progress::report(Id id, const std::string &message, unsigned percentage) {
  if (auto found = shown.find(id); found != shown.end())
    editor.send(progressOf(found->second,
                           {{"kind", "report"}, {"message", message}, {"percentage", percentage}}));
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
