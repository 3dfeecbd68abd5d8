#include "client/Documents.h"
#include "server/Messages.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <sys/resource.h>
#include <thread>

namespace alsp::test {
namespace {

namespace fs = std::filesystem;

struct Daemon {
  Sandbox box;
  std::string socket = box.path() + "/lsp.sock";
  Server server{{"serve", "--socket", socket, "--log-level=info"}};

  void checkServes() const {
    Editor editor(socket);
    editor.initialize();
    CHECK(open(editor, kBroken)[0]["code"] == "undefined-value");
  }
};

} // namespace

TEST_CASE_FIXTURE(Daemon, "editors that open one URI at once each have their own document") {
  SmallVector<std::thread> threads;
  for (uint32_t blanks = 0; blanks < 8; ++blanks) {
    threads.emplace_back([&, blanks] {
      Editor editor(socket);
      editor.initialize();
      open(editor, std::string(blanks, '\n') + kBroken);
      for (uint32_t added = 1; added <= 20; ++added) {
        editor.write(editor.typing({0, 0}, 0, "\n"));
        CHECK(editor.diagnostics()[0]["range"]["start"]["line"] == 1 + blanks + added);
        CHECK(hover(editor, {blanks + added, 14})["result"].is_object());
      }
    });
  }
  for (std::thread &thread : threads)
    thread.join();
}

TEST_CASE_FIXTURE(Daemon, "only its owner can open the socket, and SIGTERM removes it") {
  Editor editor(socket);
  editor.initialize(R"("capabilities": {}, "clientInfo": {"name": "ed"})");
  CHECK(fs::status(socket).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  editor.write(editor.opening(kernels(Layout::ManyFunctions, 5'000)));
  server.signal(SIGTERM);
  CHECK(server.wait() == 0);
  CHECK(!fs::exists(socket));
  CHECK_HAS(server.log(), "info: editor 1 is ed\n");
}

TEST_CASE_FIXTURE(Daemon, "a live socket is left alone, and a stale one is replaced") {
  checkServes();
  Finished second = box.run("affine-lsp serve --socket lsp.sock");
  CHECK(second.status == 2);
  CHECK_HAS(second.errors, "cannot listen on lsp.sock: another server is listening there");
  checkServes();

  server.signal(SIGKILL);
  server.wait();
  REQUIRE(fs::is_socket(socket));
  Server successor({"serve", "--socket", socket});
  checkServes();
}

TEST_CASE("any other file at the socket's path is left alone") {
  Sandbox box;
  box.write("notes", "mine");
  box.write("folder/notes", "mine");
  fs::create_symlink("nowhere", box.path() + "/link");
  for (const char *path : {"notes", "folder", "link"}) {
    Finished run = box.run(say("affine-lsp serve --socket ", path));
    CHECK(run.status == 2);
    CHECK_HAS(run.errors, "a file that is no socket is there");
  }
  CHECK(box.read("notes") == "mine");
  CHECK(fs::is_symlink(box.path() + "/link"));
  CHECK_HAS(box.run("affine-lsp serve --socket no/such").errors, "No such file or directory");
  CHECK_HAS(box.run("affine-lsp serve --socket " + std::string(200, 'x')).errors, "1 to 107 bytes");
}

TEST_CASE_FIXTURE(Daemon, "an editor that stalls, sends rubbish or vanishes affects no other") {
  Editor good(socket);
  good.initialize();
  open(good, kValid);

  Editor halfway(socket);
  halfway.write("Content-Length: 1000\r\n\r\n{");
  Editor rubbish(socket);
  rubbish.write(std::string(100'000, '\xFF') + "\r\n\r\n");
  // Its replies are many times what a socket holds.
  Editor deaf(socket);
  deaf.initialize();
  for (int i = 0; i < 40; ++i)
    deaf.request(std::string(100'000, 'x'), nullptr);
  {
    Editor vanishing(socket);
    vanishing.initialize();
    vanishing.write(vanishing.opening(kernels(Layout::OneFunction, 5'000)));
    vanishing.requestAt("textDocument/hover", kOperand);
  }
  Editor leaving(socket);
  leaving.initialize();
  leave(leaving);

  CHECK(hover(good)["result"].is_object());
  checkServes();
  CHECK(rubbish.reply(nullptr)["error"]["code"] == -32700);
  CHECK(deaf.reply(41)["error"]["code"] == -32601);
}

TEST_CASE_FIXTURE(Daemon, "a crash while serving one editor cuts off no other") {
  Editor good(socket);
  good.initialize();
  open(good, kValid);
  for (int signal : {SIGABRT, SIGKILL}) {
    Editor unlucky(socket);
    unlucky.initialize();
    open(unlucky, kValid);
    std::string log = server.log();
    StringRef lastServed = StringRef(log).rsplit("served by process ").second;
    pid_t process = 0;
    REQUIRE(!lastServed.consumeInteger(10, process));
    rlimit noCore{};
    prlimit(process, RLIMIT_CORE, &noCore, nullptr);
    REQUIRE(kill(process, signal) == 0);
    unlucky.takeRest();
    CHECK(hover(good)["result"].is_object());
    checkServes();
  }
  CHECK_HAS(server.log(), "error: the process of editor 2 has died: Aborted\n");
}

TEST_CASE_FIXTURE(Daemon, "no session outlives a daemon that is killed") {
  Editor editor(socket);
  editor.initialize();
  server.signal(SIGKILL);
  CHECK(editor.takeRest().empty());
}

TEST_CASE("the stdio server leaves the flags of its input and output as they were") {
  Server server;
  Editor editor(server);
  editor.initialize();
  open(editor, kValid);
  for (int descriptor : {0, 1}) {
    std::string info = readFile(say("/proc/", server.id(), "/fdinfo/", descriptor));
    int flags = 0;
    REQUIRE(!StringRef(info).split("flags:\t").second.consumeInteger(8, flags));
    CHECK((flags & O_NONBLOCK) == 0);
  }
}

TEST_CASE("the stdio server ends with its editor, even if its input stays open") {
  Process parent({"sleep", "1000"});
  Server server;
  Editor editor(server);
  editor.initialize(say(R"("capabilities": {}, "processId": )", parent.id()));
  CHECK(open(editor, kBroken).size() >= 1);
  parent.signal(SIGKILL);
  parent.wait();
  CHECK(server.wait() == 1);
}

TEST_CASE("the stdio server ends with its input") {
  Server server;
  server.closeInput();
  CHECK(server.wait() == 1);
}

TEST_CASE("the log has what its level asks for") {
  for (auto [level, hasWarning, hasDetail] :
       {std::tuple("error", false, false), {"warning", true, false}, {"debug", true, true}}) {
    Server server({say("--log-level=", level)});
    Editor editor(server);
    editor.initialize();
    editor.write(protocol::frame("{"));
    open(editor, kValid);
    leave(editor);
    CHECK(has(server.log(), "warning: the editor: the message is not valid JSON") == hasWarning);
    CHECK(has(server.log(), "debug: the editor: textDocument/didOpen") == hasDetail);
  }
}

} // namespace alsp::test
