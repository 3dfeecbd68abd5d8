#include "server/lsp/Session.h"

#include "server/Version.h"
#include "server/lsp/Features.h"

#include "llvm/Support/raw_ostream.h"

#include <nlohmann/json.hpp>

#include <csignal>
#include <unistd.h>

namespace alsp::server {

using ir::say;
using protocol::ErrorCode;
using protocol::RequestId;
using protocol::RpcError;

namespace {

void checkSize(size_t size) {
  if (size > text::kMaxTextSize)
    throw RpcError(ErrorCode::InvalidParams,
                   say("a document has at most ", text::kMaxTextSize >> 20, " MB"));
}

bool declareSameTraits(const document::Options &a, const document::Options &b) {
  return a.declaredTraits && b.declaredTraits ? *a.declaredTraits == *b.declaredTraits
                                              : a.declaredTraits == b.declaredTraits;
}

Json configWatcher() {
  Json watcher{{"globPattern", say("**/", kConfigName)}};
  Json registration{{"id", "configuration"},
                    {"method", "workspace/didChangeWatchedFiles"},
                    {"registerOptions", {{"watchers", Json::array({watcher})}}}};
  return {{"registrations", Json::array({registration})}};
}

} // namespace

Session::Session(protocol::EventLoop &loop, protocol::Connection &connection)
    : loop(loop), connection(connection) {
  connection.listen([this](std::string body) { receive(std::move(body)); },
                    [this](const std::string &reason) {
                      if (!reason.empty())
                        log(reason);
                    });
}

void Session::log(const std::string &message) { llvm::errs() << "affine-lsp: " << message << "\n"; }

Json Session::initialize(const Json &params) {
  if (phase != Phase::New)
    throw RpcError(ErrorCode::InvalidRequest, "the server is already initialized");
  client = protocol::ClientCapabilities(params);
  phase = Phase::Running;
  return {{"capabilities", capabilitiesFor(client)},
          {"serverInfo", {{"name", "affine-lsp"}, {"version", kVersion}}}};
}

void Session::onRequest(const RequestId &id, const std::string &method, Json &params) {
  if (method == "initialize") {
    send(protocol::replyTo(id, [&] { return initialize(params); }));
  } else if (phase == Phase::New) {
    throw RpcError(ErrorCode::ServerNotInitialized, "the first request must be `initialize`");
  } else if (phase == Phase::ShutDown) {
    throw RpcError(ErrorCode::InvalidRequest, "the server is shut down");
  } else if (method == "shutdown") {
    phase = Phase::ShutDown;
    send(protocol::replyTo(id, [] { return Json(); }));
  } else {
    answerOnWorker(id, method, params);
  }
}

void Session::answerOnWorker(const RequestId &id, const std::string &method, Json &params) {
  const Feature *feature = findFeature(method);
  if (!feature)
    throw RpcError(ErrorCode::MethodNotFound, say("there is no method `", method, "`"));
  // Some clients ask to resolve an action that has its edit already.
  if (method == "codeAction/resolve" && !params.contains("data")) {
    send(protocol::replyTo(id, [&] { return std::move(params); }));
    return;
  }
  std::string uri = params.at(Json::json_pointer(feature->uriPointer));
  Document &document = documentAt(uri);
  refresh(uri, document);

  auto isCancelled = pending[id] = std::make_shared<std::atomic<bool>>(false);
  loop.postToWorker(
      [=, this, view = document.view, params = std::make_shared<Json>(std::move(params))] {
        std::string reply = protocol::replyTo(id, [&] {
          if (*isCancelled)
            throw RpcError(ErrorCode::RequestCancelled, "the request was cancelled");
          return feature->answer(*view, *params);
        });
        loop.post([this, id, reply = std::move(reply)] {
          pending.erase(id);
          send(reply);
        });
      });
}

void Session::onNotification(const std::string &method, Json &params) {
  if (method == "exit")
    connection.stopListening();
  if (phase != Phase::Running)
    return;
  if (method == "textDocument/didChange") {
    change(params);
  } else if (method == "textDocument/didOpen") {
    open(params.at("textDocument"));
  } else if (method == "textDocument/didClose") {
    close(params.at("textDocument").at("uri"));
  } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
    reloadConfigs();
  } else if (method == "$/cancelRequest") {
    if (auto request = pending.find(params.at("id").dump()); request != pending.end())
      *request->second = true;
  } else if (method == "initialized" && client.watchesFiles) {
    send(protocol::request("client/registerCapability", configWatcher()));
  }
}

Session::Document &Session::documentAt(const std::string &uri) {
  auto found = documents.find(uri);
  if (found == documents.end())
    throw RpcError(ErrorCode::InvalidParams, say(uri, " is not open"));
  return found->second;
}

void Session::open(Json &item) {
  std::string uri = item.at("uri");
  const auto &contents = item.at("text").get_ref<const std::string &>();
  checkSize(contents.size());
  Document opened{text::Text(contents), item.at("version")};
  Document &document = documents[uri] = std::move(opened);
  configs = {};
  configure(uri, document);
}

void Session::change(const Json &params) {
  std::string uri = params.at("textDocument").at("uri");
  Document &document = documentAt(uri);
  // A change that fails half way leaves the document as it was.
  text::Text text = document.text;
  for (const Json &edit : params.at("contentChanges")) {
    const auto &inserted = edit.at("text").get_ref<const std::string &>();
    Range range = edit.contains("range") && !edit["range"].is_null()
                      ? fromLsp(text, edit["range"], encodingOf(client))
                      : Range{0, text.size()};
    checkSize(text.size() - range.size() + inserted.size());
    text = text.replace(range, inserted);
  }
  document.version = params["textDocument"].at("version");
  document.text = std::move(text);
  markStale(uri, document);
}

void Session::close(const std::string &uri) {
  if (documents.erase(uri) > 0)
    send(protocol::notification("textDocument/publishDiagnostics",
                                {{"uri", uri}, {"diagnostics", Json::array()}}));
}

void Session::configure(const std::string &uri, Document &document) {
  std::optional<std::string> path = protocol::pathOfUri(uri);
  Configs::Found found = path ? configs.forFile(*path) : Configs::Found{std::make_shared<Config>()};
  constexpr int kErrorMessage = 1;
  if (!found.error.empty() && std::exchange(lastConfigError, found.error) != found.error)
    send(protocol::notification("window/showMessage",
                                {{"type", kErrorMessage}, {"message", found.error}}));
  document.config = found.config;
  document.isExcluded = path && found.config->excludes(*path);
  markStale(uri, document);
}

void Session::reloadConfigs() {
  configs = {};
  for (auto &[uri, document] : documents)
    configure(uri, document);
}

/// The refresh waits for the messages that have been read, so a burst of edits costs one.
void Session::markStale(const std::string &uri, Document &document) {
  if (std::exchange(document.isStale, true))
    return;
  loop.post([this, uri] {
    if (auto found = documents.find(uri); found != documents.end())
      refresh(uri, found->second);
  });
}

void Session::refresh(const std::string &uri, Document &document) {
  if (!std::exchange(document.isStale, false))
    return;
  // The old view is freed only once the new diagnostics are on their way.
  std::shared_ptr<const View> old = document.view;
  const Config &config = *document.config;
  document::Snapshot snapshot = old && declareSameTraits(old->snapshot.options(), config.options)
                                    ? old->snapshot.update(document.text)
                                    : document::Snapshot(document.text, config.options);
  std::vector<ide::Problem> problems;
  if (!document.isExcluded)
    problems = ide::review(snapshot, config.policy);
  document.view = std::make_shared<View>(
      View{uri, document.version, std::move(snapshot), std::move(problems), client});
  send(protocol::notification("textDocument/publishDiagnostics", document.view->diagnostics()));
}

int serveStdio() {
  // A write to an editor that has gone is an error, and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  protocol::EventLoop loop;
  protocol::Connection connection(loop, dup(STDIN_FILENO), dup(STDOUT_FILENO));
  Session session(loop, connection);
  loop.run();
  return session.exitStatus();
}

} // namespace alsp::server
