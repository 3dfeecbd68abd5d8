#include "ide/decorations/Colours.h"
#include "ide/decorations/InlayHints.h"
#include "ide/navigation/Folding.h"
#include "ide/navigation/Outline.h"
#include "ide/navigation/Selection.h"
#include "support/Marked.h"

namespace alsp::test {
namespace {

std::string spell(const std::vector<ide::OutlineItem> &items, const std::string &margin = "") {
  std::string text;
  for (const ide::OutlineItem &item : items)
    text += say(margin, item.name, item.detail.empty() ? "" : " | ", item.detail, "\n",
                spell(item.children, margin + "  "));
  return text;
}

/// The text, with each hint in it between `‹` and `›`.
std::string withHints(const std::string &text, const ide::HintKinds &kinds = {}) {
  Marked marked(text);
  std::vector<text::Edit> edits;
  for (const ide::InlayHint &hint :
       ide::inlayHints(marked.snapshot, {0, marked.snapshot.text().size()}, kinds))
    edits.push_back({Range::at(hint.offset), say("‹", hint.label, "›")});
  return marked.apply(edits);
}

/// The spans of the cursor's line, each as `text:kind`.
std::string coloursOf(const std::string &fixture) {
  constexpr std::array kKinds{"comment", "string",    "number",    "keyword",  "operator", "type",
                              "name",    "attribute", "operation", "function", "symbol",   "label",
                              "value",   "variable",  "dim",       "sym"};
  Marked marked(fixture);
  std::string text;
  ide::forEachSemanticToken(
      marked.snapshot, Range::at(marked.cursor), [&](const ide::SemanticToken &span) {
        text += say(text.empty() ? "" : " ", marked.slice(span.range), ":",
                    kKinds[static_cast<size_t>(span.kind) + static_cast<size_t>(span.role)],
                    span.isDefinition ? "!" : "");
      });
  return text;
}

constexpr const char *kFile = R"(// One
// two.
#a = affine_map<(d0) -> (d0)>
!t = f32
module @m {
  memref.global @g : memref<2xf32>
  func.func @f(%n: index) {
    affine.parallel (%i, %j) = (0, 0) to (4, %n) {
      acme.wrap {
        affine.for %k = 0 to {
          acme.use %k
        }
      }
    }
    return
  }
}
// -----// IR Dump After CSE (cse) //----- //
llvm.func @h()
)";

} // namespace

TEST_CASE("the outline has sections, aliases, symbols and loops, broken or not") {
  CHECK(spell(ide::outline(Marked(kFile).snapshot)) == R"(Section 1 | @m
  #a | affine_map<(d0) -> (d0)>
  !t | f32
  @m
    @g | memref<2xf32>
    @f | (index) -> ()
      affine.parallel %i, %j | (0, 0) to (4, %n)
        affine.for | %k = 0 to
After CSE (cse) | @h
  @h | () -> ()
)");
  CHECK(spell(ide::outline(snapshotOf("module { func.func private @f() }"))) ==
        "module\n  @f | () -> ()\n");
}

TEST_CASE("folds leave a closing brace in sight") {
  auto spellFolds = [](size_t most) {
    std::string text;
    for (const ide::Fold &fold : ide::folds(Marked(kFile).snapshot, most))
      text += say(fold.firstLine, "-", fold.lastLine,
                  StringRef(" cas").substr(static_cast<size_t>(fold.kind), 1).trim(), " ");
    return text;
  };
  CHECK(spellFolds(SIZE_MAX) == "0-1c 2-16s 2-3a 4-15 6-14 7-12 8-11 9-10 17-18s ");
  CHECK(spellFolds(2) == "2-16s 4-15 ");
}

TEST_CASE("a selection grows through expressions, groups, statements and regions") {
  Marked marked("affine.parallel (%i) = (0) to (min(%$0a + 1, 8)) {\n}\na.b");
  std::string steps;
  for (Range range : ide::selectionsAt(marked.snapshot, marked.cursor))
    steps += marked.slice(range) + "|";
  CHECK(steps == "%a|%a + 1|%a + 1, 8|(%a + 1, 8)|min(%a + 1, 8)|(min(%a + 1, 8))|"
                 "affine.parallel (%i) = (0) to (min(%a + 1, 8)) {\n}|" +
                     marked.text + "|");
}

TEST_CASE("inlay hints show a map applied, and each kind can be turned off") {
  std::string text = inFunction(R"(affine.for %i = max #ub(%N)[%N] to min #ub(%N)[%N] {
  %m = affine.min #ub(%i)[%N]
  %p = affine.apply affine_map<(d0) -> (d0 * 2)>(%m)
  affine.if #inside(%i)[%N] {}
  %factor = func.call @scale(%x, %k) : (f32, i32) -> f32
  %same = func.call @scale(%factor, %k) : (f32, i32) -> f32
  %oops = )" + std::string(30, '\n') +
                                "}");
  std::string hinted = withHints(text);
  CHECK_HAS(hinted, "max #ub(%N)[%N]‹max(%N + 32, %N)› to min #ub(%N)[%N]‹min(%N + 32, %N)› {");
  CHECK_HAS(hinted, "affine.min #ub(%i)[%N]‹min(%i + 32, %N)›");
  CHECK_HAS(hinted, "(%m)‹%m * 2›");
  CHECK_HAS(hinted, "[%N]‹-%i + %N - 1 >= 0 and %i mod 2 == 0›");
  CHECK_HAS(hinted, "@scale(‹factor:›%x, ‹count:›%k)");
  CHECK_HAS(hinted, "@scale(%factor, ‹count:›%k)");
  CHECK_HAS(hinted, "}‹affine.for %i›\n  return\n}‹func.func @f›");
  CHECK(!has(withHints(text, {.maps = false}), "‹min"));
  CHECK(!has(withHints(text, {.parameterNames = false}), "‹count"));
  CHECK(!has(withHints(text, {.closingBraces = false}), "‹func"));
}

TEST_CASE("colours tell induction variables, dimensions and symbols apart") {
  CHECK(coloursOf(inFunction(
            "affine.for %i = 0 to 8 {\n%d = affine.apply affine_map<(d0) -> (d0)>(%i)\n"
            "$0%v = affine.load %A[%i + %d mod 2, symbol(%N)] : memref<8x8xf32> // é\n}")) ==
        "%v:value! affine.load:operation %A:value %i:variable +:operator %d:dim mod:operator "
        "2:number symbol:keyword %N:sym memref:type 8:number x8x:number f32:type // é:comment");
  CHECK(coloursOf("$0#m = affine_map<(i)[n] -> (i * n)>") ==
        "#m:attribute! affine_map:keyword i:dim! n:sym! ->:operator i:dim *:operator n:sym");
  CHECK(coloursOf(inFunction("$0acme.op @scale, @table, ^b {a = \"s\"} : !buffer, !a.b")) ==
        "acme.op:operation @scale:function @table:symbol ^b:label a:name \"s\":string !buffer:type "
        "!a.b:type");
  CHECK(coloursOf(inFunction("$0%y = arith.addf %x, ")) ==
        "%y:value! arith.addf:operation %x:value");
}

TEST_CASE("the numbers of a large constant are not coloured one by one") {
  std::string numbers;
  for (int i = 0; i < 5000; ++i)
    numbers += "1, ";
  CHECK(
      coloursOf("$0%c = arith.constant dense<[" + numbers + "1]> : tensor<5001xi8>") ==
      "%c:value! arith.constant:operation dense:keyword tensor:type 5001:number x:number i8:type");
}

} // namespace alsp::test
