#include "server/lsp/Testing.h"

#include "document/Cancellation.h"
#include "server/lit/Failures.h"
#include "server/lsp/Session.h"
#include "server/workspace/Files.h"
#include "server/workspace/Sources.h"

#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using protocol::ErrorCode;
using protocol::RpcError;

namespace {

Json findTests(const std::string &root, const protocol::ClientCapabilities &client) {
  Json tests = Json::array();
  for (const FoundSources::File &file : findSources({root}).files) {
    document::pollCancellation();
    llvm::Expected<Source> source = readSource(file.path);
    if (!source)
      consumeError(source.takeError());
    else if (std::optional<Range> line = lit::findFirstRunLine(source->text))
      tests.push_back({{"uri", protocol::uriOfPath(file.path)},
                       {"range", server::toLsp(source->text, *line, encodingOf(client))}});
  }
  return {{"tests", std::move(tests)}};
}

/// `view` has the text that was run.
Json describeOutput(const View &view, const lit::Script &script, const FileCheckRecord &call) {
  text::Text output(call.input);
  lit::FileCheckOptions options = call.options();
  auto inOutput = [&](Range range) {
    return server::toLsp(output, range, encodingOf(view.client));
  };
  Json matches = Json::array();
  auto add = [&](uint32_t line, Range range, const char *status) -> Json & {
    return matches.emplace_back(
        Json{{"directive", view.toLsp(directiveRange(view.snapshot.text(), line, options))},
             {"output", inOutput(range)},
             {"status", status},
             {"captures", Json::array()}});
  };
  for (const lit::Match &match : call.result.matches) {
    Json &captures = add(match.line, match.range, "matched")["captures"];
    for (const lit::Capture &capture : match.captures)
      captures.push_back({{"name", capture.name},
                          {"value", output.slice(capture.range)},
                          {"output", inOutput(capture.range)}});
  }
  for (const lit::Mismatch &mismatch : call.result.mismatches)
    if (mismatch.line)
      add(*mismatch.line, outputAtFault(output, mismatch), "failed");
  return {{"run", view.toLsp(script.runLines[call.step].range())},
          {"prefixes", options.prefixes},
          {"text", call.input},
          {"matches", std::move(matches)}};
}

Json describeResult(const View &view, const TestResult &result) {
  constexpr std::array kStatuses{"passed", "failed", "skipped", "expectedFailure"};
  Json json{{"status", kStatuses[static_cast<size_t>(result.status)]},
            {"message", result.message},
            {"failures", Json::array()},
            {"log", result.log},
            {"outputs", Json::array()}};
  for (const ir::Diagnostic &failure : result.failures)
    json["failures"].push_back(view.toLsp(diagnostics::Problem{failure, ir::Severity::Error}));
  lit::Script script = lit::readScript(view.snapshot.text());
  for (const FileCheckRecord &call : result.calls)
    json["outputs"].push_back(describeOutput(view, script, call));
  return json;
}

std::shared_ptr<const LastRun> lastRunOf(const TestResult &result) {
  auto run = std::make_shared<LastRun>(LastRun{result.failures});
  for (const FileCheckRecord &call : result.calls)
    for (const lit::Match &match : call.result.matches)
      for (const lit::Capture &capture : match.captures)
        run->captured.push_back({match.line, capture.name,
                                 call.input.substr(capture.range.begin, capture.range.size())});
  return run;
}

/// One edit of whole lines, so that it neither splits a character nor a line ending.
text::Edit editBetween(const text::Text &before, const text::Text &after) {
  text::Damage damage = after.damageSince(before);
  Offset begin = before.lineRange(before.lineOf(damage.begin)).begin;
  Offset end = before.lineRange(before.lineOf(damage.oldEnd) + 1).begin;
  return {{begin, end}, after.slice({begin, damage.newEnd + (end - damage.oldEnd)})};
}

/// The view of a test that is not open.
View viewOfFile(const std::string &uri, const std::string &path, const Config &config,
                protocol::ClientCapabilities client) {
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    throw RpcError(ErrorCode::RequestFailed, toString(source.takeError()));
  client.takesVersionedEdits = false;
  return {uri, 0, document::Snapshot(source->text, config.options), {}, client};
}

/// `show` is told of a run of the view's own text.
Json answerTest(const View &view, const Test &test, bool updates,
                llvm::function_ref<void(const TestResult &)> show) {
  auto [updated, result] = updates ? updateTest(test) : TestUpdate{.result = runTest(test)};
  if (!updated) {
    show(result);
    Json json = describeResult(view, result);
    if (updates)
      json["edit"] = nullptr;
    return json;
  }
  Json json =
      describeResult({view.uri, 0, view.snapshot.update(*updated), {}, view.client}, result);
  json["edit"] = view.toLsp(ArrayRef(editBetween(test.text, *updated)));
  return json;
}

} // namespace

bool isTestCommand(const Json &command) {
  return command == kFindTestsCommand || command == kTestCommand || command == kUpdateTestCommand;
}

std::optional<ide::Hover> hoverInTest(const View &view, Offset offset) {
  return ide::hoverCheckVariable(view.snapshot.text(), offset,
                                 view.lastRun ? ArrayRef(view.lastRun->captured)
                                              : ArrayRef<ide::CapturedValue>());
}

void Session::runTestCommand(const protocol::RequestId &id, const Json &params, Progress::Job job) {
  std::string uri = params.at("arguments").at(0).at("uri");
  std::optional<std::string> path = protocol::pathOfUri(uri);
  if (!path)
    throw RpcError(ErrorCode::RequestFailed, "a test must be a file; save it first");
  bool updates = params.at("command") == kUpdateTestCommand;
  job.title = ir::say(updates ? "Updating " : "Running ", llvm::sys::path::filename(*path));
  if (params.at("command") == kFindTestsCommand) {
    job.title = "Looking for lit tests";
    requests.answerOn(protocol::Lane::Tests, requests.accept(id, std::move(job)),
                      [path, client = client] { return findTests(*path, client); });
    return;
  }
  // The user may just have followed the advice to set `tools`.
  Configs::Found found = Configs(Configs::Dialects::Find).forFile(*path);
  if (!found.error.empty())
    throw RpcError(ErrorCode::RequestFailed, found.error);

  auto open = documents.find(uri);
  std::weak_ptr<OpenDocument> document = open == documents.end() ? nullptr : open->second;
  auto answer = [&loop = loop, uri, path, document, client = client, config = found.config,
                 updates](const View *openView) {
    View view = openView ? *openView : viewOfFile(uri, *path, *config, client);
    return answerTest(view, {*path, view.snapshot.text(), config->tools}, updates,
                      [&](const TestResult &result) {
                        loop.post([document, version = view.version, run = lastRunOf(result)] {
                          if (std::shared_ptr<OpenDocument> stillOpen = document.lock())
                            stillOpen->showTestRun(version, run);
                        });
                      });
  };
  Requests::Handle ticket = requests.accept(id, std::move(job));
  auto start = [this, ticket, answer](const std::shared_ptr<const View> &view) {
    requests.answerOn(protocol::Lane::Tests, ticket, [answer, view] { return answer(view.get()); });
  };
  if (open == documents.end())
    return start(nullptr);
  open->second->await(
      {OpenDocument::Need::Checks, [ticket] { return !ticket->isSettled; },
       [this, ticket, start](const std::shared_ptr<const View> &view) {
         if (view)
           start(view);
         else
           requests.fail(ticket, {ErrorCode::InternalError, "the document could not be checked"});
       }});
}

} // namespace alsp::server
