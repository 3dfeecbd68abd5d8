#pragma once

// JSON-RPC: requests, notifications, replies and their errors.

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

namespace alsp::protocol {

using Json = nlohmann::json;

enum class ErrorCode : int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// A handler throws this to answer with an error.
struct RpcError : std::runtime_error {
  RpcError(ErrorCode code, const std::string &message) : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

/// A request's id, as JSON text.
using RequestId = std::string;

/// One side of JSON-RPC.
class Endpoint {
public:
  virtual ~Endpoint() = default;
  /// It must see to exactly one reply, unless it throws.
  virtual void onRequest(const RequestId &id, const std::string &method, Json &params) = 0;
  virtual void onNotification(const std::string &method, Json &params) = 0;
  virtual void send(const std::string &body) = 0;
  /// Is told of each message that was malformed, or that failed and has no reply to say so.
  virtual void onFault(const std::string &message) = 0;

  /// Hands on one message, and answers any that is malformed.
  void receive(std::string body);
  /// Answers a message that could not be read.
  void refuse(const std::string &reason);
  /// Sends a request of ours. `onReply` is told whether it succeeded.
  void ask(std::string_view method, const Json &params, std::function<void(bool)> onReply = {});

private:
  void receiveReply(const Json &reply);

  uint64_t lastAsked = 0;
  std::map<uint64_t, std::function<void(bool)>> awaited;
};

/// The reply with what `answer` returns, or with the error that it throws.
std::string replyTo(const RequestId &id, const std::function<Json()> &answer);
std::string errorReply(const RequestId &id, const RpcError &error);
std::string notification(std::string_view method, const Json &params);

} // namespace alsp::protocol
