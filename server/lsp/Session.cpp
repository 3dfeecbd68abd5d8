#include "server/lsp/Session.h"

#include "server/Heap.h"
#include "server/Version.h"
#include "server/lsp/Features.h"
#include "server/lsp/Handlers.h"
#include "server/lsp/Testing.h"
#include "server/lsp/TextSync.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using ir::say;
using protocol::ErrorCode;
using protocol::Lane;
using protocol::RequestId;
using protocol::RpcError;
using Need = OpenDocument::Need;

namespace {

constexpr llvm::StringLiteral kPullDiagnostics = "textDocument/diagnostic";
/// How long lints may go on after the input has ended.
constexpr std::chrono::seconds kLastLints{1};

/// The user waits for these with a finger on the keys, and they cost the same in any file.
Lane laneOf(StringRef method) {
  bool isQuick = llvm::is_contained<StringRef>(
      {"textDocument/hover", "textDocument/definition", "textDocument/completion",
       "completionItem/resolve", "textDocument/signatureHelp", "textDocument/selectionRange",
       "textDocument/onTypeFormatting", "textDocument/prepareRename",
       "textDocument/semanticTokens/range", kPullDiagnostics},
      method);
  return isQuick ? Lane::QuickRequests : Lane::SlowRequests;
}

/// Null if there is nothing at the JSON pointer.
const Json &lookUp(const Json &root, const char *path) {
  static const Json nothing;
  Json::json_pointer pointer(path);
  return root.contains(pointer) ? root.at(pointer) : nothing;
}

Progress::Job jobOf(StringRef method, const Json &params) {
  const Json &command = lookUp(params, "/command");
  const Json &token = lookUp(params, "/workDoneToken");
  std::string name =
      command.is_string() ? command.get<std::string>() : method.split('/').second.str();
  return {llvm::StringSwitch<std::string>(name)
              .Case("affine.lower", "Lowering")
              .Cases({"affine.transform", "affine.listTransforms"}, "Transforming")
              .Case("affine.run", "Running")
              .Case("affine.compare", "Comparing")
              .Case("affine.comparePasses", "Comparing the passes")
              .Cases({"affine.changes", "affine.nextChange"}, "Finding the changes")
              .Default(say("Working on ", name)),
          token.is_string() || token.is_number() ? std::optional(token.dump()) : std::nullopt};
}

Json pullDiagnostics(const View &view, const Json &params) {
  Json items = std::move(diagnosticsNear(view, params)["diagnostics"]);
  std::string resultId = llvm::utohexstr(
      llvm::xxh3_64bits(items.dump(-1, ' ', false, Json::error_handler_t::replace)));
  if (lookUp(params, "/previousResultId") == resultId)
    return {{"kind", "unchanged"}, {"resultId", resultId}};
  return {{"kind", "full"}, {"resultId", resultId}, {"items", std::move(items)}};
}

Json fileWatchers() {
  Json watchers = Json::array();
  for (StringRef name :
       {StringRef(kConfigName), StringRef(kCompileCommandsName), {"*.mlir"}, {"*.td"}})
    watchers.push_back({{"globPattern", say("**/", name)}});
  Json registration{{"id", "configuration"},
                    {"method", "workspace/didChangeWatchedFiles"},
                    {"registerOptions", {{"watchers", std::move(watchers)}}}};
  return {{"registrations", Json::array({registration})}};
}

bool bearsOnConfig(StringRef uri) {
  return uri.ends_with(kConfigName) || uri.ends_with(kCompileCommandsName) || uri.ends_with(".td");
}

bool namesConfig(const Json &changes) {
  return llvm::any_of(changes, [](const Json &change) {
    return bearsOnConfig(change.at("uri").get<std::string>());
  });
}

/// A popup for each file would bury the editor.
std::string messageOf(const ProjectDialects &dialects) {
  size_t count = dialects.failures.size();
  return count == 0
             ? ""
             : say(dialects.failures[0],
                   count == 1 ? "" : say(" (`affine-lsp dialects` lists ", count - 1, " more)"));
}

OpenDocument::Linter newLinter() {
  return
      [linter = std::make_shared<diagnostics::Linter>(diagnostics::CarriedLints::kMostHints)](
          const document::Snapshot &snapshot, Offset focus, llvm::function_ref<bool()> shouldStop) {
        return linter->lint(snapshot, focus, shouldStop);
      };
}

} // namespace

Session::Session(protocol::EventLoop &loop, protocol::Connection &connection, std::string name)
    : loop(loop), connection(connection), name(std::move(name)), lifeline(loop, connection),
      progress(loop, *this), requests(loop, *this, progress), workspace(loop, progress),
      dialects(loop, progress, [this] { reloadConfigs(); }) {
  connection.listen({[this](std::string body) { receive(std::move(body)); },
                     [this](const std::string &reason) { refuse(reason); },
                     [this] {
                       this->loop.postAfter(kLastLints, [this] { stopLinting(); });
                       lifeline.stopOnce([this] { return isIdle(); });
                     }});
}

Session::~Session() { stopLinting(); }

void Session::stopLinting() {
  for (const auto &[uri, document] : documents)
    document->stopLinting();
}

bool Session::isIdle() const {
  return requests.empty() &&
         llvm::all_of(documents, [](const auto &entry) { return entry.second->isIdle(); });
}

void Session::onFault(const std::string &message) {
  // One editor must not flood a log that others share.
  constexpr size_t kMostWarnings = 20;
  log(++faultCount <= kMostWarnings ? LogLevel::Warning : LogLevel::Debug,
      say(name, ": ", message));
}

void Session::showError(const std::string &message) {
  constexpr int kErrorMessage = 1;
  if (std::exchange(lastShownError, message) != message)
    send(protocol::notification("window/showMessage",
                                {{"type", kErrorMessage}, {"message", message}}));
}

void Session::withdrawError(const std::string &message) {
  if (lastShownError == message)
    lastShownError.clear();
  send(protocol::notification("$/affine/withdrawMessage", {{"message", message}}));
}

Json Session::initialize(const Json &params) {
  if (phase != Phase::New)
    throw RpcError(ErrorCode::InvalidRequest, "the server is already initialized");
  client = protocol::ClientCapabilities(params);
  // Lints and changes to the configuration come without an edit, so an editor that cannot be told
  // to pull again would miss them.
  pullsDiagnostics = lookUp(params, "/capabilities/textDocument/diagnostic").is_object() &&
                     lookUp(params, "/capabilities/workspace/diagnostics/refreshSupport") == true;
  if (lookUp(params, "/capabilities/window/workDoneProgress") == true)
    progress.allowOwnTokens();
  if (const Json &process = lookUp(params, "/processId"); process.is_number_integer())
    followProcess(process);
  if (const Json &editor = lookUp(params, "/clientInfo/name"); editor.is_string())
    log(LogLevel::Info, say(name, " is ", editor.get<std::string>()));
  workspace.initialize(params, client);
  if (!client.watchesFiles)
    dialects.startPolling();
  changeSettings(lookUp(params, "/initializationOptions"));
  phase = Phase::Running;

  Json capabilities = capabilitiesFor(client);
  if (client.showsLowering || client.runsTests || client.debugs)
    capabilities["codeLensProvider"] = {{"resolveProvider", false}};
  if (pullsDiagnostics)
    capabilities["diagnosticProvider"] = {{"identifier", "affine-lsp"},
                                          {"interFileDependencies", false},
                                          {"workspaceDiagnostics", false}};
  return {{"capabilities", std::move(capabilities)},
          {"serverInfo", {{"name", "affine-lsp"}, {"version", kVersion}}}};
}

void Session::onRequest(const RequestId &id, const std::string &method, Json &params) {
  if (isLogged(LogLevel::Debug))
    log(LogLevel::Debug, say(name, ": request ", id, " ", method));
  if (method == "initialize") {
    send(protocol::replyTo(id, [&] { return initialize(params); }));
  } else if (phase == Phase::New) {
    throw RpcError(ErrorCode::ServerNotInitialized, "the first request must be `initialize`");
  } else if (phase == Phase::ShutDown) {
    throw RpcError(ErrorCode::InvalidRequest, "the server is shut down");
  } else if (method == "shutdown") {
    phase = Phase::ShutDown;
    stopLinting();
    send(protocol::replyTo(id, [] { return Json(); }));
  } else if (method == kPullDiagnostics) {
    answerFromView(id, method, params, "/textDocument/uri", pullDiagnostics);
  } else if (method == "textDocument/inlayHint") {
    answerFromView(id, method, params, "/textDocument/uri",
                   [now = settings](const View &view, const Json &given) {
                     return inlayHints(view, given, now);
                   });
  } else if (method == "textDocument/codeLens") {
    answerFromView(
        id, method, params, "/textDocument/uri",
        [now = settings](const View &view, const Json &) { return codeLenses(view, now); });
  } else if (method == "workspace/symbol") {
    searchSymbols(id, params);
  } else if (method == "workspace/executeCommand" &&
             lookUp(params, "/command") == kShowRefusalsCommand) {
    send(protocol::notification("window/showMessage", refusalsMessage(params)));
    send(protocol::replyTo(id, [] { return Json(); }));
  } else if (method == "workspace/executeCommand" && isTestCommand(lookUp(params, "/command"))) {
    runTestCommand(id, params, jobOf(method, params));
  } else {
    answerFeature(id, method, params);
  }
}

void Session::answerFeature(const RequestId &id, const std::string &method, Json &params) {
  const Feature *feature = findFeature(method);
  if (!feature)
    throw RpcError(ErrorCode::MethodNotFound, say("there is no method `", method, "`"));
  // Some clients ask to resolve an action that has its edit already.
  if (method == "codeAction/resolve" && !params.contains("data"))
    send(protocol::replyTo(id, [&] { return std::move(params); }));
  else
    answerFromView(id, method, params, feature->uriPointer, feature->answer);
}

void Session::answerFromView(const RequestId &id, const std::string &method, Json &params,
                             const char *uriPointer, Answer answer) {
  OpenDocument &document = documentAt(params.at(Json::json_pointer(uriPointer)));
  // An editor that cannot be told to ask again has this one chance to get the lints.
  Need need = method == kPullDiagnostics && !pullsDiagnostics ? Need::Lints
              : method == "textDocument/codeAction"           ? Need::LintsIfQuick
                                                              : Need::Checks;
  Requests::Handle ticket = requests.accept(id, jobOf(method, params));
  document.await(
      {need, [ticket] { return !ticket->isSettled; },
       [this, ticket, lane = laneOf(method), answer = std::move(answer),
        params = std::make_shared<Json>(std::move(params))](std::shared_ptr<const View> view) {
         if (view)
           requests.answerOn(lane, ticket, [answer, params, view = std::move(view)] {
             return answer(*view, *params);
           });
         else
           requests.fail(ticket, {ErrorCode::InternalError, "the document could not be checked"});
       }});
}

void Session::searchSymbols(const RequestId &id, const Json &params) {
  struct Search {
    std::string query;
    Workspace::Views open;
    /// The documents and the index that are not ready yet.
    size_t awaited = 0;
  };
  auto search = std::make_shared<Search>(Search{params.at("query"), {}, documents.size() + 1});
  Requests::Handle ticket = requests.accept(id, jobOf("workspace/symbol", params));
  auto arrive = [this, search, ticket](std::shared_ptr<const View> view) {
    if (view)
      search->open.push_back(std::move(view));
    if (--search->awaited == 0)
      requests.answerOn(Lane::SlowRequests, ticket, workspace.search(search->query, search->open));
  };
  for (const auto &[uri, document] : documents)
    document->await({Need::Checks, [ticket] { return !ticket->isSettled; }, arrive});
  workspace.whenCurrent([arrive] { arrive(nullptr); });
}

void Session::changeSettings(const Json &given) {
  for (const std::string &mistake : settings.update(given))
    showError(mistake);
  if (phase == Phase::Running && client.refreshesInlayHints)
    ask("workspace/inlayHint/refresh", nullptr);
  if (phase == Phase::Running && client.refreshesCodeLenses)
    ask("workspace/codeLens/refresh", nullptr);
}

void Session::onNotification(const std::string &method, Json &params) {
  if (isLogged(LogLevel::Debug))
    log(LogLevel::Debug, say(name, ": ", method));
  if (method == "exit")
    connection.stopListening();
  else if (method == "$/cancelRequest")
    requests.cancel(params.at("id").dump());
  if (phase != Phase::Running)
    return;
  workspace.onNotification(method, params);
  if (method == "textDocument/didChange") {
    change(params);
  } else if (method == "textDocument/didOpen") {
    open(params.at("textDocument"));
  } else if (method == "textDocument/didClose") {
    close(params.at("textDocument").at("uri"));
  } else if (method == "textDocument/didSave" ||
             (method == "workspace/didChangeWatchedFiles" && namesConfig(params.at("changes")))) {
    dialects.refresh();
    reloadConfigs();
  } else if (method == "workspace/didChangeConfiguration") {
    changeSettings(lookUp(params, "/settings"));
  } else if (method == "window/workDoneProgress/cancel") {
    progress.cancel(params.at("token").dump());
  } else if (method == "initialized" && client.watchesFiles) {
    ask("client/registerCapability", fileWatchers());
  }
}

OpenDocument &Session::documentAt(const std::string &uri) {
  auto found = documents.find(uri);
  if (found == documents.end())
    throw RpcError(ErrorCode::InvalidParams, say(uri, " is not open"));
  return *found->second;
}

void Session::publish(const std::string &diagnostics, bool isRevision) {
  if (diagnostics.empty())
    return;
  if (!pullsDiagnostics)
    send(diagnostics);
  else if (isRevision)
    ask("workspace/diagnostic/refresh", nullptr);
}

void Session::keepInStep(const std::string &uri, llvm::function_ref<void()> readText) {
  try {
    readText();
  } catch (const std::exception &error) {
    showError(say("the server does not have the editor's text of ", uri, ": ", error.what(),
                  "; close it and open it again"));
    throw;
  }
}

void Session::open(Json &item) {
  std::string uri = item.at("uri");
  text::Text text;
  keepInStep(uri, [&] {
    text = openedText(item.at("text").get_ref<const std::string &>(), encodingOf(client));
  });
  // The snapshot is made in the heaps of other threads, which cannot reuse the message's memory.
  constexpr Offset kLargeMessage = 1 << 20;
  item.erase("text");
  if (text.size() >= kLargeMessage)
    loop.postToWorker(Lane::Background, trimHeap);
  OpenDocument::Host host{loop,
                          progress,
                          client,
                          newLinter(),
                          [this](const std::shared_ptr<const View> &,
                                 const std::string &diagnostics,
                                 bool isRevision) { publish(diagnostics, isRevision); },
                          [this](const std::string &failure) {
                            log(LogLevel::Error, failure);
                            showError(failure);
                          }};
  auto document = std::make_shared<OpenDocument>(std::move(host), uri, std::move(text),
                                                 item.at("version").get<int64_t>());
  if (std::shared_ptr<OpenDocument> old = std::exchange(documents[uri], document))
    old->close();
  configs = Configs(Configs::Dialects::Find);
  configure(uri, *document);
}

void Session::change(const Json &params) {
  std::string uri = params.at("textDocument").at("uri");
  OpenDocument &document = documentAt(uri);
  // A change that fails half way leaves the document as it was.
  keepInStep(uri, [&] {
    auto [text, edits] =
        applyChanges(document.text(), params.at("contentChanges"), encodingOf(client));
    document.change(std::move(text), params["textDocument"].at("version"), edits);
  });
}

void Session::close(const std::string &uri) {
  auto entry = documents.extract(uri);
  if (!entry)
    return;
  entry.mapped()->close();
  // Freeing a large document takes a while.
  loop.postToWorker(Lane::Background, [document = std::move(entry.mapped())]() mutable {
    document.reset();
    trimHeap();
  });
  if (!pullsDiagnostics)
    send(protocol::notification("textDocument/publishDiagnostics",
                                {{"uri", uri}, {"diagnostics", Json::array()}}));
}

void Session::configure(const std::string &uri, OpenDocument &document) {
  std::optional<std::string> path = protocol::pathOfUri(uri);
  Configs::Found found = path ? configs.forFile(*path) : Configs::Found{std::make_shared<Config>()};
  if (!found.error.empty()) {
    configErrors.insert(found.error);
    showError(found.error);
  }
  if (found.config->dialects) {
    std::shared_ptr<const ProjectDialects> loaded = dialects.find(*found.config->dialects);
    if (!loaded)
      return;
    if (std::string error = messageOf(*loaded);
        !error.empty() && configErrors.insert(error).second && !earlierErrors.contains(error))
      showError(error);
    auto config = std::make_shared<Config>(*found.config);
    config->options.registry = loaded->registry;
    found.config = std::move(config);
  }
  document.configure(found.config, path && found.config->excludes(*path));
}

void Session::reloadConfigs() {
  configs = Configs(Configs::Dialects::Find);
  earlierErrors = std::exchange(configErrors, {});
  dialects.keepOnly([&] {
    for (const auto &[uri, document] : documents)
      configure(uri, *document);
  });
  for (const std::string &error : std::exchange(earlierErrors, {}))
    if (!configErrors.contains(error))
      withdrawError(error);
}

} // namespace alsp::server
