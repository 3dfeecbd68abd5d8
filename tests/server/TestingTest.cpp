// Running and updating lit tests from an editor.

#include "protocol/Lsp.h"
#include "server/Messages.h"

#include <csignal>

namespace alsp::test {
namespace {

constexpr const char *kFailingTest = "// RUN: printf 'é  = 5\\nuse 6\\n' | FileCheck %s\n"
                                     "// CHECK: = [[X:.*]]\n"
                                     "// CHECK: use [[X]]\n";

struct TestingSession {
  TestingSession() {
    editor.uri = protocol::uriOfPath(box.path() + "/a.mlir");
    editor.initialize(R"("capabilities": {"experimental": {"runTests": true}})");
  }

  int start(const char *command, const std::string &uri) {
    return editor.request("workspace/executeCommand",
                          {{"command", command}, {"arguments", Json::array({{{"uri", uri}}})}});
  }
  Json execute(const char *command) { return editor.reply(start(command, editor.uri))["result"]; }
  Json at(const char *method, text::Position position) {
    return editor.reply(editor.requestAt(method, position))["result"];
  }
  void awaitDiagnostic(const std::string &code) {
    editor.take([&](const Json &message) {
      return message.value("method", "") == "textDocument/publishDiagnostics" &&
             has(message.dump(), code);
    });
  }

  Sandbox box;
  Server server;
  Editor editor{server};
};

} // namespace

TEST_CASE_FIXTURE(TestingSession, "a run of unsaved text gives its output, matches and captures") {
  box.write("a.mlir", "// RUN: true\n");
  editor.write(editor.opening(kFailingTest));
  Json lenses = at("textDocument/codeLens", {});
  CHECK(lenses[0]["command"]["command"] == "affine.runTest");
  CHECK(lenses[1]["command"]["arguments"][0]["uri"] == editor.uri);

  Json result = execute("affine.test");
  CHECK(result["status"] == "failed");
  CHECK(result["failures"][0]["range"]["start"]["line"] == 2);
  CHECK(result["outputs"][0]["text"] == "é  = 5\nuse 6\n");
  Json matches = result["outputs"][0]["matches"];
  CHECK(matches[0]["captures"] == Json::parse(R"([{"name": "X", "value": "5", "output":
      {"start": {"line": 0, "character": 5}, "end": {"line": 0, "character": 6}}}])"));
  CHECK(matches[1]["status"] == "failed");
  CHECK(matches[1]["output"]["start"]["line"] == 1);

  awaitDiagnostic("check-failed");
  CHECK_HAS(at("textDocument/hover", {2, 16}).dump(), "captured:\\n5");
  editor.write(editor.typing({3, 0}, 0, "\n"));
  CHECK(!has(at("textDocument/hover", {2, 16}).dump(), "captured"));
  CHECK(at("textDocument/definition", {2, 16})[0]["range"]["start"]["line"] == 1);
  CHECK(at("textDocument/completion", {2, 16})["items"][0]["label"] == "X");
}

TEST_CASE_FIXTURE(TestingSession, "a test that is not open is found, and updated by an edit") {
  box.write("a.mlir", kFailingTest);
  box.write("plain.mlir", "");
  Json tests = editor.reply(start("affine.findTests", protocol::uriOfPath(box.path())))["result"];
  REQUIRE(tests["tests"].size() == 1);
  CHECK(tests["tests"][0]["uri"] == editor.uri);

  Json result = execute("affine.updateTest");
  CHECK(result["status"] == "passed");
  CHECK(result["edit"]["changes"][editor.uri] == Json::parse(R"([{"newText": "// CHECK: use 6\n",
      "range": {"start": {"line": 2, "character": 0}, "end": {"line": 3, "character": 0}}}])"));
  CHECK(box.read("a.mlir") == kFailingTest);
}

TEST_CASE_FIXTURE(TestingSession,
                  "a test's processes end with a cancellation, or with the server") {
  // The pipe tells when the test has the lock, which is free again once the test has been ended.
  box.write("a.mlir", "// RUN: flock lock sh -c 'echo >started; sleep 600'\n");
  box.run("mkfifo started");
  int id = start("affine.test", editor.uri);
  box.run("cat started");
  SUBCASE("cancelled") {
    editor.notify("$/cancelRequest", {{"id", id}});
    CHECK(editor.reply(id)["error"]["code"] == -32800);
  }
  SUBCASE("killed") { server.signal(SIGKILL); }
  CHECK(box.run("flock --timeout 50 lock true").status == 0);
}

TEST_CASE_FIXTURE(TestingSession, "a test that ends its own shell leaves the server running") {
  box.write("a.mlir", "// RUN: exit 0\n");
  CHECK(execute("affine.test")["message"] == "the shell ended within this command");
  box.write("a.mlir", "// RUN: true\n");
  CHECK(execute("affine.test")["status"] == "passed");
}

TEST_CASE_FIXTURE(TestingSession,
                  "in a large test, the faults of directives follow with the lints") {
  std::string text = "// RUN: x | FileCheck %s\n";
  for (int i = 0; i < 5'000; ++i)
    text += "// CHECK: one of very many directives\n";
  editor.write(editor.opening(text + "// CHECK: [[X]]\n"));
  CHECK(!has(editor.diagnostics().dump(), "undefined-variable"));
  awaitDiagnostic("undefined-variable");
}

} // namespace alsp::test
