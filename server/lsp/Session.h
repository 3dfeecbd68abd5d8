#pragma once

// One editor's conversation with the server, from `initialize` to `exit`.

#include "server/Log.h"
#include "server/lsp/DialectWatcher.h"
#include "server/lsp/Lifeline.h"
#include "server/lsp/OpenDocument.h"
#include "server/lsp/Requests.h"
#include "server/lsp/Settings.h"
#include "server/lsp/Workspace.h"

#include <set>

namespace alsp::server {

/// One editor's conversation with the server. It runs on the loop's thread, where it only reads
/// messages, applies edits to the text and hands out work. It stops the loop when it is over.
class Session final : public protocol::Endpoint {
public:
  /// `name` is the editor's in the log.
  Session(protocol::EventLoop &loop, protocol::Connection &connection, std::string name);
  ~Session() override;

  /// 0 if the editor asked for a shutdown before it left.
  int exitStatus() const { return phase == Phase::ShutDown ? 0 : 1; }
  /// Ends the session when that process ends.
  void followProcess(int64_t id) { lifeline.followProcess(id); }

  void onRequest(const protocol::RequestId &id, const std::string &method, Json &params) override;
  void onNotification(const std::string &method, Json &params) override;
  void send(const std::string &body) override { connection.send(body); }
  void onFault(const std::string &message) override;

private:
  enum class Phase : uint8_t { New, Running, ShutDown };
  using Answer = std::function<Json(const View &, const Json &params)>;

  Json initialize(const Json &params);
  void answerFeature(const protocol::RequestId &id, const std::string &method, Json &params);
  void answerFromView(const protocol::RequestId &id, const std::string &method, Json &params,
                      const char *uriPointer, Answer answer);
  void searchSymbols(const protocol::RequestId &id, const Json &params);
  /// It is in Testing.cpp.
  void runTestCommand(const protocol::RequestId &id, const Json &params, Progress::Job job);
  void changeSettings(const Json &given);
  void open(Json &item);
  void change(const Json &params);
  void close(const std::string &uri);
  void configure(const std::string &uri, OpenDocument &document);
  void reloadConfigs();
  void publish(const std::string &diagnostics, bool isRevision);
  /// Tells the user if `readText` throws, as our answers would be about another text.
  void keepInStep(const std::string &uri, llvm::function_ref<void()> readText);
  void showError(const std::string &message);
  /// Tells the editor that an error which it was shown no longer holds.
  void withdrawError(const std::string &message);
  void stopLinting();
  bool isIdle() const;
  OpenDocument &documentAt(const std::string &uri);

  protocol::EventLoop &loop;
  protocol::Connection &connection;
  std::string name;
  Lifeline lifeline;
  Progress progress;
  Requests requests;
  Workspace workspace;
  DialectWatcher dialects;

  protocol::ClientCapabilities client;
  /// The editor asks for diagnostics and can be told to ask again, so none are pushed.
  bool pullsDiagnostics = false;
  Phase phase = Phase::New;
  std::map<std::string, std::shared_ptr<OpenDocument>> documents;
  Configs configs{Configs::Dialects::Find};
  std::set<std::string> configErrors;
  /// Those that were shown before the configurations were last read again.
  std::set<std::string> earlierErrors;
  Settings settings;
  std::string lastShownError;
  size_t faultCount = 0;
};

} // namespace alsp::server
