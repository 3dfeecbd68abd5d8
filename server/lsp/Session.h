#pragma once

#include "protocol/Transport.h"
#include "server/lsp/View.h"
#include "server/workspace/Config.h"

#include <atomic>

namespace alsp::server {

/// One editor's conversation with the server. All of it runs on the loop's thread, but for the
/// answers to requests, which workers compute from an immutable `View`.
class Session final : public protocol::Endpoint {
public:
  Session(protocol::EventLoop &loop, protocol::Connection &connection);

  /// 0 if the editor asked for a shutdown before it left.
  int exitStatus() const { return phase == Phase::ShutDown ? 0 : 1; }

  void onRequest(const protocol::RequestId &id, const std::string &method, Json &params) override;
  void onNotification(const std::string &method, Json &params) override;
  void send(const std::string &body) override { connection.send(body); }
  void log(const std::string &message) override;

private:
  enum class Phase : uint8_t { New, Running, ShutDown };

  struct Document {
    /// With every edit so far. The view lags behind it while a burst of edits is being read.
    text::Text text;
    int64_t version = 0;
    std::shared_ptr<const Config> config;
    std::shared_ptr<const View> view;
    bool isExcluded = false;
    bool isStale = false;
  };

  Json initialize(const Json &params);
  void answerOnWorker(const protocol::RequestId &id, const std::string &method, Json &params);
  void open(Json &item);
  void change(const Json &params);
  void close(const std::string &uri);
  void configure(const std::string &uri, Document &document);
  void reloadConfigs();
  void markStale(const std::string &uri, Document &document);
  void refresh(const std::string &uri, Document &document);
  Document &documentAt(const std::string &uri);

  protocol::EventLoop &loop;
  protocol::Connection &connection;
  protocol::ClientCapabilities client;
  Phase phase = Phase::New;
  std::map<std::string, Document> documents;
  /// For each request that a worker has, whether it was cancelled.
  std::map<protocol::RequestId, std::shared_ptr<std::atomic<bool>>> pending;
  Configs configs;
  std::string lastConfigError;
};

/// Serves one editor on standard input and output. Returns the exit status.
int serveStdio();

} // namespace alsp::server
