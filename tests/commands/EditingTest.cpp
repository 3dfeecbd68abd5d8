// The editing features as a client meets them.

#include "protocol/Lsp.h"
#include "server/Messages.h"

namespace alsp::test {
namespace {

constexpr const char *kShift = R"(func.func @shift(%A: memref<64xf32>) {
  affine.for %i = 1 to 64 {
    %v = affine.load %A[%i - 1] : memref<64xf32>
    affine.store %v, %A[%i] : memref<64xf32>
  }
  return
}
)";

Json at(int line, int character) { return {{"line", line}, {"character", character}}; }

struct Client {
  Json ask(const std::string &method, Json params) {
    params["textDocument"]["uri"] = Editor::kUri;
    Json reply = editor.reply(editor.request(method, params));
    return reply.contains("error") ? reply["error"]["message"] : reply["result"];
  }

  Json actionOnLoop(StringRef title) {
    for (const Json &action :
         ask("textDocument/codeAction", {{"range", {{"start", at(1, 4)}, {"end", at(1, 4)}}}}))
      if (action["title"] == title.str())
        return action;
    return nullptr;
  }

  Json execute(const char *command, Json argument) {
    argument["uri"] = Editor::kUri;
    return ask("workspace/executeCommand",
               {{"command", command}, {"arguments", Json::array({argument})}});
  }

  std::string symbolsFor(const char *query) {
    std::string names;
    for (const Json &symbol : ask("workspace/symbol", {{"query", query}}))
      names += symbol["name"].get<std::string>() + " ";
    return names;
  }

  Server server;
  Editor editor{server};
};

} // namespace

TEST_CASE_FIXTURE(
    Client,
    "a refused action is disabled with its reason, and another is built when it is chosen") {
  editor.initialize(
      R"("capabilities": {"textDocument": {"codeAction": {"disabledSupport": true, "resolveSupport": {"properties": ["edit"]}}}})");
  open(editor, kShift);
  CHECK_HAS(actionOnLoop("Make this loop parallel")["disabled"]["reason"], "the distance is 1");
  Json action = actionOnLoop("Normalize this loop");
  CHECK(!action.contains("edit"));
  CHECK_HAS(ask("codeAction/resolve", action)["edit"].dump(), "affine.for %i_n = 0 to 63");
  editor.write(editor.typing({0, 0}, 0, "\n"));
  CHECK_HAS(ask("codeAction/resolve", action), "has changed");
}

TEST_CASE_FIXTURE(Client, "a plain client gets edits at once, and no disabled action") {
  CHECK(!editor.initialize()["capabilities"].contains("codeLensProvider"));
  open(editor, kShift);
  CHECK(actionOnLoop("Make this loop parallel").is_null());
  CHECK(actionOnLoop("Normalize this loop").contains("edit"));
  CHECK(ask("textDocument/documentSymbol", {})[0].contains("location"));
  CHECK(!ask("textDocument/completion", {{"position", at(5, 2)}})["items"][0].contains(
      "insertTextFormat"));
}

TEST_CASE_FIXTURE(Client, "each pass that the server lists runs, and says what it left alone") {
  Json passes = editor.initialize()["capabilities"]["experimental"]["affinePasses"];
  open(editor, kShift);
  CHECK(passes.size() > 8);
  for (const Json &pass : passes)
    CHECK_HAS(execute("affine.lower", {{"passes", Json::array({pass["example"]})}})["text"],
              "@shift");
  CHECK_HAS(
      execute("affine.lower", {{"passes", Json::array({"affine-parallelize"})}})["remarks"][0],
      "line 2: this loop is not made parallel");
  CHECK_HAS(execute("affine.lower", {{"passes", Json::array({"affine-loop-tile=size=2"})}}),
            "there is no option `size`");
  CHECK_HAS(execute("affine.plot", {{"position", at(1, 0)}})["svg"], "a dependence, at distance 1");
}

TEST_CASE_FIXTURE(Client, "settings turn hints and lenses off") {
  editor.initialize(R"("capabilities": {"experimental": {"showLowering": true}})");
  open(editor, kShift);
  Json whole{{"range", {{"start", at(0, 0)}, {"end", at(9, 0)}}}};
  CHECK(ask("textDocument/inlayHint", whole)[0]["label"] == "trips: 63");
  CHECK(ask("textDocument/codeLens", {}).size() == 1);
  editor.notify(
      "workspace/didChangeConfiguration",
      Json::parse(
          R"({"settings": {"affineLsp": {"inlayHints": {"tripCounts": false}, "codeLens": {"lowering": false}}}})"));
  CHECK(ask("textDocument/inlayHint", whole).empty());
  CHECK(ask("textDocument/codeLens", {}).empty());
}

TEST_CASE_FIXTURE(Client, "workspace symbols follow the disk and the open documents") {
  server.write("lib/a.mlir", "func.func private @blur_rows()\nfunc.func @broken( {");
  server.write(".hidden/b.mlir", "func.func private @blur_hidden()");
  editor.initialize(
      say(R"("capabilities": {}, "rootUri": ")", protocol::uriOfPath(server.path()), "\""));
  CHECK(symbolsFor("blur") == "@blur_rows ");
  server.write("lib/a.mlir", "func.func private @blur_columns()");
  editor.notify(
      "workspace/didChangeWatchedFiles",
      {{"changes", Json::array({{{"uri", protocol::uriOfPath(server.path() + "/lib/a.mlir")},
                                 {"type", 2}}})}});
  open(editor, "func.func private @blur()");
  CHECK(symbolsFor("blur") == "@blur @blur_columns ");
}

TEST_CASE("format prints, checks and replaces files") {
  Sandbox box;
  std::string neat = "\xEF\xBB\xBF"
                     "func.func @f() {\r\n  return // é\r\n}";
  box.write("a.mlir", "\xEF\xBB\xBF"
                      "func.func  @f( ) {\r\nreturn // é\r\n}");
  CHECK(box.run("affine-lsp format a.mlir").output == neat);
  CHECK(box.run("affine-lsp format --check .").status == 1);
  CHECK(box.run("affine-lsp format -i . && affine-lsp format --check a.mlir").status == 0);
  CHECK(box.read("a.mlir") == neat);
  CHECK(box.run("affine-lsp format missing.mlir").status == 2);
}

} // namespace alsp::test
