#pragma once

// The documents and helpers that the server's tests share.

#include "client/Editor.h"
#include "support/Support.h"

#include <nlohmann/json.hpp>

namespace alsp::test {

constexpr const char *kValid = "func.func @f(%a: index) -> index {\n  return %a : index\n}\n";
constexpr const char *kBroken = "func.func @f(%a: index) -> index {\n  return %b : index\n}\n";
/// The position of the operand in either document.
constexpr text::Position kOperand{1, 10};

/// The binary under test. What it logs, as a sanitizer's report, is shown if it ends badly.
class Server : public Sandbox, public Process {
public:
  explicit Server(std::vector<std::string> arguments = {})
      : Process((arguments.insert(arguments.begin(), ALSP_BINARY), arguments), path() + "/log") {}
  ~Server() { CHECK_MESSAGE(!has(log(), "Sanitizer"), log()); }

  std::string log() const { return read("log"); }
};

inline Json open(Editor &editor, const std::string &text) {
  editor.write(editor.opening(text));
  return editor.diagnostics();
}

inline Json hover(Editor &editor, text::Position position = kOperand) {
  return editor.reply(editor.requestAt("textDocument/hover", position));
}

inline auto isCall(std::string method) {
  return
      [method = std::move(method)](const Json &each) { return each.value("method", "") == method; };
}

/// Has the server finish all that it was asked, and returns the messages that no call has taken.
inline std::vector<Json> leave(Editor &editor) {
  editor.notify("exit", nullptr);
  return editor.takeRest();
}

} // namespace alsp::test
