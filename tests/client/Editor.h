#pragma once

// A scripted LSP client for the tests and the benchmark.

#include "client/Process.h"
#include "protocol/Framing.h"
#include "protocol/Rpc.h"
#include "text/Text.h"

#include <memory>

namespace alsp::test {

using protocol::Json;

/// An LSP client that waits for what it wants, and agrees to all that the server asks. It throws if
/// the server hangs or goes away.
class Editor {
public:
  static constexpr const char *kUri = "file:///nonexistent/kernel.mlir";

  explicit Editor(const Process &server);
  /// Connects to a daemon, once it listens.
  explicit Editor(const std::string &socketPath);
  ~Editor();
  Editor(const Editor &) = delete;
  Editor &operator=(const Editor &) = delete;

  /// `members` are the JSON text of the parameters, without their braces. Returns the result.
  Json initialize(const std::string &members = R"("capabilities": {})");
  void write(std::string_view bytes) const;
  void notify(const std::string &method, const Json &params) const;
  /// Returns its id.
  int request(const std::string &method, const Json &params);
  int requestAt(const std::string &method, text::Position position);

  /// These return the message for `write`, so that making it need not be timed.
  std::string opening(const std::string &text);
  /// Replaces `size` columns of a line.
  std::string typing(text::Position position, uint32_t size, const std::string &text);
  /// Replaces the whole text.
  std::string replacing(const std::string &text);

  /// The first such message that no call has taken yet.
  Json take(const std::function<bool(const Json &)> &isWanted);
  Json reply(const Json &id);
  /// The next that are published for the latest version.
  Json diagnostics();
  /// The messages that no call has taken, up to the end of the server's output.
  std::vector<Json> takeRest();

  /// The document that `opening`, `typing` and `requestAt` are about.
  std::string uri = kUri;

private:
  bool receive();

  int toServer;
  int fromServer;
  protocol::Unframer unframer;
  std::unique_ptr<std::deque<Json>> inbox;
  int lastId = 0;
  int version = 0;
  /// Kept for a server that wants all of it with each change.
  std::optional<text::Text> wholeText;
};

} // namespace alsp::test
