#include "client/Editor.h"

#include <nlohmann/json.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace alsp::test {
namespace {

int copyOf(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

int connectTo(const std::string &path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof(address.sun_path) - 1);
  int client = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  for (int i = 0; i < kPatienceInSeconds * 100; ++i) {
    if (connect(client, reinterpret_cast<const sockaddr *>(&address), sizeof(address)) == 0)
      return client;
    usleep(10'000);
  }
  throw std::runtime_error("nothing listens on " + path);
}

std::string framed(Json message) {
  message["jsonrpc"] = "2.0";
  return protocol::frame(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json positionOf(text::Position position, uint32_t further = 0) {
  return {{"line", position.line}, {"character", position.column + further}};
}

} // namespace

Editor::Editor(const Process &server)
    : toServer(copyOf(server.input())), fromServer(copyOf(server.output())),
      inbox(std::make_unique<std::deque<Json>>()) {}

Editor::Editor(const std::string &socketPath)
    : toServer(connectTo(socketPath)), fromServer(copyOf(toServer)),
      inbox(std::make_unique<std::deque<Json>>()) {}

Editor::~Editor() {
  close(toServer);
  close(fromServer);
}

Json Editor::initialize(const std::string &members) {
  Json result = reply(request("initialize", Json::parse("{" + members + "}"))).at("result");
  const Json &sync = result.at("capabilities").at("textDocumentSync");
  constexpr int kFullSync = 1;
  if ((sync.is_object() ? sync.at("change") : sync) == kFullSync)
    wholeText.emplace();
  notify("initialized", Json::object());
  return result;
}

void Editor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    ssize_t size = ::write(toServer, bytes.data(), bytes.size());
    if (size < 0)
      throw std::runtime_error("the server reads no more");
    bytes.remove_prefix(size);
  }
}

void Editor::notify(const std::string &method, const Json &params) const {
  write(framed({{"method", method}, {"params", params}}));
}

int Editor::request(const std::string &method, const Json &params) {
  write(framed({{"id", ++lastId}, {"method", method}, {"params", params}}));
  return lastId;
}

int Editor::requestAt(const std::string &method, text::Position position) {
  return request(method, {{"textDocument", {{"uri", uri}}}, {"position", positionOf(position)}});
}

std::string Editor::opening(const std::string &text) {
  if (wholeText)
    wholeText = text::Text(text);
  Json document{{"uri", uri}, {"languageId", "mlir"}, {"version", ++version}, {"text", text}};
  return framed({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", document}}}});
}

std::string Editor::typing(text::Position position, uint32_t size, const std::string &text) {
  Json change{{"range", {{"start", positionOf(position)}, {"end", positionOf(position, size)}}},
              {"text", text}};
  if (wholeText) {
    wholeText = wholeText->replace(
        text::Range{0, size}.shifted(wholeText->offsetOf(position, text::Encoding::Utf16)), text);
    change = {{"text", wholeText->str()}};
  }
  Json params{{"textDocument", {{"uri", uri}, {"version", ++version}}},
              {"contentChanges", Json::array({change})}};
  return framed({{"method", "textDocument/didChange"}, {"params", params}});
}

std::string Editor::replacing(const std::string &text) {
  Json params{{"textDocument", {{"uri", uri}, {"version", ++version}}},
              {"contentChanges", Json::array({{{"text", text}}})}};
  return framed({{"method", "textDocument/didChange"}, {"params", params}});
}

bool Editor::receive() {
  pollfd wanted{.fd = fromServer, .events = POLLIN};
  if (poll(&wanted, 1, kPatienceInSeconds * 1000) <= 0)
    throw std::runtime_error("the server does not answer");
  std::array<char, size_t{1} << 16> bytes;
  ssize_t size = read(fromServer, bytes.data(), bytes.size());
  if (size <= 0)
    return false;
  unframer.feed({bytes.data(), static_cast<size_t>(size)});
  while (std::optional<std::string> body = unframer.next()) {
    const Json &message = inbox->emplace_back(Json::parse(*body));
    if (message.contains("method") && message.contains("id"))
      write(framed({{"id", message["id"]}, {"result", nullptr}}));
  }
  return true;
}

Json Editor::take(const std::function<bool(const Json &)> &isWanted) {
  for (size_t i = 0;; ++i) {
    while (i == inbox->size())
      if (!receive())
        throw std::runtime_error("the server has gone");
    if (isWanted((*inbox)[i])) {
      Json message = std::move((*inbox)[i]);
      inbox->erase(inbox->begin() + static_cast<ptrdiff_t>(i));
      return message;
    }
  }
}

Json Editor::reply(const Json &id) {
  return take([&](const Json &each) { return !each.contains("method") && each["id"] == id; });
}

Json Editor::diagnostics() {
  while (true) {
    Json message = take([](const Json &each) {
      return each.value("method", "") == "textDocument/publishDiagnostics";
    });
    if (message["params"]["version"] == version)
      return std::move(message["params"]["diagnostics"]);
  }
}

std::vector<Json> Editor::takeRest() {
  while (receive()) {
  }
  std::vector<Json> rest(inbox->begin(), inbox->end());
  inbox->clear();
  return rest;
}

} // namespace alsp::test
