// The server's copy of a document stays in step with the editor's, whatever bytes it holds.

#include "server/Messages.h"

namespace alsp::test {
namespace {

/// Has a line with a string, and after it the use of an undefined value.
struct StringLine {
  /// Columns of the start of the string, and of `%b` while the string is empty.
  static constexpr int kString = 41;
  static constexpr int kUse = 52;

  explicit StringLine(const char *encoding, const std::string &json = "") {
    editor.initialize(
        say(R"("capabilities": {"general": {"positionEncodings": [")", encoding, "\"]}}"));
    editor.opening("");
    send("didOpen", R"(, "text": "func.func @f() -> index attributes {s = \")" + json +
                        R"(\"} {return %b : index}"})");
  }

  void send(const char *method, const std::string &rest) {
    editor.write(protocol::frame(say(R"({"method": "textDocument/)", method,
                                     R"(", "params": {"textDocument": {"uri": ")", editor.uri,
                                     R"(", "version": )", ++version, rest, "}}")));
  }

  /// Replaces columns of the string. `json` goes into the message as it is.
  void replace(int from, int to, const std::string &json) {
    editor.typing({}, 0, "");
    send("didChange", say(R"(}, "contentChanges": [{"range": {"start": {"line": 0, "character": )",
                          kString + from, R"(}, "end": {"line": 0, "character": )", kString + to,
                          R"(}}, "text": ")", json, "\"}]"));
  }

  /// Returns the columns that the server takes the string to have.
  int width() {
    Json shown = editor.diagnostics();
    REQUIRE(shown.size() == 1);
    CHECK(shown[0]["code"] == "undefined-value");
    return shown[0]["range"]["start"]["character"].get<int>() - kUse;
  }

  Server server;
  Editor editor{server};
  int version = 0;
};

struct OddText {
  std::string json;
  int bytes;
  int codeUnits;
};

} // namespace

TEST_CASE("invalid UTF-8 and lone surrogates take the columns that they have in the editor") {
  const std::vector<OddText> texts{{"\xE9", 1, 1},
                                   {"\x80\x80", 2, 2},
                                   {"\xF0\x9Fx", 3, 3},
                                   {"\xFF\xC3\xA9", 3, 2},
                                   {"\xED\xA0\x80", 3, 1},
                                   {R"(\ud800)", 3, 1},
                                   {R"(\ude00\ud83d)", 6, 2},
                                   {R"(\ud83d\ud83d\ude00\u0041)", 8, 4},
                                   {std::string(2000, 'x') + "\xF0" + R"(\udfff)", 2004, 2002}};
  for (const OddText &text : texts) {
    for (auto [encoding, width] : {std::pair("utf-8", text.bytes), {"utf-16", text.codeUnits}}) {
      INFO(text.json);
      StringLine line(encoding, text.json);
      CHECK(line.width() == width);
      line.replace(width, width, text.json);
      CHECK(line.width() == 2 * width);
      line.replace(0, 2 * width, "");
      CHECK(line.width() == 0);
    }
  }
}

TEST_CASE("an edit may split a surrogate pair") {
  for (auto [from, to, json, width] : {std::tuple(0, 1, "", 3),
                                       {1, 2, "", 3},
                                       {1, 1, "x", 5},
                                       {1, 3, "", 2},
                                       {3, 4, R"(\ude01)", 4}}) {
    StringLine line("utf-16", "😀😀");
    line.replace(from, to, json);
    CHECK(line.width() == width);
    line.replace(0, width, "");
    CHECK(line.width() == 0);
  }
}

TEST_CASE("the user is told of an edit that cannot be applied") {
  StringLine line("utf-16");
  line.replace(-100, 0, "x");
  CHECK_HAS(line.editor.take(isCall("window/showMessage"))["params"]["message"], "open it again");
}

} // namespace alsp::test
