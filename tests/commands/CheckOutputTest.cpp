// What `check` lists, in which order and colours, and what it shows while it works.

#include "client/Process.h"
#include "support/Support.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace alsp::test {
namespace {

constexpr const char *kWithHint = "#unused = affine_map<() -> (0)>\n";
constexpr const char *kWithWarning = "func private @old()\n";

std::string withErrors(size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i)
    text += say("%v", i, " = arith.constant 256 : i8\n");
  return text;
}

} // namespace

TEST_CASE("hints are counted and left out, except in JSON or with --hints") {
  Sandbox box;
  box.write("a.mlir", kWithHint);
  CHECK(box.run("affine-lsp check a.mlir").output ==
        "checked 1 file: no errors, no warnings, 1 hint (listed with --hints)\n");
  for (std::string format : {"text", "github", "sarif", "json"}) {
    INFO(format);
    Finished plain = box.run(say("affine-lsp check --format ", format, " a.mlir"));
    CHECK(has(plain.output, "#unused is never") == (format == "json"));
    CHECK(has(plain.output + plain.errors, "1 hint") == (format != "json"));
    CHECK_HAS(box.run(say("affine-lsp check --hints --format ", format, " a.mlir")).output,
              "#unused is never");
  }
}

TEST_CASE("errors come first where GitHub cuts off, and the summary says how many are cut") {
  Sandbox box;
  box.write("a.mlir", kWithWarning);
  box.write("b.mlir", withErrors(13));
  Finished run =
      box.run("affine-lsp check --format github . | cut -d' ' -f1 | uniq -c | tr -s ' '");
  CHECK(run.output == " 13 ::error\n 1 ::warning\n");
  CHECK(run.errors ==
        "checked 2 files: 13 errors, 1 warning; 3 errors cut, as GitHub annotates 10 of a kind\n");

  box.write("b.mlir", withErrors(25'002));
  run = box.run("affine-lsp check --no-lints --format sarif . | grep -o "
                "'\"level\":\"[a-z]*\",\"message' | uniq -c | tr -s ' '");
  CHECK(run.output == " 25000 \"level\":\"error\",\"message\n");
  CHECK_HAS(run.errors, "; 2 errors and 1 warning cut, as GitHub takes 25000 results\n");
}

TEST_CASE("--color overrides a pipe and NO_COLOR") {
  Sandbox box;
  box.write("a.mlir", withErrors(1));
  CHECK(!has(box.run("affine-lsp check a.mlir").output, "\x1B["));
  CHECK_HAS(box.run("NO_COLOR=1 affine-lsp check --color=always a.mlir").output, "31merror: ");
  CHECK_HAS(box.run("affine-lsp check --color always a.mlir").output, "31merror: ");
  CHECK(box.run("affine-lsp check --color never a.mlir").status == 1);
  CHECK_HAS(box.run("affine-lsp opt --color a.mlir").errors, "31merror: ");
  CHECK_HAS(box.run("affine-lsp check --color=always missing.mlir").errors, "31merror: ");
  CHECK(!has(box.run("affine-lsp check --color=always --format json a.mlir").output, "\x1B["));
  CHECK(box.run("affine-lsp check --color=pink a.mlir").status == 2);
}

TEST_CASE("a terminal shows the progress of a long run, and no colour with --color=never") {
  Sandbox box;
  box.write("a.mlir", kWithHint);
  int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  std::string shown;
  auto readUntil = [&](StringRef wanted) {
    std::array<char, 256> bytes{};
    pollfd ready{terminal, POLLIN, 0};
    while (!has(shown, wanted) && poll(&ready, 1, kPatienceInSeconds * 1000) == 1) {
      ssize_t count = read(terminal, bytes.data(), bytes.size());
      if (count <= 0)
        break;
      shown.append(bytes.data(), count);
    }
    CHECK_HAS(shown, wanted);
  };
  // The run lasts for as long as standard input stays open.
  Process check({"/usr/bin/env", "TERM=xterm", ALSP_BINARY, "check", "--color=never",
                 "--format=json", box.path() + "/a.mlir", box.path() + "/missing.mlir", "-"},
                ptsname(terminal));
  readUntil("checked 2 of 3 files");
  check.closeInput();
  readUntil("files\r\x1B[Kaffine-lsp: error: cannot read");
  CHECK(check.wait() == 2);
  close(terminal);
}

TEST_CASE("explain alone lists each code with its severity and summary") {
  Finished run = Sandbox().run("affine-lsp explain | tr -s ' '");
  CHECK(StringRef(run.output).count('\n') == ir::allCodes().size());
  CHECK_HAS(run.output, "\nlegacy-syntax warning The file is spelled as in an older MLIR.\n");
}

} // namespace alsp::test
