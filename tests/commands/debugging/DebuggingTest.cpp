// Running, comparing and reading a dump, as a client meets them.

#include "protocol/Lsp.h"
#include "server/Messages.h"

namespace alsp::test {
namespace {

std::string filling(const char *bound) {
  return say("func.func @fill(%A: memref<4xi32>, %x: i32) {\n  affine.for %i = 0 to ", bound,
             " {\n    affine.store %x, %A[%i] : memref<4xi32>\n  }\n  return\n}\n");
}

/// Its headings are on lines 0, 7, 14 and 21, and the third pass is wrong.
std::string fourPasses() {
  auto heading = [](const char *flag) {
    return say("// -----// IR Dump After Pass (", flag, ") //----- //\n");
  };
  return say(heading("first"), filling("4"), heading("idle"), filling("4"), heading("wrong"),
             filling("3"), heading("late"), filling("2"));
}

Json onLine(int line) { return {{"line", line}, {"character", 0}}; }

struct Debugger {
  Debugger() { editor.initialize(R"("capabilities": {"experimental": {"debugging": true}})"); }

  int start(const char *command, Json argument, const Json &token = {}) {
    argument["uri"] = editor.uri;
    return editor.request(
        "workspace/executeCommand",
        {{"command", command}, {"arguments", Json::array({argument})}, {"workDoneToken", token}});
  }

  Json execute(const char *command, const Json &argument = Json::object()) {
    Json reply = editor.reply(start(command, argument));
    return reply.contains("error") ? reply["error"]["message"] : reply["result"];
  }

  Json lenses() {
    return editor.reply(editor.request("textDocument/codeLens",
                                       {{"textDocument", {{"uri", editor.uri}}}}))["result"];
  }

  std::string lensTitles() {
    std::string titles;
    for (const Json &lens : lenses())
      titles += say(lens["range"]["start"].value("line", 0), " ",
                    lens["command"].value("title", ""), "\n");
    return titles;
  }

  Server server;
  Editor editor{server};
};

} // namespace

TEST_CASE_FIXTURE(Debugger, "a function is run from its lens, and a fault is a diagnostic") {
  open(editor, filling("4"));
  CHECK(lensTitles() == "0 Run\n0 Compare with saved\n");
  Json argument = lenses()[0]["command"]["arguments"][0];
  CHECK(argument["parameters"] == Json::parse(R"([{"name": "%x", "type": "i32"}])"));
  CHECK_HAS(execute("affine.run", argument), "takes 1 scalar argument (%x: i32), but is given 0");
  argument["arguments"] = {"-7"};
  CHECK(execute("affine.run", argument)["text"] == "%A = [-7, -7, -7, -7]\n");
  CHECK_HAS(execute("affine.run"), "no function `@main`");

  editor.write(editor.replacing(filling("5")));
  Json fault = execute("affine.run", {{"position", onLine(2)}, {"arguments", {1}}})["diagnostic"];
  CHECK(fault["range"]["start"]["line"] == 2);
  CHECK_HAS(fault["message"], "%A[4] is out of bounds, as dimension 0 has 4 elements, when %i = 4");
}

TEST_CASE_FIXTURE(Debugger, "an edit is compared with the file on the disk") {
  editor.uri = protocol::uriOfPath(server.path() + "/kernel.mlir");
  open(editor, filling("3"));
  CHECK_HAS(execute("affine.compare"), "kernel.mlir");
  server.write("kernel.mlir", filling("4"));
  Json result = execute("affine.compare", {{"function", "@fill"}});
  CHECK(result["comparisons"][0]["verdict"] == "differs");
  CHECK_HAS(result["comparisons"][0]["diagnostic"]["message"], "%A[3] is ");
  CHECK_HAS(result["text"], "saved line 3: before, this stores");
  CHECK(execute("affine.compare", {{"before", filling("3")}})["comparisons"][0]["verdict"] ==
        "same");
  CHECK_HAS(execute("affine.comparePasses"), "no heading of a pass");
}

TEST_CASE_FIXTURE(Debugger,
                  "the headings of a dump say what changed, and lead to the next change") {
  open(editor, fourPasses());
  editor.notify("workspace/didChangeConfiguration",
                Json::parse(R"({"settings": {"affineLsp": {"codeLens": {"run": false}}}})"));
  CHECK(lensTitles() ==
        "0 First version\n0 Next change\n0 Find the pass that broke it\n"
        "7 No change\n7 Next change\n14 Show changes (+1 -1 lines)\n14 Next change\n"
        "21 Show changes (+1 -1 lines)\n");
  CHECK(execute("affine.nextChange", {{"position", onLine(3)}})["range"]["start"] == onLine(14));
  CHECK(execute("affine.nextChange", {{"position", onLine(21)}}).is_null());
  CHECK(execute("affine.nextChange",
                {{"position", onLine(22)}, {"backwards", true}})["range"]["start"] == onLine(14));
  Json changes = execute("affine.changes", {{"position", onLine(16)}});
  CHECK(changes["before"] == Json{{"title", "After Pass (idle)"}, {"text", filling("4")}});
  CHECK(changes["after"] == Json{{"title", "After Pass (wrong)"}, {"text", filling("3")}});
  CHECK_HAS(execute("affine.changes", {{"position", onLine(0)}}), "no other version");
}

TEST_CASE_FIXTURE(Debugger, "the pass that broke a function is found, with progress") {
  open(editor, fourPasses());
  Json result = editor.reply(start("affine.comparePasses", Json::object(), "search"))["result"];
  CHECK(result["comparisons"].size() == 2);
  CHECK(result["culprit"]["pass"] == "wrong");
  CHECK(result["culprit"]["diagnostic"]["range"]["start"] == onLine(14));
  CHECK(result["culprit"]["diagnostic"]["relatedInformation"][0]["location"]["range"]["start"]
              ["line"] == 10);
  CHECK(editor.take(isCall("$/progress"))["params"]["value"]["kind"] == "begin");
  CHECK(editor.take(isCall("$/progress"))["params"]["value"] ==
        Json{{"kind", "report"}, {"message", "@fill after idle"}, {"percentage", 0}});
}

TEST_CASE_FIXTURE(Debugger, "a run that does not end is cancelled, and frees its worker") {
  open(editor, "func.func @main() {\n  cf.br ^again\n^again:\n  cf.br ^again\n}\n" + filling("4"));
  // There are fewer workers than this.
  for (int i = 0; i < 4; ++i) {
    int id = start("affine.run", Json::object());
    hover(editor);
    editor.notify("$/cancelRequest", {{"id", id}});
    CHECK(editor.reply(id)["error"]["code"] == protocol::ErrorCode::RequestCancelled);
  }
  CHECK(execute("affine.run", {{"function", "@fill"}, {"arguments", {1}}})["text"] ==
        "%A = [1, 1, 1, 1]\n");
}

} // namespace alsp::test
