#include "fuzz/Properties.h"
#include "protocol/Framing.h"
#include "protocol/ReadJson.h"

#include <nlohmann/json.hpp>

namespace alsp::test::fuzz {
namespace {

using llvm::StringRef;
using protocol::Json;

std::vector<std::string> messagesIn(StringRef bytes, size_t readSize) {
  protocol::Unframer unframer;
  std::vector<std::string> messages;
  for (; !bytes.empty(); bytes = bytes.substr(readSize)) {
    unframer.feed(bytes.take_front(readSize));
    while (std::optional<std::string> message = unframer.next())
      messages.push_back(std::move(*message));
  }
  return messages;
}

/// Answers each request with its parameters.
struct Echo final : protocol::Endpoint {
  void onRequest(const protocol::RequestId &id, const std::string &, Json &params) override {
    send(protocol::replyTo(id, [&] { return params; }));
  }
  void onNotification(const std::string &, Json &) override {}
  void onFault(const std::string &) override {}
  void send(const std::string &body) override { sent.push_back(body); }

  std::vector<std::string> sent;
};

std::string checkMessage(const std::string &body) {
  Echo echo;
  echo.receive(body);
  if (echo.sent.size() > 1 || (echo.sent.size() == 1 && !Json::accept(echo.sent[0])))
    return "a bad reply: " + echo.sent.back();
  Json expected = Json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (expected.is_discarded() || StringRef(body).contains('\0') || protocol::isTooDeep(expected))
    return {};
  try {
    return protocol::readJson(body) == expected ? "" : "misread: " + body;
  } catch (const protocol::RpcError &) {
    return "refused: " + body;
  }
}

/// Long strings take a path of their own, which a short input would never reach.
std::string withLongStrings(StringRef input) {
  constexpr size_t kFiller = 1020;
  std::string text;
  for (char c : input)
    text.append(c == '~' && text.size() < 16 * kFiller ? kFiller : 1, c);
  return text;
}

} // namespace

std::string framing(StringRef input) {
  std::vector<std::string> messages = messagesIn(input, input.size());
  if (messages != messagesIn(input, 1 + (input.size() % 7)))
    return "the messages depend on the size of a read";
  std::string body = withLongStrings(input.rsplit("\r\n\r\n").second);
  if (messagesIn(protocol::frame(body), 64) != std::vector{body})
    return "a framed message does not come back";
  messages.push_back(body);
  for (const std::string &message : messages)
    if (std::string fault = checkMessage(message); !fault.empty())
      return fault;
  return {};
}

} // namespace alsp::test::fuzz
