#include "ide/actions/Actions.h"
#include "support/Marked.h"

namespace alsp::test {
namespace {

/// Takes the fix of that title. It must leave no error, and put `result` in the text.
void checkFix(const std::string &body, const std::string &title, const std::string &result) {
  Marked marked(inFunction(body));
  std::vector<diagnostics::Problem> problems = diagnostics::review(marked.snapshot);
  std::vector<ide::QuickFix> fixes =
      ide::quickFixes(marked.snapshot, problems, Range::at(marked.cursor));
  auto chosen =
      llvm::find_if(fixes, [&](const ide::QuickFix &each) { return each.fix.title == title; });
  REQUIRE_MESSAGE(chosen != fixes.end(), say(title, " in ", body));
  std::string fixed = marked.apply(chosen->fix.edits);
  CHECK_HAS(fixed, result);
  CHECK_MESSAGE(summary(fixed).empty(), fixed);
}

std::string titlesIn(const std::string &body) {
  Marked marked(inFunction(body));
  std::vector<diagnostics::Problem> problems = diagnostics::review(marked.snapshot);
  std::string titles;
  for (const ide::QuickFix &each :
       ide::quickFixes(marked.snapshot, problems, Range::at(marked.cursor)))
    titles += has(each.fix.title, "lit test") ? "" : each.fix.title + ";";
  return titles;
}

std::string inLoop(const std::string &body) {
  return "%two = arith.constant 2 : index\naffine.for %i = 0 to 2 {\n" + body + "\n}";
}

} // namespace

TEST_CASE("quick fixes mend a misspelling") {
  checkFix("%value = arith.negf %x : f32\n%y = arith.negf %vlaue$0 : f32", "Change to %value",
           "negf %value");
  checkFix("%y = arith.neg$0 %x : f32", "Change to arith.negf", "arith.negf %x");
  checkFix(
      "%y = affine.parallel (%i) = (0) to (8) reduce (\"ad$0f\") -> f32 { affine.yield %x : f32 }",
      "Change to addf", "(\"addf\")");
  checkFix("%y = call @scal$0(%x, %k) : (f32, i32) -> f32", "Change to @scale", "@scale(%x");
  checkFix("%y = affine.min #up$0(%N)[%N]", "Change to #ub", "#ub(%N)");
  checkFix("cf.br ^nxt$0\n^next:", "Change to ^next", "br ^next");
  checkFix("%y = affine.apply affine_map<(d0) -> (d1$0)>(%N)", "Change to d0", "-> (d0)");
  CHECK(titlesIn("%y = arith.addi %q$0, %k : i32") == "Change to %k;Change to %A;Change to %N;");
  CHECK(titlesIn("affine.for %index = 0 to 8 {}\n%y = arith.addi %indx$0, %N : index") == "");
}

TEST_CASE("quick fixes add a min or a max, and change a type") {
  checkFix("affine.for %i = 0 to #u$0b(%N)[%N] {}", "Add min", "to min #ub");
  checkFix("affine.for %i = #u$0b(%N)[%N] to 8 {}", "Add max", "= max #ub");
  checkFix("affine.parallel (%i) = (0) to (%N$0, 8) {}", "Change to min(%N, 8)", "to (min(%N, 8))");
  checkFix("%y = arith.negf %x$0 : f64", "Change the type to f32", "%x : f32");
  checkFix("%y = arith.negf %x : f6$04", "Change the type to f32", "%x : f32");
}

TEST_CASE("a misspelt reduction is mended to suit its type") {
  checkFix(
      "%y = affine.parallel (%i) = (0) to (8) reduce (\"ad$0d\") -> i32 { affine.yield %k : i32 }",
      "Change to addi", "(\"addi\")");
  checkFix(
      "%y = affine.parallel (%i) = (0) to (8) reduce (\"ma$0x\") -> f32 { affine.yield %x : f32 }",
      "Change to maximumf", "(\"maximumf\")");
}

TEST_CASE("a broken loop keeps its empty body, whatever the indentation") {
  CHECK(summary("func.func @f() {\naffine.for %j = 0 to #gone() {}\n  return\n}") ==
        "2: error undefined-alias");
}

TEST_CASE("a bound that is no symbol becomes a map") {
  checkFix(inLoop("affine.for %j = 0 to %$0i {}"), "Change to affine_map<(d0) -> (d0)>(%i)",
           "to affine_map");
  checkFix(inLoop("%t = arith.addi %i, %two : index\naffine.for %j = %$0t to 8 {}"),
           "Change to affine_map<(d0) -> (d0 + 2)>(%i)", "= affine_map");
}

TEST_CASE("an index from arith is rewritten as an affine expression") {
  std::string computed =
      "%t = arith.muli %i, %two : index\n%p = arith.addi %t, %N : index loc(unknown)\n";
  checkFix(inLoop(computed + "affine.store %x, %A[%p$0, %p floordiv 2] : !buffer"),
           "Write the affine expression %i * 2 + symbol(%N) here",
           "%A[%i * 2 + symbol(%N), (%i * 2 + symbol(%N)) floordiv 2]");
  checkFix(inLoop(computed + "affine.for %j = 0 to min #ub(%p$0)[%N] {}"),
           "Compute %p with affine.apply",
           "%p = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%i)[%N] loc(unknown)");
  CHECK(titlesIn(inLoop(
            "%p = arith.muli %i, %i : index\naffine.store %x, %A[%p$0, 0] : !buffer")) == "");
  CHECK(titlesIn(inLoop(
            "%p = arith.divui %i, %two : index\naffine.store %x, %A[%p$0, 0] : !buffer")) == "");
}

TEST_CASE("a missing yield is added, with the nearest values of its types") {
  checkFix("  %y = affine.f$0or %i = 0 to 8 iter_args(%s = %x) -> f32 {\r\n    %t = arith.negf %s "
           ": f32\n  }",
           "Add `affine.yield %t : f32`", "%s : f32\n    affine.yield %t : f32\n  }");
  checkFix("%y = affine.f$0or %i = 0 to 8 iter_args(%s = %x) -> f32 {}",
           "Add `affine.yield %s : f32`", "{ affine.yield %s : f32 }");
  checkFix("%y:2 = affine.i$0f #inside(%N)[%N] -> (f32, i32) {\n} else {\n}",
           "Add `affine.yield` to each region", "} else {\n  affine.yield %x, %k : f32, i32\n}");
  CHECK(titlesIn("%y = affine.p$0arallel (%i) = (0) to (8) reduce (\"addf\") -> f64 {}") == "");
}

} // namespace alsp::test
