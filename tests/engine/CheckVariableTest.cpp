// The editor's features for the variables of FileCheck directives.

#include "ide/decorations/Colours.h"
#include "ide/lit/CheckVariables.h"
#include "ide/navigation/Rename.h"
#include "support/Marked.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::test {
namespace {

void checkVariableUses(const std::string &fixture) {
  Marked marked(fixture);
  std::vector<Range> ranges;
  for (const ide::Reference &each : ide::referencesAt(marked.snapshot, marked.cursor))
    ranges.push_back(each.range);
  CHECK(marked.mark(ranges) == marked.expected);
}

std::string renamedInTest(const std::string &fixture, const std::string &name) {
  Marked marked(fixture);
  auto edits = ide::rename(marked.snapshot, marked.cursor, name);
  return edits ? marked.apply(*edits) : "refused: " + toString(edits.takeError());
}

std::string variablesOffered(const std::string &fixture) {
  Marked marked(fixture);
  std::optional<ide::Completions> found =
      ide::completeCheckVariable(marked.snapshot.text(), marked.cursor);
  return found
             ? llvm::join(llvm::map_range(found->items, std::mem_fn(&ide::Completion::label)), " ")
             : "none";
}

} // namespace

TEST_CASE("a variable's references are those that get its value") {
  checkVariableUses("// CHECK: [[X:.*]] [[X]]\n// CHECK: [[«X»:.*]]\n// CHECK: [[«X$0»]] [[XY:a]]\n"
                    "// COM: CHECK: [[X]]\n// CHECK: [[X:.*]]");
  checkVariableUses("// CHECK: [[#«N$0»:]]\n// CHECK: [[#«N» + 1]]");
  std::string runs = "// RUN: x | FileCheck %s --check-prefixes=A,ALL\n"
                     "// RUN: x | FileCheck %s --check-prefixes=B,ALL\n";
  checkVariableUses(runs + "// A: [[«X$0»:a]]\n// B: [[X:b]]\n// A: [[«X»]]\n// B: [[X]]");
  Marked shared(runs + "// A: [[«X»:a]]\n// B: [[«X»:b]]\n// ALL: [[$0X]]");
  CHECK(shared.mark(ide::checkVariableDefinitions(shared.snapshot.text(), shared.cursor)) ==
        shared.expected);
}

TEST_CASE("renaming a variable never changes which value a use gets") {
  std::string test = "// CHECK: [[A:a]] [[B$0:b]]\n// CHECK: [[A]] [[B]]\n// CHECK: [[C:c]] [[C]]";
  CHECK(renamedInTest(test, "C") ==
        "// CHECK: [[A:a]] [[C:b]]\n// CHECK: [[A]] [[C]]\n// CHECK: [[C:c]] [[C]]");
  CHECK_HAS(renamedInTest(test, "A"), "refused: with that name, `A` on line 2");
  CHECK_HAS(renamedInTest(test, "1st"), "is not a valid name");
  CHECK_HAS(renamedInTest("// CHECK: [[A$0]]", "B"), "refused: no directive defines");
  std::string scoped = "// RUN: x | FileCheck %s --enable-var-scope\n";
  CHECK(renamedInTest(scoped + "// CHECK: [[M$0:a]]\n// CHECK-LABEL: f\n// CHECK: [[M]]", "$M") ==
        scoped + "// CHECK: [[$M:a]]\n// CHECK-LABEL: f\n// CHECK: [[$M]]");
  CHECK_HAS(
      renamedInTest(scoped + "// CHECK: [[$M$0:a]]\n// CHECK-LABEL: f\n// CHECK: [[$M]]", "M"),
      "refused");
}

TEST_CASE("renaming a function changes the directives that name it") {
  auto test = [](const std::string &name, StringRef cursor) {
    return say("// CHECK-LABEL: func @", name, "(\n// CHECK-LABEL: ", name,
               "\n// CHECK: call @f2\n// See @f.\nfunc.func private @", name, cursor,
               "()\n// -----\n// CHECK-LABEL: @f\nfunc.func private @f()\n");
  };
  CHECK(renamedInTest(test("f", "$0"), "blur") == test("blur", ""));
}

TEST_CASE("completion offers the variables that have a value, the newest first") {
  std::string above =
      "// CHECK: [[$MAP:a]] [[OLD:a]]\n// CHECK-LABEL: f\n// CHECK: [[A:a]] [[B:b]]\n";
  CHECK(variablesOffered(above + "// CHECK: %[[$0\n// CHECK: [[LATER:a]]") == "B A OLD $MAP");
  CHECK(variablesOffered("// RUN: x | FileCheck %s --enable-var-scope -DT=i8\n" + above +
                         "// CHECK: [[C:c]] [[$0]] [[D:d]]") == "C B A $MAP T");
  CHECK(variablesOffered(above + "// CHECK: [[ol$0]]") == "OLD");
  CHECK(variablesOffered(above + "// CHECK: [[A]] $0") == "none");
  CHECK(variablesOffered(above + "acme.op {a : dense<[[$0") == "none");
}

TEST_CASE("a directive's head, variables and expressions have colours of their own") {
  Marked marked("acme.op // «CHECK-NEXT»: %[[«X»:«.*»]] = {{«a|b»}} [[«X»]] end\n// NOTE: [[X]]");
  std::vector<Range> ranges;
  Offset painted = 0;
  ide::forEachSemanticToken(marked.snapshot, {0, marked.snapshot.text().size()},
                            [&](const ide::SemanticToken &token) {
                              CHECK(std::exchange(painted, token.range.end) <= token.range.begin);
                              if (token.kind != ide::SemanticToken::Kind::Comment &&
                                  token.kind != ide::SemanticToken::Kind::Operation)
                                ranges.push_back(token.range);
                            });
  CHECK(marked.mark(ranges) == marked.expected);
}

} // namespace alsp::test
