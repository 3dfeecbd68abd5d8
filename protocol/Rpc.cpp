#include "protocol/Rpc.h"

#include "protocol/ReadJson.h"

#include <nlohmann/json.hpp>

namespace alsp::protocol {
namespace {

/// A document may hold bytes that are no UTF-8, and a message may quote them.
std::string dump(const Json &value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string envelope(const std::string &members) { return R"({"jsonrpc":"2.0",)" + members + "}"; }

std::string call(std::string_view method, const Json &params) {
  return R"("method":)" + dump(method) + (params.is_null() ? "" : R"(,"params":)" + dump(params));
}

/// Runs `action`, and gives what it throws as an error of the protocol.
std::optional<RpcError> attempt(const std::function<void()> &action) {
  try {
    action();
    return std::nullopt;
  } catch (const RpcError &error) {
    return error;
  } catch (const Json::exception &error) {
    return RpcError(ErrorCode::InvalidParams, error.what());
  } catch (const std::exception &error) {
    return RpcError(ErrorCode::InternalError, error.what());
  }
}

} // namespace

void Endpoint::receive(std::string body) {
  Json message;
  if (std::optional<RpcError> error = attempt([&] { message = readJson(std::move(body)); })) {
    refuse(error->what());
    return;
  }
  if (!message.contains("method") && (message.contains("result") || message.contains("error"))) {
    receiveReply(message);
    return;
  }
  bool isRequest = message.contains("id");
  bool hasValidId = isRequest && (message["id"].is_number() || message["id"].is_string());
  RequestId id = hasValidId ? dump(message["id"]) : "null";
  if (!message.contains("method") || !message["method"].is_string() || isRequest != hasValidId) {
    send(errorReply(id, {ErrorCode::InvalidRequest, "the message is no JSON-RPC request"}));
    return;
  }
  std::string method = message["method"];
  Json &params = message["params"];
  std::optional<RpcError> error = attempt([&] {
    if (isTooDeep(params))
      throw RpcError(ErrorCode::InvalidParams,
                     "JSON may be nested at most " + std::to_string(kMaxJsonDepth) + " deep");
    isRequest ? onRequest(id, method, params) : onNotification(method, params);
  });
  if (error && isRequest)
    send(errorReply(id, *error));
  else if (error)
    onFault(method + ": " + error->what());
}

void Endpoint::refuse(const std::string &reason) {
  onFault(reason);
  send(errorReply("null", {ErrorCode::ParseError, reason}));
}

void Endpoint::ask(std::string_view method, const Json &params, std::function<void(bool)> onReply) {
  ++lastAsked;
  if (onReply)
    awaited[lastAsked] = std::move(onReply);
  send(envelope(R"("id":)" + std::to_string(lastAsked) + "," + call(method, params)));
}

void Endpoint::receiveReply(const Json &reply) {
  if (reply.contains("id") && reply["id"].is_number_unsigned())
    if (auto entry = awaited.extract(reply["id"].get<uint64_t>()))
      entry.mapped()(!reply.contains("error"));
}

std::string replyTo(const RequestId &id, const std::function<Json()> &answer) {
  std::string result;
  std::optional<RpcError> error = attempt([&] { result = dump(answer()); });
  return error ? errorReply(id, *error) : envelope(R"("id":)" + id + R"(,"result":)" + result);
}

std::string errorReply(const RequestId &id, const RpcError &error) {
  return envelope(R"("id":)" + id + R"(,"error":)" +
                  dump({{"code", error.code}, {"message", error.what()}}));
}

std::string notification(std::string_view method, const Json &params) {
  return envelope(call(method, params));
}

} // namespace alsp::protocol
