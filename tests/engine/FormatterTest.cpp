#include "ide/format/Formatter.h"
#include "ide/query/Tokens.h"
#include "support/Marked.h"

#include <random>

namespace alsp::test {
namespace {

std::string formatted(const std::string &text) {
  Marked marked(text);
  return marked.apply(ide::format(marked.snapshot, {0, marked.snapshot.text().size()}));
}

void checkFormat(const std::string &before, const std::string &after) {
  CHECK(formatted(before) == after);
  CHECK(formatted(after) == after);
}

/// Adds blanks between tokens, where they change nothing.
std::string scrambled(const std::string &source, std::mt19937 &random) {
  text::Text text(source);
  std::vector<text::Edit> edits;
  ide::Token previous;
  size_t verbatimDepth = 0;
  ide::forEachToken(text, {0, text.size()}, [&](const ide::Token &token) {
    bool isBody =
        token.is("<") && (previous.is(ide::TokenKind::Hash) || previous.is(ide::TokenKind::Bang));
    verbatimDepth += isBody || (verbatimDepth > 0 && token.is("<")) ? 1 : 0;
    if (verbatimDepth == 0 && !token.endsSection() && !token.startsLine)
      edits.push_back({Range::at(token.offset), std::string(random() % 3, " \t"[random() % 2])});
    verbatimDepth -= verbatimDepth > 0 && token.is(">") ? 1 : 0;
    previous = token;
  });
  return text.apply(edits).str();
}

} // namespace

TEST_CASE("the formatter sets indentation and spacing") {
  checkFormat("  #m=affine_map< ( d0 )[ s0 ]->( - d0+s0*2 , d0 floordiv(s0) -1 ) >\n"
              "func.func  @f( %A :memref<4 x ?x f32>,%n:index )->( ){\n"
              "\t%r :2=affine.parallel(%i)=(0)to(min (%n "
              ",4))step(2)reduce(\"addf\",\"addf\")->(f32,f32){  \n"
              "%v=affine.load %A [ %i,-%i+ 1 ]{a=1:i32}:memref<4x?xf32>\n"
              "affine.yield %v,%v:f32,f32}\n"
              "cf.br ^b( %r #1:f32 )\n"
              "      ^b( %x : f32 ) :\n"
              "return loc( \"a\" : 1 : 2 )\n"
              "   }",
              "#m = affine_map<(d0)[s0] -> (-d0 + s0 * 2, d0 floordiv (s0) - 1)>\n"
              "func.func @f(%A: memref<4x?xf32>, %n: index) -> () {\n"
              "  %r:2 = affine.parallel (%i) = (0) to (min(%n, 4)) step (2) reduce (\"addf\", "
              "\"addf\") -> (f32, f32) {\n"
              "    %v = affine.load %A[%i, -%i + 1] {a = 1 : i32} : memref<4x?xf32>\n"
              "    affine.yield %v, %v : f32, f32 }\n"
              "  cf.br ^b(%r#1 : f32)\n"
              "^b(%x: f32):\n"
              "  return loc(\"a\":1:2)\n"
              "}");
  checkFormat("#s=affine_set<(d0):(d0>=0,d0==-1,1<=d0)>",
              "#s = affine_set<(d0) : (d0 >= 0, d0 == -1, 1 <= d0)>");
}

TEST_CASE("the formatter keeps comments, blank lines, line breaks and line endings") {
  checkFormat("\xEF\xBB\xBF // é\r\nmodule {\r\n// CHECK: a  b \r\n      // note\r\n \r\n\r\n"
              "      func.func private @f(i32,   // first\r\n                           f32)\r\n// "
              "last\r\n}\r\n",
              "\xEF\xBB\xBF// é\r\nmodule {\r\n// CHECK: a  b \r\n  // note\r\n\r\n\r\n"
              "  func.func private @f(i32,   // first\r\n                       f32)\r\n  // "
              "last\r\n}\r\n");
}

TEST_CASE("the formatter leaves opaque headers and broken statements alone") {
  checkFormat("   acme.op  %a ,x = #acme<a  ,b> {\n^bb0( %b :f32 ):\n%c=arith.negf %b:f32\n    }   "
              "else ( 1 )\n"
              "\"a.b\"( ){c=#acme.d< 1,2 >}:()->()\n",
              "acme.op  %a ,x = #acme<a  ,b> {\n^bb0(%b: f32):\n  %c = arith.negf %b : f32\n}   "
              "else ( 1 )\n"
              "\"a.b\"() {c = #acme.d< 1,2 >} : () -> ()\n");
  checkFormat(
      "module{\n     affine.for %i=0 too 4 {\n%c=arith.constant 1\n     }\n%d=arith.constant 1\n}",
      "module {\n     affine.for %i=0 too 4 {\n%c=arith.constant 1\n     }\n  %d = arith.constant "
      "1\n}");
  checkFormat("module{\n module{\n%d=arith.constant 1\n}\n// -----\nmodule{ }",
              "module{\n module{\n%d=arith.constant 1\n}\n// -----\nmodule {}");
}

TEST_CASE("formatting a range changes only its lines") {
  Marked marked("module{\n%a=arith.constant 1\n$0%b=arith.constant 2\n%c=arith.constant 3\n}");
  Range line{marked.cursor, static_cast<Offset>(marked.text.find("%c"))};
  CHECK(marked.apply(ide::format(marked.snapshot, line)) ==
        "module{\n%a=arith.constant 1\n  %b = arith.constant 2\n%c=arith.constant 3\n}");
}

TEST_CASE("the formatter restores what the printer writes, however it is spaced") {
  std::mt19937 random(7);
  for (const std::string &section :
       sectionsOf(readProjectFile("tests/fixtures/every-operation.mlir"))) {
    if (has(section, "@foreign"))
      continue;
    std::string printed = formatted(afterPasses(section, {}));
    CHECK(formatted(section) == section);
    for (int round = 0; round < 4; ++round)
      CHECK(formatted(scrambled(printed, random)) == printed);
  }
}

} // namespace alsp::test
