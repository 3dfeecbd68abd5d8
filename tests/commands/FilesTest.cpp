// Reading and writing files, in the places and states in which people keep them.

#include "server/Messages.h"

#include "protocol/Lsp.h"

#include <sys/xattr.h>

namespace alsp::test {
namespace {

constexpr const char *kUntidy = "func.func   private @f(%a:index)\n";
constexpr const char *kTidy = "func.func private @f(%a: index)\n";

} // namespace

TEST_CASE_FIXTURE(Sandbox, "files are written below a folder with any name") {
  for (const char *folder : {"100%", "a%20b %s", "é ü", "-x"}) {
    std::string name = say("./", folder, "/a%.mlir");
    write(name, kUntidy);
    CHECK(run(say("affine-lsp format -i '", name, "'")).status == 0);
    CHECK(read(name) == kTidy);
    CHECK(run(say("affine-lsp opt '", name, "' -o '", name, ".out'")).status == 0);
    CHECK(run(say("ls -A './", folder, "'")).output == "a%.mlir\na%.mlir.out\n");
  }
}

TEST_CASE_FIXTURE(Sandbox, "a rewrite keeps the owner, the mode and every hard link") {
  write("alone.mlir", kUntidy);
  write("linked.mlir", kUntidy);
  // Only root can give a file away. Anyone else tests that it stays theirs.
  run("chown 1234:5678 *.mlir; chmod 2754 *.mlir; ln linked.mlir other");
  std::string describe = "stat -c '%n %u:%g %a %h' *.mlir; ls -A | grep affine-lsp";
  std::string before = run(describe).output;
  CHECK(run("affine-lsp format -i .").status == 0);
  CHECK(run(describe).output == before);
  for (const char *name : {"alone.mlir", "linked.mlir", "other"})
    CHECK(read(name) == kTidy);
}

TEST_CASE_FIXTURE(Sandbox, "a rewrite keeps extended attributes") {
  write("a.mlir", kUntidy);
  std::string file = path() + "/a.mlir";
  // Some file systems have none, and then there is nothing to lose.
  bool isSet = setxattr(file.c_str(), "user.origin", "x", 1, 0) == 0;
  CHECK(run("affine-lsp format -i a.mlir").status == 0);
  CHECK(read("a.mlir") == kTidy);
  CHECK((getxattr(file.c_str(), "user.origin", nullptr, 0) == 1) == isSet);
}

TEST_CASE_FIXTURE(Sandbox, "a write that fails leaves the file as it was, and nothing beside it") {
  std::string large;
  for (int i = 0; i < 200; ++i)
    large += say("func.func   private @f", i, "()\n");
  write("d/alone.mlir", large);
  write("d/linked.mlir", large);
  Finished failed = run("ln d/linked.mlir other; ulimit -f 2; affine-lsp format -i d");
  CHECK(failed.status == 2);
  CHECK_HAS(failed.errors, "cannot write d/linked.mlir: File too large");
  CHECK(read("d/alone.mlir") == large);
  CHECK(read("other") == large);
  CHECK(run("ls -A d").output == "alone.mlir\nlinked.mlir\n");
}

TEST_CASE_FIXTURE(Sandbox, "a new file follows the umask, and may be made through a link") {
  write("a.mlir", kTidy);
  CHECK(run("mkdir d; ln -s ../made d/link; umask 027; affine-lsp opt a.mlir -o d/link; "
            "stat -c '%a %F' made d/link")
            .output == "640 regular file\n777 symbolic link\n");
  CHECK_HAS(run("ln -s loop loop; affine-lsp opt a.mlir -o loop").errors, "Too many levels");
  CHECK_HAS(run("affine-lsp opt a.mlir -o d").errors, "cannot write d: Is a directory");
}

TEST_CASE_FIXTURE(Sandbox, "output to /dev/stdout takes its place in a log") {
  for (StringRef path : {"/dev/stdout", "/dev/fd/1"})
    CHECK(run(say("{ echo first; echo 'module {}' | affine-lsp opt -o ", path,
                  "; echo last; } >log; cat log"))
              .output == "first\nmodule {\n}\nlast\n");
}

TEST_CASE_FIXTURE(Sandbox, "a folder's lock files, broken links and pipes are not sources") {
  write("d/a.mlir", kTidy);
  write("d/._a.mlir", std::string("\0\5\26\7", 4));
  write("d/.#b.mlir", "me@host.1234");
  run("cd d; ln -s me@host.1234 '.#a.mlir'; ln -s gone gone.mlir; ln -s loop.mlir loop.mlir; "
      "mkfifo pipe.mlir");
  Finished checked = run("affine-lsp check d");
  CHECK(checked.status == 0);
  CHECK_HAS(checked.output + checked.errors, "checked 1 file");
  CHECK(run("affine-lsp format --check d").status == 0);
  CHECK(run("affine-lsp check d/gone.mlir").status == 2);
  CHECK(run("affine-lsp format d/pipe.mlir & cat d/a.mlir >d/pipe.mlir; wait").output == kTidy);
}

TEST_CASE("a configuration that is no regular file is an error, and holds nothing up") {
  for (const char *make : {"mkfifo", "mkdir", "ln -s /dev/zero", "ln -s gone"}) {
    INFO(std::string(make));
    Server server;
    server.write("a.mlir", kTidy);
    Finished checked = server.run(say(make, " .affine-lsp.json; affine-lsp check a.mlir"));
    CHECK(checked.status == 2);
    CHECK_HAS(checked.errors, ".affine-lsp.json: it is not a regular file");

    Editor editor(server);
    editor.uri = protocol::uriOfPath(server.path() + "/a.mlir");
    editor.initialize();
    CHECK(open(editor, kBroken)[0]["code"] == "undefined-value");
    CHECK_HAS(editor.take(isCall("window/showMessage"))["params"]["message"], "not a regular file");
  }
}

} // namespace alsp::test
