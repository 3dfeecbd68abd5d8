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

/// A function with one loop, which is valid if `bound` is a number.
std::string counting(const char *name, const char *bound) {
  return say("func.func @", name, "() {\n  affine.for %i = 0 to ", bound, " {\n  }\n  return\n}\n");
}

Json at(int line, int character) { return {{"line", line}, {"character", character}}; }

struct Client {
  Json ask(const std::string &method, Json params) {
    params["textDocument"]["uri"] = Editor::kUri;
    Json reply = editor.reply(editor.request(method, params));
    return reply.contains("error") ? reply["error"]["message"] : reply["result"];
  }

  Json actionsOnLoop() {
    return ask("textDocument/codeAction", {{"range", {{"start", at(1, 4)}, {"end", at(1, 4)}}}});
  }

  Json actionOnLoop(StringRef titleStart) {
    for (const Json &action : actionsOnLoop())
      if (StringRef(action["title"].get_ref<const std::string &>()).starts_with(titleStart))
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

TEST_CASE_FIXTURE(Client, "any client can show why transforms are refused, with the witness") {
  editor.initialize();
  open(editor, kShift);
  Json action = actionsOnLoop().back();
  CHECK_HAS(action["title"], "Why ");
  CHECK(ask("workspace/executeCommand", action["command"]).is_null());
  std::string message = editor.take(isCall("window/showMessage"))["params"]["message"];
  CHECK_HAS(message, "Make this loop parallel: ");
  CHECK_HAS(message, "the distance is 1");
  CHECK(execute("affine.showRefusals", {{"refusals", Json::array({1})}}).is_string());
}

TEST_CASE_FIXTURE(Client, "the actions that work come before the refusals") {
  editor.initialize(
      R"("capabilities": {"textDocument": {"codeAction": {"disabledSupport": true}}})");
  open(editor, kShift);
  std::string order;
  for (const Json &action : actionsOnLoop())
    if (char kind = action.contains("edit")      ? 'e'
                    : action.contains("command") ? 'c'
                                                 : 'd';
        kind == 'c' || !order.ends_with(kind))
      order += kind;
  CHECK(order == "ecd");
}

TEST_CASE_FIXTURE(Client, "a quick fix is offered anywhere on its line, and on no other") {
  editor.initialize();
  open(editor, "func.func @f() {\n  affine.parallel (%i) = (0) to (8, 9) {\n  }\n  return\n}\n");
  auto fixesAt = [&](const Json &position) {
    return ask("textDocument/codeAction", {{"range", {{"start", position}, {"end", position}}},
                                           {"context", {{"only", Json::array({"quickfix"})}}}});
  };
  CHECK_HAS(fixesAt(at(1, 40))[0]["title"], "min(8, 9)");
  CHECK(fixesAt(at(1, 0)) == fixesAt(at(1, 40)));
  CHECK(fixesAt(at(2, 0)).empty());
}

TEST_CASE_FIXTURE(Client, "a function is lowered by the name that its lens gives") {
  editor.initialize(R"("capabilities": {"experimental": {"showLowering": true}})");
  open(editor, say(counting("f", "11"), "module @m {\n", counting("f", "12"), "}\n// -----\n",
                   counting("f", "13"), counting("\"a b\"", "14")));
  Json lenses = ask("textDocument/codeLens", {});
  editor.write(editor.typing({0, 0}, 0, counting("added", "10")));
  std::string names;
  int bound = 11;
  for (const Json &lens : lenses) {
    Json target = lens["command"]["arguments"][0];
    names += target["function"].get<std::string>() + " ";
    Json result = execute("affine.lower", target);
    CHECK(result["function"] == target["function"]);
    CHECK_HAS(result["text"], say("arith.constant ", bound++));
    CHECK(StringRef(result["text"].get_ref<const std::string &>()).count("func.func") == 1);
  }
  CHECK(names == "@f @m::@f @f#2 @\"a b\" ");
  CHECK(execute("affine.lower", {{"function", "@gone"}}) == "the file has no function `@gone`");
}

TEST_CASE_FIXTURE(Client, "a range is given a name only if it is one function") {
  editor.initialize();
  open(editor, say(counting("f", "8"), "\n", counting("g", "8")));
  auto nameOfLines = [&](int first, int end) {
    return execute("affine.lower", {{"range", {{"start", at(first, 0)}, {"end", at(end, 0)}}}})
        .value("function", "");
  };
  CHECK(nameOfLines(5, 11) == "@g");
  CHECK(nameOfLines(0, 11) == "");
  CHECK(nameOfLines(1, 3) == "");
}

TEST_CASE_FIXTURE(Client, "an error in one function does not fail the lowering of another") {
  editor.initialize();
  for (const char *fault : {"%missing", "(", "8 {", "\""})
    for (const char *opening : {"", "module {\n"}) {
      CAPTURE(std::string(fault));
      open(editor, say(opening, counting("before", fault), counting("sound", "8"),
                       counting("after", fault), *opening ? "}\n" : ""));
      for (const Json &passes : {Json::array({"affine-loop-tile=tile-size=4", "lower-affine"}),
                                 Json::array({"affine-simplify-structures", "affine-parallelize",
                                              "lower-affine", "canonical-names"})})
        CHECK_HAS(execute("affine.lower", {{"function", "@sound"}, {"passes", passes}}).dump(),
                  "scf.");
      CHECK_HAS(execute("affine.lower", {{"function", "@after"}}).dump(), "cannot lower: line ");
    }
}

TEST_CASE_FIXTURE(Client, "a function's lowering fails if an alias that it uses has an error") {
  editor.initialize();
  open(editor, "#end = affine_map<() -> (8 +)>\n" + counting("f", "#end()"));
  CHECK_HAS(execute("affine.lower", {{"function", "@f"}}).dump(), "cannot lower: line ");
}

TEST_CASE_FIXTURE(Client, "an error in the configuration is withdrawn once it is mended") {
  editor.initialize();
  server.write(".affine-lsp.json", "{\n  ,}");
  Json document{
      {"uri", protocol::uriOfPath(server.path() + "/a.mlir")}, {"version", 1}, {"text", ""}};
  editor.notify("textDocument/didOpen", {{"textDocument", document}});
  Json message = editor.take(isCall("window/showMessage"))["params"]["message"];
  CHECK(message == server.path() + "/.affine-lsp.json: line 2, column 3: this is not valid JSON");
  server.write(".affine-lsp.json", R"({"version": 1})");
  editor.notify("textDocument/didSave", {{"textDocument", document}});
  CHECK(editor.take(isCall("$/affine/withdrawMessage"))["params"]["message"] == message);
  server.write(".affine-lsp.json", "{\n  ,}");
  editor.notify("textDocument/didSave", {{"textDocument", document}});
  CHECK(editor.take(isCall("window/showMessage"))["params"]["message"] == message);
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
