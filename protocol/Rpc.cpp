#include "protocol/Rpc.h"

#include <nlohmann/json.hpp>

namespace alsp::protocol {
namespace {

constexpr int kMaxJsonDepth = 200;

/// A document may hold bytes that are no UTF-8, and a message may quote them.
std::string dump(const Json &value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string envelope(const std::string &members) { return R"({"jsonrpc":"2.0",)" + members + "}"; }

std::string errorReply(const RequestId &id, const RpcError &error) {
  return envelope(R"("id":)" + id + R"(,"error":)" +
                  dump({{"code", error.code}, {"message", error.what()}}));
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

/// Copying and printing JSON recurse.
bool isTooDeep(const Json &value, int room = kMaxJsonDepth) {
  return value.is_structured() &&
         (room == 0 || std::any_of(value.begin(), value.end(),
                                   [&](const Json &inner) { return isTooDeep(inner, room - 1); }));
}

} // namespace

void Endpoint::receive(std::string body) {
  Json message = Json::parse(std::exchange(body, {}), nullptr, /*allow_exceptions=*/false);
  if (message.is_discarded()) {
    send(errorReply("null", {ErrorCode::ParseError, "the message is not valid JSON"}));
    return;
  }
  if (!message.contains("method") && (message.contains("result") || message.contains("error")))
    return;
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
    log(method + ": " + error->what());
}

std::string replyTo(const RequestId &id, const std::function<Json()> &answer) {
  std::string result;
  std::optional<RpcError> error = attempt([&] { result = dump(answer()); });
  return error ? errorReply(id, *error) : envelope(R"("id":)" + id + R"(,"result":)" + result);
}

std::string notification(std::string_view method, const Json &params) {
  return envelope(R"("method":)" + dump(method) + R"(,"params":)" + dump(params));
}

std::string request(std::string_view method, const Json &params) {
  return envelope(R"("id":)" + dump(method) + R"(,"method":)" + dump(method) + R"(,"params":)" +
                  dump(params));
}

} // namespace alsp::protocol
