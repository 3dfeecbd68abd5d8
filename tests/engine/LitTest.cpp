#include "ide/actions/Actions.h"
#include "ide/navigation/Outline.h"
#include "support/Support.h"

namespace alsp::test {
namespace {

const diagnostics::Policy kVerify{.verifiesExpectations = true};

std::string around(const std::string &above, const std::string &beside = "",
                   const std::string &below = "") {
  return say("func.func @f() {\n", above,
             "\n  affine.parallel (%i) = (0, 0) to (4, 4) step (1, 1) {} ", beside, "\n", below,
             "\n  return\n}\n");
}

} // namespace

TEST_CASE("each way of placing an expectation finds its error") {
  std::string expected = "3: information group-count-mismatch";
  CHECK(summary(around("// expected-error@+1 {{must all match}}"), kVerify) == expected);
  CHECK(summary(around("// expected-error @below {{must all match}}"), kVerify) == expected);
  CHECK(summary(around("", "// expected-error {{must all match}}"), kVerify) == expected);
  CHECK(summary(around("", "", "// expected-error@-1 {{must all match}}"), kVerify) == expected);
  CHECK(summary(around("", "", "// expected-error@above {{map groups}}"), kVerify) == expected);
  CHECK(summary(around("// expected-error-re@+1 {{arguments ({{[0-9]+}}) and}}"), kVerify) ==
        expected);
  CHECK(summary(around("// expected-error@+1 {{'affine.parallel' op the number of region arguments "
                       "(1) and the number of "
                       "map groups for lower (2) and upper bound (2), and the number of steps (2) "
                       "must all match}}"),
                kVerify) == expected);
}

TEST_CASE("our own words meet an expectation, unless it is verified") {
  std::string ours = around("// expected-error@+1 {{1 induction variable}}");
  CHECK(summary(ours) == "3: information group-count-mismatch");
  CHECK(summary(ours, kVerify) == "2: error unmet-expectation; 3: error group-count-mismatch");
}

TEST_CASE("only verifying fails on an expectation that is not met") {
  std::string other = around("// expected-error@+1 {{other words}}");
  CHECK(summary(other) == "3: error group-count-mismatch");
  CHECK(summary(other, kVerify) == "2: error unmet-expectation; 3: error group-count-mismatch");
  CHECK(summary("// expected-remark@+1 {{from a pass}}\nmodule {}") == "");
  CHECK(summary("// expected-remark@+1 {{from a pass}}\nmodule {}", kVerify) ==
        "1: error unmet-expectation");
}

TEST_CASE("an expected error excuses what mlir-opt then never gets to, in its own section") {
  CHECK(summary("func.func @f() {\n  acme.x // expected-error@+1 {{undeclared SSA value}}\n  %a = "
                "arith.negf %b : f32\n}\n"
                "// -----\nfunc.func @f() {\n  %c = arith.constant 0 : i8\n}\n") ==
        "3: information undefined-value; 4: information missing-terminator; 8: error "
        "missing-terminator");
}

TEST_CASE("the action adds an expectation that matches") {
  document::Snapshot snapshot = snapshotOf(around("// RUN: true"));
  std::vector<diagnostics::Problem> problems = diagnostics::review(snapshot);
  std::vector<ide::QuickFix> fixes = ide::quickFixes(snapshot, problems, problems.at(0).range);
  REQUIRE(!fixes.empty());
  CHECK(summary(snapshot.text().apply(fixes.back().fix.edits).str(), kVerify) ==
        "4: information group-count-mismatch");
}

TEST_CASE("the action is offered only in a lit test, and after the fixes") {
  auto titles = [](const std::string &comment) {
    document::Snapshot snapshot = snapshotOf(comment + "\n%x = arith.constant 1 : f32\n");
    std::vector<diagnostics::Problem> problems = diagnostics::review(snapshot);
    std::string all;
    for (const ide::QuickFix &each : ide::quickFixes(snapshot, problems, problems.at(0).range))
      all += each.fix.title + ";";
    return all;
  };
  CHECK(titles("// A kernel.") == "Add `.0`;");
  CHECK(titles("// RUN: mlir-opt %s") == "Add `.0`;Expect this error in a lit test;");
  CHECK(titles("// expected-remark {{}}") == "Add `.0`;Expect this error in a lit test;");
}

TEST_CASE("a dump may leave out callees and aliases, but no value") {
  std::string function =
      "func.func @f(%n: index) {\n  call @g() : () -> ()\n  %a = affine.apply #map(%n)\n"
      "  %b = arith.addi %a, %gone : index loc(#loc)\n  return\n}\n";
  std::string dump = "// -----// IR Dump After CSE (cse) //----- //\n" + function;
  CHECK(summary(dump + dump) == "5: error undefined-value; 12: error undefined-value");
  CHECK(summary("// -----\n" + function) == "3: error undefined-symbol; 4: error undefined-alias; "
                                            "5: error undefined-value; 5: error undefined-alias");
}

TEST_CASE("a heading keeps its pass's options, and a ruler is no heading") {
  std::string text =
      "// -----// IR Dump After Tiling: tile{log=a//b} //----- //\n"
      "// -----//-------\nfunc.func @f() {\n  call @gone() : () -> ()\n  return\n}\n";
  CHECK(ide::outline(snapshotOf(text), ide::OutlineDepth::Loops).at(0).name ==
        "After Tiling: tile{log=a//b}");
  CHECK(summary(text) == "4: error undefined-symbol");
}

TEST_CASE("a comment silences one code on the next line") {
  CHECK(summary(around("  // affine-lsp: ignore empty-group, group-count-mismatch")) == "");
  CHECK(summary(around("  // affine-lsp: ignore empty-group")) == "3: error group-count-mismatch");
}

} // namespace alsp::test
