#include "protocol/Framing.h"
#include "protocol/Lsp.h"
#include "support/Support.h"

#include <nlohmann/json.hpp>

namespace alsp::test {
namespace {

using Json = nlohmann::json;

/// A whole conversation with the binary, which is written first and read afterwards.
class Conversation {
public:
  explicit Conversation(const std::string &capabilities = "{}") {
    request("initialize", R"({"capabilities": )" + capabilities + "}");
  }

  void raw(const std::string &body) { input += protocol::frame(body); }
  void notify(const std::string &method, const Json &params) {
    raw(Json{{"method", method}, {"params", params}}.dump());
  }
  int request(const std::string &method, const std::string &params) {
    raw(say(R"({"id": )", ++lastId, R"(, "method": ")", method, R"(", "params": )", params, "}"));
    return lastId;
  }
  /// `members` go beside the document's identifier.
  int ask(const std::string &method, const std::string &members) {
    return request(method, say(R"({"textDocument": {"uri": ")", uri, R"("}, )", members, "}"));
  }
  void open(const std::string &text) {
    notify("textDocument/didOpen",
           {{"textDocument", {{"uri", uri}, {"version", 1}, {"text", text}}}});
  }
  void change(int version, const std::string &edit) {
    notify("textDocument/didChange", {{"textDocument", {{"uri", uri}, {"version", version}}},
                                      {"contentChanges", Json::array({Json::parse(edit)})}});
  }

  int finish() {
    notify("exit", nullptr);
    Finished run = box.run("affine-lsp --stdio", input);
    protocol::Unframer unframer;
    unframer.feed(run.output);
    while (std::optional<std::string> body = unframer.next())
      messages.push_back(Json::parse(*body));
    return run.status;
  }
  Json reply(const Json &id) const { return last("id", id); }
  Json published() const { return last("method", "textDocument/publishDiagnostics")["params"]; }
  Json last(const char *key, const Json &value) const {
    for (const Json &message : llvm::reverse(messages))
      if (message.contains(key) && message[key] == value)
        return message;
    return nullptr;
  }

  Sandbox box;
  std::string uri = "file://" + box.path() + "/a%20b/tile.mlir";

private:
  std::string input;
  std::vector<Json> messages;
  int lastId = 0;
};

std::string range(int line, int from, int to) {
  return say(R"("range": {"start": {"line": )", line, R"(, "character": )", from,
             R"(}, "end": {"line": )", line, R"(, "character": )", to, "}}");
}

constexpr const char *kLoop = "func.func @f(%a: index, %b: index) {\n  affine.parallel (%i) = (0) "
                              "to (%a, %b) {\n  }\n  return\n}\n";

} // namespace

TEST_CASE("the lifecycle, and messages that are malformed") {
  Conversation talk;
  int unknown = talk.request("no/such", "{}");
  int mistyped = talk.request("textDocument/hover", R"({"textDocument": 5})");
  int deep = talk.request("textDocument/hover", std::string(5000, '[') + std::string(5000, ']'));
  talk.raw("{");
  int shutdown = talk.request("shutdown", "null");
  int late = talk.request("textDocument/hover", "{}");
  CHECK(talk.finish() == 0);
  CHECK(talk.reply(unknown)["error"]["code"] == -32601);
  CHECK(talk.reply(mistyped)["error"]["code"] == -32602);
  CHECK(talk.reply(deep)["error"]["code"] == -32602);
  CHECK(talk.reply(nullptr)["error"]["code"] == -32700);
  CHECK(talk.reply(shutdown).contains("result"));
  CHECK(talk.reply(late)["error"]["code"] == -32600);
  CHECK(Conversation().finish() == 1);
}

TEST_CASE("edits and diagnostics use the encoding that was agreed") {
  for (auto [capabilities, column] :
       {std::pair("{}", 17),
        std::pair(R"({"general": {"positionEncodings": ["utf-16", "utf-8"]}})", 19)}) {
    Conversation talk(capabilities);
    talk.open("%a = a.x \"😀\" {} %b = arith.constant 0 : i1");
    talk.change(7, "{" + range(0, column + 1, column + 2) + R"(, "text": "a"})");
    talk.finish();
    CHECK(talk.published()["version"] == 7);
    Json error = talk.published()["diagnostics"][1];
    CHECK(error["code"] == "redefinition");
    CHECK(error["range"]["start"]["character"] == column);
    CHECK(error["relatedInformation"][0]["location"]["range"]["end"]["character"] == 2);
  }
}

TEST_CASE("a request sees the version that it was asked about") {
  Conversation talk(R"({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})");
  std::string lower =
      R"({"command": "affine.lower", "arguments": [{"uri": ")" + talk.uri + R"("}]})";
  talk.open(kLoop);
  int actions = talk.ask("textDocument/codeAction", range(1, 34, 34));
  int refused = talk.request("workspace/executeCommand", lower);
  talk.change(2, "{" + range(1, 33, 39) + R"x(, "text": "min(%a, %b)"})x");
  int hover = talk.ask("textDocument/hover", R"("position": {"line": 1, "character": 34})");
  int lowered = talk.request("workspace/executeCommand", lower);
  talk.finish();
  CHECK(talk.reply(actions)["result"][0]["edit"]["changes"][talk.uri][0]["newText"] ==
        "min(%a, %b))");
  CHECK_HAS(talk.reply(refused)["error"]["message"],
            "line 2: 1 induction variable but 2 upper bounds");
  CHECK_HAS(talk.reply(hover)["result"]["contents"]["value"],
            "**Upper bound of %i (group 1 of 1)**\n\n```mlir\n%i < min(%a, %b)\n");
  CHECK_HAS(talk.reply(lowered)["result"]["text"], "%i_ub = arith.minsi %a, %b : index");
  CHECK(talk.reply(lowered)["result"]["mappings"][2]["source"] ==
        Json::parse("{" + range(1, 33, 44) + "}")["range"]);
  CHECK(talk.published()["diagnostics"].empty());
}

TEST_CASE("the editor follows the configuration, and shows its errors") {
  Conversation talk;
  talk.box.write("a b/.affine-lsp.json", R"({"severity": {"group-count-mismatch": "hint"}})");
  talk.open(kLoop);
  talk.finish();
  CHECK(talk.published()["diagnostics"][0]["severity"] == 4);

  Conversation broken;
  broken.box.write(".affine-lsp.json", R"({"severty": {}})");
  broken.open(kLoop);
  broken.finish();
  CHECK_HAS(broken.last("method", "window/showMessage")["params"]["message"], "\"severty\"");
  CHECK(broken.published()["diagnostics"][0]["severity"] == 1);
}

TEST_CASE("a user's text stays text in Markdown") {
  CHECK(protocol::escapeMarkdown("[a](b) *c* <d> a_b _e\n# f") ==
        R"(\[a\](b) \*c\* \<d\> a_b \_e # f)");
  CHECK(protocol::fenceMarkdown("a\n```\nb", "mlir") == "``````mlir\na\n```\nb\n``````");
}

} // namespace alsp::test
