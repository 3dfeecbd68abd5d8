// What is reported about FileCheck's directives, without running anything.

#include "ide/actions/Actions.h"
#include "support/Support.h"

namespace alsp::test {
namespace {

constexpr const char *kRunsFileCheck = "// RUN: acme-opt %s | FileCheck %s\n// CHECK: first\n";

/// The findings of a test whose third line is `line`.
std::string findingsWith(const std::string &line) {
  return summary(say(kRunsFileCheck, line, "\n"));
}

/// The text after each fix of the only problem.
std::vector<std::string> afterDirectiveFixes(const std::string &text) {
  document::Snapshot snapshot = snapshotOf(text);
  std::vector<diagnostics::Problem> problems = diagnostics::review(snapshot);
  REQUIRE(problems.size() == 1);
  std::vector<std::string> fixed;
  for (const ide::QuickFix &each : ide::quickFixes(snapshot, problems, problems[0].range))
    fixed.push_back(snapshot.text().apply(each.fix.edits).str());
  return fixed;
}

} // namespace

TEST_CASE("a slip that switches a directive off is a warning, and its fix undoes it") {
  for (auto [slip, meant] : std::vector<std::pair<std::string, std::string>>{
           {"// CHEKC: a", "// CHECK: a"},
           {"// CHCK-NEXT: a", "// CHECK-NEXT: a"},
           {"// CHECK-NXET: a", "// CHECK-NEXT: a"},
           {"// CHECKSAME: a", "// CHECK-SAME: a"},
           {"// CHECK-label: @f", "// CHECK-LABEL: @f"},
           {"// check: %[[X:.*]]", "// CHECK: %[[X:.*]]"},
           {"// CHECK-CONT-2: a", "// CHECK-COUNT-2: a"},
           {"// CHECK{LITREAL}: [[1]]", "// CHECK{LITERAL}: [[1]]"},
           {"// CHECK-LITERAL: [[1]]", "// CHECK{LITERAL}: [[1]]"},
           {"// CHECK  : a", "// CHECK: a"},
           {"// CHECK; a", "// CHECK: a"},
           {"// CHECK return", "// CHECK: return"},
           {"// CHECK-NEXT }", "// CHECK-NEXT: }"},
           {"// CHECK-EMPTY", "// CHECK-EMPTY:"},
           {"module {} // CHECK acme.op to %0", "module {} // CHECK: acme.op to %0"}}) {
    INFO(slip);
    CHECK(findingsWith(slip) == "3: warning dead-directive");
    CHECK(afterDirectiveFixes(kRunsFileCheck + slip) == std::vector{kRunsFileCheck + meant});
  }
}

TEST_CASE("prose, and a directive that is off on purpose, get no warning") {
  for (const char *line :
       {"// COM: CHECK-NEXT a", "// COM: CHEKC: a", "// TODO-CHECK: %[[X]]", "// XCHECK-NEXT: a",
        "// CHECK-DISABLED: a", "// C-HECK: a", "// CHEC-K: %[[X]]", "// NOCHECK: a",
        "// CHECK lines are written by a script.", "// CHECK that the loop is gone",
        "// CHECK-NOT is needed here", "// Check: the loop is gone", "// The CHECK below is strict",
        "// NOTE: about %x", "// CHECKS, if any, follow", "// CHECK",
        "// This is the only line that we\n// CHECK-NOT afterwards.",
        "acme.op {url = \"a:// CHEKC: b\"}"})
    CHECK_MESSAGE(summary(say(kRunsFileCheck, line)) == "", std::string(line));
  CHECK(summary("// CHEKC: a\n// CHECK-NEXT: [[X]]") == "");
}

TEST_CASE("a prefix that no RUN line asks for is reported once") {
  std::string lines = "// CHECK: a\n// TILE-LABEL: @f\n// TILE: b\n";
  CHECK(afterDirectiveFixes("// RUN: x | FileCheck %s\n" + lines) ==
        std::vector<std::string>{
            "// RUN: x | FileCheck %s\n// CHECK: a\n// CHECK-LABEL: @f\n// CHECK: b\n",
            "// RUN: x | FileCheck --check-prefixes=CHECK,TILE %s\n" + lines,
            "// RUN: x | FileCheck %s\n// CHECK: a\n// COM: TILE-LABEL: @f\n// COM: TILE: b\n"});
  CHECK(summary("// RUN: x | FileCheck %s -check-prefix TILE\n" + lines) ==
        "2: warning dead-directive");
  CHECK(summary("// RUN: x %s\n// CHECK: a\n// CHECK: b") == "2: warning dead-directive");
  for (const char *run :
       {"x | FileCheck %s \\\n// RUN: --check-prefixes='CHECK,TILE'", "%check_tiles %s",
        "x | FileCheck %s %{flags}", "%S/run.sh %s", "split-file %s %t && FileCheck %t/a",
        "true\n// DEFINE: %{p} = TILE\n// RUN: x | FileCheck %s --check-prefixes=CHECK,%{p}"})
    CHECK_MESSAGE(summary(say("// RUN: ", run, "\n", lines)) == "", std::string(run));
}

TEST_CASE("what FileCheck rejects is an error") {
  for (const char *line :
       {"// CHECK: {{a", "// CHECK: {{(}}", "// CHECK: {{}}", "// CHECK: [[X:.*]",
        "// CHECK: [[A:a]b]]", "// CHECK: [[X:*]]", "// CHECK: dense<[[1, 2]]>",
        "// CHECK: [[A B]]", "// CHECK:", "// CHECK-EMPTY: a", "// CHECK_NEXT: a",
        "// CHECK-COUNT-0: a", "// CHECK-DAG-NOT: a", "// CHECK-LABEL: [[X:.*]]",
        "// CHECK: [[#N:]] [[#N]]"})
    CHECK_MESSAGE(findingsWith(line) == "3: error malformed-directive", std::string(line));
  for (const char *line :
       {"// CHECK{LITERAL}: [[1, 2]] {{", "// CHECK: [[X:[a-z]+]] [[[X]]] {{\\[\\[}}",
        "// CHECK: [[#%x,N:]]\n// CHECK: [[#mul(N, 0xF) + @LINE]] [[@LINE-1]] [[#]]"})
    CHECK_MESSAGE(findingsWith(line) == "", std::string(line));
  CHECK(findingsWith("// CHECK: [[X:.*\n// CHECK: [[X]]") == "3: error malformed-directive");
  CHECK(summary("// RUN: x | FileCheck %s\n// CHECK-DAG: a\n// CHECK-SAME: b") ==
        "3: error malformed-directive");
  CHECK(summary("// RUN: x | not FileCheck %s\n// CHECK-SAME: [[X]]") == "");
}

TEST_CASE("a variable must have a value in each call that reads its directive") {
  CHECK(findingsWith("// CHECK: [[X]] [[X:.*]]") == "3: error undefined-variable");
  CHECK(findingsWith("// CHECK: [[#N + 1]]") == "3: error undefined-variable");
  CHECK(findingsWith("// CHECK-NOT: [[X]]\n// CHECK: [[X:.*]]") == "");
  CHECK(summary("// RUN: x | FileCheck -DX=1 -D#N=2 %s\n// CHECK: [[X]] [[#N]]") == "");
  CHECK(summary("// RUN: x | FileCheck %s --check-prefixes=A,ALL\n"
                "// RUN: x | FileCheck %s --check-prefixes=B,ALL\n"
                "// A: [[X:.*]] [[Y:.*]]\n// B: [[X:.*]]\n// ALL: [[X]]\n// ALL: [[Y]]") ==
        "6: error undefined-variable");
  std::string blocks =
      "// CHECK: [[X:a]] [[$Y:b]]\n// CHECK-LABEL: @f\n// CHECK: [[$Y]]\n// CHECK: [[X]]";
  CHECK(summary("// RUN: x | FileCheck %s\n" + blocks) == "");
  CHECK(summary("// RUN: x | FileCheck %s --enable-var-scope\n" + blocks) ==
        "5: error undefined-variable");
  CHECK_HAS(afterDirectiveFixes(say(kRunsFileCheck, "// CHECK: [[SUM:.*]] [[SMU]]")).at(0),
            "[[SUM:.*]] [[SUM]]");
}

TEST_CASE("an error in a directive is no error of MLIR's, to be expected or to hide others") {
  std::string test = say(kRunsFileCheck, "// CHECK: {{\n// expected-error@+1 {{}}\n"
                                         "%c = arith.constant 256 : i8\n// CHECK: [[X]]\n");
  std::string findings = "3: error malformed-directive; 5: information invalid-attribute; "
                         "6: error undefined-variable";
  CHECK(summary(test) == findings);
  CHECK(summary(test, {.verifiesExpectations = true}) == findings);
  CHECK(afterDirectiveFixes(say(kRunsFileCheck, "// CHECK: {{")).empty());
}

TEST_CASE("a byte order mark and CRLF change no finding about directives") {
  CHECK(summary("\xEF\xBB\xBF// RUN: x | \\\r\n// RUN: FileCheck %s\r\n// CHECK: [[X:a]]\r\n"
                "// CHECK-EMPTY:\r\n// CHECK [[X]]\r\n") == "5: warning dead-directive");
}

} // namespace alsp::test
