// `affine-lsp test`, with the system's own programs as the tools.

#include "support/Support.h"

namespace alsp::test {
namespace {

Finished runLitTest(const std::string &test, const std::string &flags = {}) {
  Sandbox box;
  box.write("a.mlir", test);
  return box.run(say("affine-lsp test ", flags, " a.mlir"));
}

constexpr const char *kPassed = "tested 1 file: 1 passed\n";

} // namespace

TEST_CASE("RUN lines work as in lit") {
  constexpr const char *kRedefining =
      "// DEFINE: %{n} = 1\n// DEFINE: %{is} = test %{n} =\n// RUN: %{is} 1\n"
      "// REDEFINE: %{n} = 2\n// RUN: %{is} 2\n// END.\n// RUN: false";
  for (const char *test :
       {"// RUN: echo a b | \\\n// RUN:   FileCheck %s --check-prefixes=A,B\n// A: a\n// B-SAME: b",
        "// RUN: echo 7 >%t1 && FileCheck %s -DN=7 --input-file %t1\r\n// CHECK: [[N]]\r\n",
        "// RUN: not false\n// RUN: echo b | not FileCheck %s\n// CHECK: a",
        "// RUN: env A=a printenv A | env B=1 FileCheck %s\n// CHECK: a",
        "// RUN: not --crash sh -c 'kill -ABRT $$'",
        "// RUN: test -f %S/a.mlir -a %p/a.mlir = '%s' && seq 3 | count 3",
        "// RUN: X=%(line+1)\n// RUN: test $X%% = 2%%",
        "// RUN: echo p=any(cse{a,b}) | FileCheck %s\n// CHECK: p=any(cse{a,b})", kRedefining,
        "// REQUIRES: shell && !(system-windows || false)\n// XFAIL: unknown\n// RUN: true"})
    CHECK_MESSAGE(runLitTest(test).output == kPassed, std::string(test));
}

TEST_CASE("a failed match is shown on its directive, with the nearest output and the values") {
  std::string test = "// RUN: printf 'x = 5\\nuse   6 here\\n' | FileCheck %s\n"
                     "// CHECK: x = [[X:.*]]\n// CHECK: use [[X]] here\n";
  Finished run = runLitTest(test);
  CHECK(run.status == 1);
  CHECK_HAS(run.output, "a.mlir:3:4: error: `CHECK` finds no match; the nearest is line 2 of the "
                        "output: `use   6 here` [check-failed]");
  CHECK_HAS(run.output, "a.mlir:2:4: note: X is `5`");
  CHECK_HAS(runLitTest(test, "--format json").output, R"("line":3,)");
  CHECK_HAS(runLitTest("// RUN: echo a | FileCheck %s\n// CHECK-NOT: a").output,
            ":2:4: error: `CHECK-NOT` forbids what is on line 1");
  // On this pattern the library ends its process.
  CHECK_HAS(runLitTest("// RUN: echo a | FileCheck %s\n// CHECK: [[A:a]b]]").output,
            ":2:1: error: FileCheck fails: missing closing");
}

TEST_CASE("a command that fails is blamed, and not the directives after it") {
  for (auto [test, message] : std::vector<std::pair<std::string, std::string>>{
           {"// RUN: affine-lsp opt %s | FileCheck %s\n// CHECK: a\nacme.use %x",
            "a.mlir:3:1: note: %x is not defined"},
           {"// RUN: true\n// RUN: false | cat", ":2:4: error: `false` failed with status 1"},
           {"// RUN: not acme-opt %s\n// XFAIL: *", "`acme-opt` was not found; add its folder"},
           {"// RUN: not sh -c 'kill -SEGV $$'", "[run-failed]"},
           {"// RUN: true | FileCheck %s\n// CHECK: a", "the input is empty"},
           {"// RUN: yes | FileCheck %s\n// CHECK: y", "the input is larger than 64 MB"},
           {"// RUN: echo 'a", "a quote in this command is not closed"},
           {"// RUN: echo \\", "no `RUN:` line continues it"},
           {"// RUN: true\n// XFAIL: *",
            ":2:4: error: the test passes, but is expected to fail"}}) {
    Finished run = runLitTest(test);
    CHECK_MESSAGE(run.status == 1, test);
    CHECK_HAS(run.output, message);
    CHECK_MESSAGE(StringRef(run.output).count("a.mlir:2:4: error: `CHECK") == 0, run.output);
  }
  CHECK(runLitTest("// RUN: false\n// XFAIL: *").output ==
        "tested 1 file: 0 passed, 1 failed as expected\n");
}

TEST_CASE("a test that runs out of time leaves no process and no file behind") {
  Sandbox box;
  box.write("a.mlir", "// RUN: flock lock sleep 600 &\n// RUN: sleep 600\n");
  Finished run =
      box.run("mkdir tmp; TMPDIR=tmp affine-lsp test --timeout 1 a.mlir; flock lock ls tmp");
  CHECK_HAS(run.output, "a.mlir:2:4: error: the test was stopped here after 1 second");
  CHECK(StringRef(run.output).ends_with("1 failed\n"));
}

TEST_CASE("a file's name stays text") {
  Sandbox box;
  std::string name = "t/it's $(touch no) `touch no` \"%t\";\n*.mlir";
  box.write(
      name,
      "// RUN: cat %s \"%s\" '%s' >%t && FileCheck %s <%t\n// CHECK-COUNT-3: {{m}}ark\n// mark");
  CHECK(box.run("affine-lsp test t").output == kPassed);
  box.write(name, "// RUN: sh -c 'cat %s'");
  CHECK_HAS(box.run("affine-lsp test t").output, "skipped: it hands its path to a second shell");
  CHECK(box.run("test -e no -o -e t/no").status == 1);
}

TEST_CASE("only `test` runs a RUN line, with the tools of the flag and of the configuration") {
  Sandbox box;
  box.write("t/a.mlir", "// RUN: acme-opt\n");
  box.write("t/plain.mlir", "");
  box.write("bin/acme-opt", "#!/bin/sh\ntouch ran\n");
  box.write("other/acme-opt", "#!/bin/sh\nexit 3\n");
  box.write(".affine-lsp.json", R"({"tools": ["bin"]})");
  CHECK(box.run("chmod +x */acme-opt; affine-lsp check --fix t; test -e t/ran").status == 1);
  CHECK(box.run("affine-lsp test t && test -e t/ran").output ==
        "t/plain.mlir: skipped: it has no RUN line\ntested 2 files: 1 passed, 1 skipped\n");
  CHECK_HAS(box.run("affine-lsp test --tools other t").output, "failed with status 3");
  for (const char *call : {"--tools nowhere t", "--update -", "--timeout 0 t", "missing.mlir"})
    CHECK_MESSAGE(box.run(say("affine-lsp test ", call)).status == 2, std::string(call));
}

TEST_CASE("a test that needs lit's configuration goes to the project's llvm-lit, or is skipped") {
  CHECK_HAS(runLitTest("// RUN: acme %shlibext").output,
            "skipped: only lit's configuration defines `%shlibext`");
  CHECK_HAS(runLitTest("// REQUIRES: asserts\n// RUN: false").output, "whether `asserts` holds");
  CHECK_HAS(runLitTest("// UNSUPPORTED: system-linux\n// RUN: false").output, "1 skipped");
  Sandbox box;
  box.write("a.mlir", "// RUN: %acme | FileCheck %s\n// CHECK: a\n");
  box.write("bin/llvm-lit", "#!/bin/sh\necho 'FAIL: Acme :: a.mlir (1 of 1)'\n"
                            "echo \"# | $2:2:11: error: not found\"\n");
  CHECK_HAS(box.run("chmod +x bin/*; affine-lsp test --tools bin a.mlir").output,
            "a.mlir:2:1: error: not found [check-failed]");
}

TEST_CASE("--update writes a test only once it passes") {
  Sandbox box;
  auto test = [](StringRef value) {
    return say("\xEF\xBB\xBF// RUN: affine-lsp opt %s | FileCheck %s\r\n// CHECK: arith.constant ",
               value, " : i8\r\n%c = arith.constant 1 : i8");
  };
  box.write("a.mlir", test("2"));
  CHECK(box.run("affine-lsp test --update a.mlir").output ==
        "a.mlir: updated: 1 directive rewritten\ntested 1 file: 1 passed, 1 updated\n");
  CHECK(box.read("a.mlir") == test("1"));
  CHECK(box.run("affine-lsp test --update a.mlir").output == kPassed);
  box.write("debian.mlir", "// RUN: echo x 1 | FileCheck-22 %s\n// CHECK: x 2\n");
  CHECK(box.run("affine-lsp test --update debian.mlir").status == 0);
  CHECK_HAS(box.read("debian.mlir"), "// CHECK: x 1\n");

  for (const char *unmendable : {"// RUN: (echo x 1; false) | FileCheck %s\n// CHECK: x 2\n",
                                 "// RUN: echo x $RANDOM$RANDOM | FileCheck %s\n// CHECK: x no\n",
                                 "// RUN: echo x 1 | FileCheck %s\n// CHECK: [[A:a]b]]\n"}) {
    box.write("b.mlir", unmendable);
    Finished run = box.run("affine-lsp test --update b.mlir");
    CHECK(run.status == 1);
    CHECK_HAS(run.output, "b.mlir: not updated: ");
    CHECK(box.read("b.mlir") == unmendable);
  }
}

} // namespace alsp::test
