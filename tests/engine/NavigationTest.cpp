#include "ide/navigation/Navigation.h"
#include "ide/navigation/Calls.h"
#include "ide/navigation/Links.h"
#include "ide/navigation/Rename.h"
#include "support/Marked.h"

namespace alsp::test {
namespace {

/// The marked ranges are the references, and `definition` says which of them is the definition.
void checkReferences(const std::string &fixture, size_t definition = 0) {
  Marked marked(fixture);
  std::vector<Range> ranges;
  for (auto [range, isDefinition] : ide::referencesAt(marked.snapshot, marked.cursor)) {
    CHECK_MESSAGE(isDefinition == (ranges.size() == definition), fixture);
    ranges.push_back(range);
  }
  CHECK(marked.mark(ranges) == marked.expected);
}

std::string renamed(const std::string &fixture, const std::string &name) {
  Marked marked(fixture);
  auto edits = ide::rename(marked.snapshot, marked.cursor, name);
  return edits ? marked.apply(*edits) : "refused: " + toString(edits.takeError());
}

} // namespace

TEST_CASE("references to a value keep to its scope") {
  checkReferences(R"(
func.func @f(«%arg5»: index, %A: memref<8xf32>) {
  affine.for %i = 0 to «%arg$05» {
    %arg50 = affine.load %A[«%arg5» + %i + «%arg5»] : memref<8xf32> // %arg5
  }
  return
}
func.func @g(%arg5: index) -> index { return %arg5 : index })");
  checkReferences(inFunction(R"(
  affine.for %i = 0 to 8 { acme.use %i }
  affine.for «%i» = 0 to 8 { acme.use «%i$0» })"));
}

TEST_CASE("a result of a pack has its own references") {
  checkReferences("«%r$0»:2 = acme.pair\nacme.use «%r#0», «%r#1», «%r»");
  checkReferences("«%r»:2 = acme.pair\nacme.use %r#0, «%r#$01», %r");
  checkReferences("«%r»:2 = acme.pair\nacme.use «%r$0#0», %r#1, «%r»");
}

TEST_CASE("references cross opaque and broken operations") {
  checkReferences(inFunction(R"(
  acme.loop «%j» = %N to %N {
    %y = arith.addi «%j$0», «%j» : index
    %z = arith.addi «%j»,
  }
  %j = arith.constant 0 : index)"));
  checkReferences(R"(
func.func @f(«%n$0»: index) {
  acme.loop %j = «%n» { acme.use «%n» }
  affine.for %i = 0 to «%n» step {
    affine.for %k = «%n» to 4 { } {oops
  return)");
}

TEST_CASE("references to labels, aliases and the inputs of a map") {
  checkReferences(R"(
func.func @f(%c: i1) {
  cf.cond_br %c, «^en$0d», «^end»
«^end»:
  return
}
func.func @g() {
  cf.br ^end
^end:
  return
})",
                  2);
  checkReferences(R"(«#m» = affine_map<(d0) -> (d0)>
#m2 = «#m»
func.func private @f(memref<4xf32, «#$0m»>) attributes {a.b = #acme.attr<«#m»>, c.d = "#m"}
// -----
#m = 1)");
  checkReferences("«!t» = f32\nfunc.func private @f(memref<4x«!t$0»>) -> «!t»");
  checkReferences("#a = affine_map<(«d0», d1)[s0] -> («d0$0» + s0, d1 mod 2 - «d0»)>\n"
                  "#b = affine_map<(d0) -> (d0)>");
  checkReferences("#a = affine_set<(d0)[«s$00»] : («s0» - d0 >= 0, d0 <= «s0»)>");
  checkReferences("acme.op loc(«#l$0»)\n«#l» = loc(unknown)", 1);
}

TEST_CASE("references to a symbol follow its table") {
  checkReferences(R"(
module @inner {
  func.func private «@g$0»()
  func.func @h() { call «@g»() : () -> () return }
}
func.func private @g()
acme.launch @inner::«@g», @g, @inner::«@"g"»)");
  checkReferences(R"(
"func.func"() <{sym_name = «"g"», function_type = () -> (), sym_visibility = "private"}> ({}) : () -> ()
func.func @f() { call «@g$0»() : () -> () return })");
  checkReferences(R"(
acme.entry «@g»
llvm.func @f() {
  llvm.call «@g$0»() : () -> ()
  llvm.return
}
llvm.func «@g»())",
                  2);
}

TEST_CASE("highlighting an induction variable marks its bounds and its step") {
  for (const char *loop : {"affine.parallel (%i, «%j») = (0, «max(0, %N)») to (4, «8») step (1, "
                           "«2») { acme.use «%j$0» }",
                           "affine.for «%i$0» = «0» to «min #ub(%N)[%N]» step «4» { }",
                           "scf.for «%i$0» = «%N» to «%N» step «%N» { }"}) {
    Marked marked(inFunction(loop));
    std::vector<Range> ranges;
    for (const ide::Highlight &highlight : ide::highlightsAt(marked.snapshot, marked.cursor))
      ranges.push_back(highlight.range);
    CHECK(marked.mark(ranges) == marked.expected);
  }
}

TEST_CASE("rename changes every mention, with or without a sigil in the new name") {
  CHECK(renamed("%r$0:2 = a.b\na.c %r#1, %r", "pair") == "%pair:2 = a.b\na.c %pair#1, %pair");
  CHECK(renamed("#m$0 = 1\na.b {c = #m}", "#n") == "#n = 1\na.b {c = #n}");
  CHECK(renamed("#m = affine_map<(d0) -> (d0$0-1)>", "i") == "#m = affine_map<(i) -> (i-1)>");
  CHECK(renamed("\"a.b\"() {sym_name = \"f\"} : () -> ()\n%0 = a.c @f$0", "g") ==
        "\"a.b\"() {sym_name = \"g\"} : () -> ()\n%0 = a.c @g");
  CHECK(renamed("func.func private @f$0()", "\"a b\"") == "func.func private @\"a b\"()");
  CHECK_HAS(
      renamed(inFunction("affine.for %0$0 = 1 to 8 { affine.store %x, %A[%0-1, %0] : !buffer }"),
              "i"),
      "%A[%i -1, %i]");
}

TEST_CASE("rename refuses an invalid name, with the rule") {
  CHECK_HAS(renamed("%a$0 = a.b", "1st"), "refused: `1st` is not a valid name: after `%` come");
  CHECK_HAS(renamed("%a$0 = a.b", ""), "not a valid name");
  CHECK_HAS(renamed("%a$0 = a.b", "a b"), "not a valid name");
  CHECK_HAS(renamed("%a$0 = a.b", "größe"), "not a valid name");
  CHECK_HAS(renamed("#a$0 = 1", "a.b"), "belongs to a dialect");
  CHECK_HAS(renamed("func.func private @f$0()", "a-b"), "needs quotes");
  CHECK_HAS(renamed("#m = affine_map<(d0$0) -> (d0)>", "mod"), "it is an operator");
  CHECK_HAS(renamed("a.b %u$0", "v"), "refused: %u is not defined");
  CHECK_HAS(renamed("a.$0b", "v"), "refused: there is no value");
}

TEST_CASE("rename refuses a clash, and only a clash") {
  auto loops = [](const char *first, const char *second, const char *last) {
    return inFunction(say("%early", first, " = arith.constant 0 : index\naffine.for %i", second,
                          " = 0 to 8 {\n%inner = arith.constant 1 : index\n}\n"
                          "affine.for %j = 0 to 8 {}\n%late",
                          last, " = arith.constant 0 : index"));
  };
  CHECK(renamed(loops("$0", "", ""), "inner") == "refused: %inner is already defined, on line 11");
  CHECK_HAS(renamed(loops("$0", "", ""), "late"), "already defined");
  CHECK_HAS(renamed(loops("$0", "", ""), "N"), "already defined");
  CHECK_HAS(renamed(loops("", "$0", ""), "early"), "already defined");
  CHECK_HAS(renamed(loops("", "$0", ""), "inner"), "already defined");
  for (const std::string &text :
       {renamed(loops("", "$0", ""), "j"), renamed(loops("", "$0", ""), "late"),
        renamed(loops("", "", "$0"), "inner"), renamed(loops("$0", "", ""), "factor")})
    CHECK_MESSAGE(summary(text).empty(), text);

  CHECK_HAS(renamed("#a$0 = 1\n#b = 2", "b"), "already defined");
  CHECK_HAS(renamed("#m = affine_map<(d0$0)[s0] -> (d0)>", "s0"), "already defined");
  CHECK_HAS(renamed("func.func private @f$0()\nfunc.func private @g()", "g"), "already defined");
  CHECK_HAS(renamed("func.func @f() {\n^a:\ncf.br ^b$0\n^b:\nreturn\n}", "a"), "already defined");
  CHECK_HAS(renamed("func.func private @f$0()\nmodule { func.func private @g() }", "g"),
            "private @g()\nmodule");
  // The loop would capture a use of the value that is defined after it.
  CHECK_HAS(renamed("affine.for %i$0 = 0 to 8 { a.use %later }\n%later = a.b", "later"),
            "already defined");
}

TEST_CASE("a location is a link") {
  Marked marked(
      R"(a.b {s = "no":1} loc(callsite("f"(«"a.c":1:2») at fused[«"/x/b\20c.c":30», "-":1:1]))
#l = loc(«"é.c":3:4» to :9))");
  std::vector<ide::FileLink> links =
      ide::fileLinks(marked.snapshot, {0, marked.snapshot.text().size()});
  REQUIRE(links.size() == 3);
  CHECK(marked.mark({links[0].range, links[1].range, links[2].range}) == marked.expected);
  CHECK(say(links[1].path, ":", links[1].line, ":", links[1].column) == "/x/b c.c:30:1");
  CHECK(ide::fileLinkAt(marked.snapshot, links[2].range.begin + 1)->column == 4);
}

TEST_CASE("calls are grouped by the function at their other end") {
  Marked marked(R"(
memref.global @data : memref<1xf32>
func.func private @leaf()
func.func @mid$0dle() {
  %0 = memref.get_global @data : memref<1xf32>
  call @leaf() : () -> ()
  affine.for %i = 0 to 2 { func.call @leaf( }
  call @middle() : () -> ()
  return
}
acme.func @top() { acme.call @middle() })");
  auto spell = [](const std::vector<ide::Calls> &list) {
    std::string text;
    for (const ide::Calls &calls : list)
      text += say(calls.function.name, " x", calls.places.size(), " ");
    return text;
  };
  CHECK(ide::functionAt(marked.snapshot, marked.cursor)->name == "@middle");
  CHECK(!ide::functionAt(marked.snapshot, marked.text.find("@data")));
  CHECK(spell(ide::outgoingCalls(marked.snapshot, marked.cursor)) == "@leaf x2 @middle x1 ");
  CHECK(spell(ide::incomingCalls(marked.snapshot, marked.cursor)) == "@middle x1 @top x1 ");
}

TEST_CASE("a search visits only the statements that have the name") {
  std::string body = "%far = arith.constant 0 : index\n";
  for (int i = 0; i < 2000; ++i)
    body += say("%v", i, " = arith.addi %N, %N : index\n");
  std::string text = inFunction(body + "acme.use %far");
  document::Snapshot snapshot = snapshotOf(text);
  size_t visited = 0;
  ide::inspectHits(snapshot, ide::findAll(snapshot.text(), {0, snapshot.text().size()}, "%far"),
                   [&](const document::Visit &) { return ++visited > 0; });
  // The function's header ends where the first of them starts.
  CHECK(visited == 3);
}

} // namespace alsp::test
