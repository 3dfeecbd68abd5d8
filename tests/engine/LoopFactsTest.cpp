#include "diagnostics/Lints.h"
#include "ide/decorations/InlayHints.h"
#include "ide/plot/Plot.h"
#include "support/Support.h"

namespace alsp::test {
namespace {

std::string inKernel(const std::string &body) {
  return "func.func @f(%A: memref<100x70xf32>, %B: memref<100xf32>, %D: memref<?xf32>, %N: index, "
         "%x: f32) {\n" +
         body + "\nreturn\n}\n";
}

std::string inTiles(const std::string &body) {
  return inKernel("affine.parallel (%ii) = (0) to (100) step (32) {\n" + body + "\n}");
}

std::string lintsOf(const std::string &text) {
  std::string messages;
  for (const ir::Diagnostic &each : diagnostics::Linter().lint(snapshotOf(text)).diagnostics)
    messages += each.code == ir::Code::UnusedValue ? "" : each.message + "\n";
  return messages;
}

std::string plotOf(std::string text) {
  Offset cursor = takeCursor(text);
  llvm::Expected<std::string> svg = ide::plot(snapshotOf(text), cursor);
  return svg ? *svg : "no plot: " + llvm::toString(svg.takeError());
}

/// How many shapes the groups of a class have.
size_t shapesOf(StringRef svg, StringRef kind) {
  return svg.split(say("class=\"", kind, "\"")).second.split("</g>").first.count("/>");
}

const std::string kStencil = R"(affine.f$0or %i = 1 to 5 {
  affine.for %j = 0 to 3 {
    %v = affine.load %A[%i - 1, %j + 1] : memref<100x70xf32>
    affine.store %v, %A[%i, %j] : memref<100x70xf32>
  }
})";

} // namespace

TEST_CASE("a lint has a witness") {
  CHECK(lintsOf(inKernel(R"(affine.for %kk = 0 to 70 step 32 {
    affine.for %k = affine_map<(d) -> (d)>(%kk) to min affine_map<(d) -> (d + 32, 70)>(%kk) {
      affine.store %x, %A[0, %k + 1] : memref<100x70xf32> } })")) ==
        "%k + 1 reaches 70 when %kk = 64, %k = 69; dimension 1 of %A ends at 69\n");
  CHECK(lintsOf(inTiles("affine.parallel (%i) = (%ii) to (min(%ii + 33, 100)) { affine.store %x, "
                        "%B[%i] : memref<100xf32> }")) ==
        "%B[32] is written when %ii = 0 and when %ii = 32\n");
  CHECK_HAS(lintsOf(inKernel(R"(%c0 = arith.constant 0 : index
    %n = memref.dim %D, %c0 : memref<?xf32>
    affine.for %i = 0 to %n { affine.store %x, %D[%i + 1] : memref<?xf32> })")),
            "dimension 0 of %D ends at");
}

TEST_CASE("the witness is a fault that every caller meets") {
  CHECK(lintsOf(inKernel("affine.for %i = -1 to 8 { affine.store %x, %D[%i] : memref<?xf32> }")) ==
        "%i reaches -1; dimension 0 of %D starts at 0\n");
}

TEST_CASE("what is unknown gives no lint, and hover says why") {
  std::string call = inKernel("affine.par$0allel (%i) = (0) to (8) { affine.store %x, %B[0] : "
                              "memref<100xf32>\n acme.lock }");
  CHECK_HAS(hoverOver(call), "unknown: it is not known what the acme.lock in it does to memory");
  takeCursor(call);
  CHECK(lintsOf(call) == "");
  CHECK(lintsOf(inKernel(
            "affine.for %i = 0 to %N { affine.store %x, %B[%i] : memref<100xf32> }")) == "");
  CHECK_HAS(
      hoverOver(inKernel(
          "affine.for %i = 0 to 8 { affine.st$0ore %x, %B[%i * symbol(%N)] : memref<100xf32> }")),
      "in bounds is unknown");
}

TEST_CASE("an edit has only its own nest analysed again") {
  std::string body;
  for (int i = 1; i <= 300; ++i)
    body += say("affine.for %i = 0 to ", i, " {\n  affine.store %x, %B[%i] : memref<100xf32>\n}\n");
  std::string text = inKernel(body);
  document::Snapshot before = snapshotOf(text);
  diagnostics::Linter linter;
  CHECK(linter.lint(before).diagnostics.size() == 200);
  document::Snapshot after =
      before.update(before.text().replace(Range::at(text.find("to 50 ") + 5), "7"));
  diagnostics::Linter::Result again = linter.lint(after);
  CHECK(again.analysedNests == 1);
  auto placed = [](const ir::Diagnostic &each) {
    return std::pair(each.range.begin, each.message);
  };
  CHECK(again.diagnostics.size() == 201);
  CHECK(std::ranges::equal(again.diagnostics, diagnostics::Linter().lint(after).diagnostics, {},
                           placed, placed));
}

TEST_CASE("hover says when a bound's entries decide, and how trip counts vary") {
  CHECK_HAS(hoverOver(inTiles("affine.parallel (%i) = (%ii) to (m$0in(%ii + 32, 100)) {}")),
            "%ii + 32 while %ii <= 64; 100 in the last tile");
  CHECK_HAS(hoverOver(inTiles("affine.parallel (%$0i) = (%ii) to (min(%ii + 32, 100)) {}")),
            "32, and 4 in the last tile");
  CHECK_HAS(
      hoverOver(inTiles("affine.parallel (%$0i) = (%ii) to (min(%ii + 32, 100)) step (3) {}")),
      "11, and 2 in the last tile");
  CHECK_HAS(hoverOver(inTiles("affine.parallel (%$0i) = (%ii) to (min(%ii + 32, 70)) {}")),
            "is 0 to 32.");
  CHECK_HAS(hoverOver(inKernel("affine.for %$0i = 1 to %N {}")), "The trip count of %i is %N - 1.");
}

TEST_CASE("hover says whether a loop is parallel, a reduction, or held by a dependence") {
  CHECK_HAS(hoverOver(inKernel(kStencil)), "the distance is (1, -1). The accesses are %A[%i, %j] "
                                           "on line 5 and %A[%i - 1, %j + 1] on line 4.");
  CHECK_HAS(
      hoverOver(inKernel("affine.f$0or %i = 0 to 8 { affine.store %x, %B[%i] : memref<100xf32> }")),
      "Parallel: no iteration");
  auto carrying = [](const char *operation) {
    return hoverOver(inKernel(say("%r = affine.f$0or %i = 0 to 8 iter_args(%s = %x) -> f32 { %t = ",
                                  operation, " %s, %x : f32\naffine.yield %t : f32 }")));
  };
  CHECK_HAS(carrying("arith.addf"), "A reduction of %s (addf)");
  CHECK_HAS(carrying("arith.subf"), "Not parallel: %s passes");
  CHECK_HAS(
      hoverOver(inKernel(R"(affine.f$0or %i = 0 to 8 { %s = affine.load %B[0] : memref<100xf32>
    %t = arith.mulf %s, %x : f32
    affine.store %t, %B[0] : memref<100xf32> })")),
      "a reduction through memory of %B[0] (mulf), and otherwise parallel.");
}

TEST_CASE("hover gives an access's ranges, stride and condition") {
  CHECK_HAS(
      hoverOver(inKernel("affine.for %i = 0 to 8 step 2 { affine.store %x, %A[%i +$0 1, 3] : "
                         "memref<100x70xf32> }")),
      "%i + 1: 1 to 7, of 100\n3: 3, of 70\nAlways in bounds. Its stride in %i is 140 elements.");
  CHECK_HAS(hoverOver(inKernel(
                "affine.for %i = 0 to %N { affine.store %x, %$0B[%i] : memref<100xf32> }")),
            "in bounds if %N <= 100");
}

TEST_CASE("a condition may be one of divisibility") {
  CHECK_HAS(hoverOver(inKernel(R"(%c0 = arith.constant 0 : index
    %n = memref.dim %D, %c0 : memref<?xf32>
    affine.for %i = 0 to %n step 4 { %v = affine.vector_load %$0D[%i] : memref<?xf32>, vector<4xf32> })")),
            "in bounds if %n mod 4 = 0");
}

TEST_CASE("an assertion guards its nest, and even an empty loop may never run") {
  CHECK(lintsOf(inKernel(R"(affine.for %i = 0 to 200 { %ok = arith.cmpi slt, %i, %N : index
    cf.assert %ok, "range"
    affine.store %x, %B[%i] : memref<100xf32> })")) == "");
  CHECK_HAS(lintsOf(inKernel("affine.for %i = 5 to 2 {}")), "never runs");
  CHECK_HAS(summary("#m = affine_map<()[symbol] -> (symbol)>"), "error syntax-error");
}

TEST_CASE("trip counts and parallel loops have hints") {
  std::string text = inKernel(kStencil);
  takeCursor(text);
  auto labels = [&](const ide::HintKinds &kinds) {
    std::string all;
    for (const ide::InlayHint &hint :
         ide::inlayHints(snapshotOf(text), {0, static_cast<Offset>(text.size())}, kinds))
      all += hint.label + "|";
    return all;
  };
  CHECK(labels({}) == "trips: 4|trips: 3; parallel|");
  CHECK(labels({.tripCounts = false}) == "parallel|");
  CHECK(labels({.parallel = false}) == "trips: 4|trips: 3|");
}

TEST_CASE("a plot has each point, limit and dependence") {
  std::string svg = plotOf(inKernel(kStencil));
  CHECK(shapesOf(svg, "points") == 12);
  CHECK(shapesOf(svg, "dependences") == 6);
  CHECK(shapesOf(svg, "faults") == 0);
  CHECK_HAS(svg, ">%j &lt; 3<");
  CHECK_HAS(svg, "at distance (1, -1)");
}

TEST_CASE("a plot shows faults and tiles, and states its samples") {
  CHECK(shapesOf(plotOf(inKernel(
                     "affine.f$0or %i = 90 to 103 { affine.store %x, %B[%i] : memref<100xf32> }")),
                 "faults") == 3);
  std::string tiled = plotOf(inTiles("affine.par$0allel (%i) = (%ii) to (min(%ii + 32, 100)) {}"));
  // Four boxes side by side share three edges.
  CHECK(shapesOf(tiled, "tiles") == 13);
  CHECK_HAS(tiled, "up to 4 iterations");
  CHECK_HAS(plotOf(inKernel("affine.f$0or %i = 0 to %N {}")), "for %N = 10");
  CHECK(shapesOf(
            plotOf(inKernel("affine.par$0allel (%i, %j) = (0, 0) to (1000000000, 1000000000) {}")),
            "points") == 900);
}

TEST_CASE("where there is nothing to plot, it says why") {
  CHECK_HAS(plotOf(inKernel("%y = arith.negf$0 %x : f32")),
            "no plot: put the cursor in a loop nest");
  CHECK_HAS(plotOf(inKernel("affine.f$0or %i = 3 to 3 {}")), "never runs");
  CHECK_HAS(plotOf(inKernel("affine.f$0or %i = -9223372036854775807 to 9223372036854775807 {}")),
            "cannot be drawn");
}

} // namespace alsp::test
