#include "client/Documents.h"
#include "protocol/Lsp.h"
#include "server/Messages.h"

namespace alsp::test {
namespace {

constexpr const char *kOverrun = R"(func.func @f(%m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 5 {
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}
)";

struct Talk {
  Server server;
  Editor editor{server};

  Json pull(const Json &previous = nullptr) {
    Json params{{"textDocument", {{"uri", Editor::kUri}}}, {"previousResultId", previous}};
    return editor.reply(editor.request("textDocument/diagnostic", params))["result"];
  }
};

} // namespace

TEST_CASE_FIXTURE(Talk, "after a burst of edits, the last diagnostics are those of the last text") {
  editor.initialize();
  std::string burst = editor.opening(kBroken);
  for (int i = 0; i < 500; ++i)
    burst += editor.typing({0, 0}, 0, "\n");
  editor.write(burst);
  std::vector<Json> published = leave(editor);
  REQUIRE(!published.empty());
  CHECK(std::ranges::is_sorted(
      published, {}, [](const Json &each) { return each["params"]["version"].get<int>(); }));
  const Json &last = published.back()["params"];
  CHECK(last["version"] == 501);
  CHECK(last["diagnostics"].back()["range"]["start"]["line"] == 501);
}

TEST_CASE_FIXTURE(Talk, "each request gets one reply, whenever it is cancelled") {
  editor.initialize();
  editor.write(editor.opening(kernels(Layout::OneFunction, 2'000)));
  std::map<int, int> replies;
  for (int i = 0; i < 200; ++i) {
    if (i % 3 == 0)
      editor.write(editor.typing({3, 0}, 0, " "));
    int id = editor.requestAt("textDocument/hover", {5, 10});
    replies[id] = 0;
    editor.notify("$/cancelRequest", {{"id", id - (i % 4)}});
  }
  for (const Json &message : leave(editor)) {
    if (message.contains("method"))
      continue;
    ++replies.at(message["id"]);
    CHECK((message.contains("result") || message["error"]["code"] == -32800));
  }
  CHECK(llvm::all_of(replies, [](auto entry) { return entry.second == 1; }));
}

TEST_CASE_FIXTURE(Talk, "a warning moves with an edit, and never blinks") {
  editor.initialize();
  for (Json shown = open(editor, kOverrun); shown.empty();)
    shown = editor.diagnostics();
  editor.write(editor.typing({0, 0}, 0, "\n"));
  Json moved = editor.diagnostics();
  REQUIRE(moved.size() == 1);
  CHECK(moved[0]["code"] == "out-of-bounds");
  CHECK(moved[0]["range"]["start"]["line"] == 3);

  editor.write(editor.typing({2, 23}, 1, "4"));
  while (!editor.diagnostics().empty()) {
  }
}

TEST_CASE("diagnostics are pushed to an editor that cannot be told to pull again") {
  // These are the capabilities of Neovim 0.11 and of Helix.
  for (const char *workspace : {"{}", R"({"diagnostic": {"refreshSupport": true}})"}) {
    Server server;
    Editor editor(server);
    editor.uri = protocol::uriOfPath(server.path() + "/a.mlir");
    Json result = editor.initialize(say(
        R"("capabilities": {"textDocument": {"diagnostic": {}}, "workspace": )", workspace, "}"));
    CHECK(!result["capabilities"].contains("diagnosticProvider"));
    CHECK(open(editor, kBroken)[0]["severity"] == 1);
    server.write(".affine-lsp.json", R"({"severity": {"undefined-value": "warning"}})");
    editor.notify("textDocument/didSave", {{"textDocument", {{"uri", editor.uri}}}});
    while (editor.diagnostics()[0]["severity"] != 2) {
    }
  }
}

TEST_CASE_FIXTURE(Talk, "an editor that pulls all the same gets the lints in its one reply") {
  editor.initialize();
  editor.write(editor.opening(kOverrun));
  Json first = pull();
  CHECK(first["items"][0]["code"] == "out-of-bounds");
  CHECK(pull(first["resultId"])["kind"] == "unchanged");
  editor.write(editor.typing({1, 23}, 1, "4"));
  Json mended = pull(first["resultId"]);
  CHECK(mended["kind"] == "full");
  CHECK(mended["items"].empty());
}

TEST_CASE_FIXTURE(Talk, "an editor that can be told to pull again is told once the lints are in") {
  Json result = editor.initialize(R"("capabilities": {"textDocument": {"diagnostic": {}},
                                        "workspace": {"diagnostics": {"refreshSupport": true}}})");
  CHECK(result["capabilities"]["diagnosticProvider"].is_object());
  editor.write(editor.opening(kOverrun));
  editor.take(isCall("workspace/diagnostic/refresh"));
  CHECK(pull()["items"][0]["code"] == "out-of-bounds");
  CHECK(llvm::none_of(leave(editor), isCall("textDocument/publishDiagnostics")));
}

TEST_CASE_FIXTURE(Talk, "at most 1,000 diagnostics are published, errors first") {
  editor.initialize();
  std::string text;
  for (int i = 0; i < 700; ++i)
    text += say("d", i, ".unchecked\n");
  for (int i = 0; i < 700; ++i)
    text += "arith.addi ,\n";
  Json shown = open(editor, text);
  REQUIRE(shown.size() == 1000);
  CHECK(shown[699]["severity"] == 1);
  CHECK(shown[700]["severity"] == 4);
  // Only hints are left out, and they deserve no note.
  CHECK(shown[999]["severity"] == 4);
}

TEST_CASE_FIXTURE(Talk, "a note stands for the errors that are not published") {
  editor.initialize();
  std::string text;
  for (int i = 0; i < 1500; ++i)
    text += "arith.addi ,\n";
  Json shown = open(editor, text);
  REQUIRE(shown.size() == 1000);
  CHECK(shown[999]["message"] == "more diagnostics are not shown");
  // They are counted with the lints.
  Json later = editor.take(isCall("textDocument/publishDiagnostics"))["params"]["diagnostics"];
  CHECK(later[999]["message"] == "501 more diagnostics are not shown");
}

TEST_CASE_FIXTURE(Talk, "the fix for all of a large file is there when it is asked for") {
  editor.initialize();
  std::string text = "func.func @f(%v0: index) -> index {\n";
  for (int i = 0; i < 5'000; ++i)
    text += say("  %v", i + 1, " = addi %v", i, ", %v0 : index\n");
  Json warning = open(editor, text + "  return %v5000 : index\n}\n")[0];
  Json params{{"textDocument", {{"uri", Editor::kUri}}},
              {"range", warning["range"]},
              {"context", {{"only", {"quickfix"}}, {"diagnostics", Json::array()}}}};
  Json action = editor.reply(editor.request("textDocument/codeAction", params))["result"].at(0);
  CHECK(action["edit"]["changes"][Editor::kUri].size() == 5'000);
}

TEST_CASE_FIXTURE(Talk, "past a limit there is a clear error, and the server goes on") {
  editor.initialize();
  editor.write("Content-Length: 2000000000\r\n\r\n");
  CHECK(editor.reply(nullptr)["error"]["message"] == "a message is longer than 1024 MB");
  editor.write(protocol::frame(std::string(10'000'001, '[')));
  CHECK_HAS(editor.reply(nullptr)["error"]["message"], "at most 10000000 JSON values");

  auto nested = [](size_t depth, const std::string &opener, const std::string &closer) {
    std::string text = "1";
    for (size_t i = 0; i < depth; ++i)
      text = say(opener, text, closer);
    return text;
  };
  std::string aliases = "#a0 = [0]\n";
  for (int i = 0; i < 30; ++i)
    aliases += say("#a", i + 1, " = [#a", i, ", #a", i, "]\n");
  for (const std::string &text :
       {nested(501, "module {", "}"), "!t = " + nested(201, "tuple<", ">"),
        "#m = affine_map<() -> (" + nested(201, "(", ")") + ")>", aliases})
    CHECK(llvm::count_if(open(editor, text),
                         [](const Json &each) { return each["code"] == "limit-exceeded"; }) == 1);
  open(editor, kValid);
  CHECK(hover(editor)["result"].is_object());
}

} // namespace alsp::test
