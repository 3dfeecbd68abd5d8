#include "ide/navigation/Navigation.h"
#include "support/Support.h"

namespace alsp::test {
namespace {

/// Puts a statement on line 4, in a loop over tiles.
std::string inTile(const std::string &statement) {
  return "#ub = affine_map<(d0)[s0] -> (d0 + 32, s0)>\n"
         "func.func @f(%N: index, %M: index, %x: f32) {\n"
         "  affine.parallel (%ii, %jj) = (0, 0) to (100, %M) step (32, 32) {\n" +
         statement + "\n  }\n  return\n}\n";
}

} // namespace

TEST_CASE("any part of a bound group says what the group bounds") {
  std::string loop = "affine.parallel (%i, %j) = (max(%ii, 0), %jj) to (min(%ii + 32, %N), min(%jj "
                     "+ 32, symbol(%M))) step (1, 1) {}";
  auto over = [&](const char *part) {
    return hoverOver(inTile(std::string(loop).insert(loop.find(part), "$0")));
  };
  std::string first =
      "Upper bound of %i (group 1 of 2)\n"
      "%i < min(%ii + 32, %N)\n"
      "results 0..1 of (d0, d1, d2)[s0] -> (d0 + 32, d1, d2 + 32, s0), groups [2, 2]\n"
      "The bound is %ii + 32 while %ii + 32 <= %N; %N when %N <= %ii + 31.\n";
  CHECK(over("min(%ii") == first);
  CHECK(over("32, %N") == first);
  CHECK_HAS(over("%N"), first + "%N : index\nArgument of @f, on line 2.");
  CHECK_HAS(over("symbol"),
            "Upper bound of %j (group 2 of 2)\n%j < min(%jj + 32, %M)\nresults 2..3 of");
  CHECK_HAS(over("max"), "Lower bound of %i (group 1 of 2)\n%i >= max(%ii, 0)");
  CHECK_HAS(over("%jj) to"), "%j >= %jj\nresult 2 of (d0, d1) -> (d0, 0, d1), groups [2, 1]");
}

TEST_CASE("bounds are explained in the generic form, through aliases, and beside errors") {
  CHECK_HAS(hoverOver(inTile("affine.for %k = 0 to min #$0ub(%ii)[%N] {}")),
            "Upper bound of %k\n%k < min(%ii + 32, %N)");
  CHECK_HAS(
      hoverOver(inTile(
          "%broken = arith.addi %N,\naffine.parallel (%i, %j) = (0, 0) to (m$0in(4, %N)) {}")),
      "%i < min(4, %N)");
  CHECK_HAS(
      hoverOver(inTile(R"("affine.parallel"(%ii, %N) <{lowerBoundsGroups = dense<1> : tensor<1xi32>,
      lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1],
      upperBoundsGroups = dense<2> : tensor<1xi32>, upperBoundsMap = #$0ub}> ({
      ^bb0(%i: index): affine.yield }) : (index, index) -> ())")),
      "Upper bound of %i (group 1 of 1)\n%i < min(%ii + 32, %N)");
}

TEST_CASE("a trip count is given only where it is constant") {
  CHECK_HAS(hoverOver(inTile("affine.for %$0k = -3 to 8 step 4 {}")),
            "-3 <= %k < 8, step 4, trip count 3\n");
  CHECK_HAS(hoverOver(inTile("affine.for %$0k = 8 to 3 {}")), "trip count 0\n");
  CHECK_HAS(hoverOver(inTile("%c = arith.constant 6 : index affine.f$0or %k = 0 to %c {}")),
            "trip count 6\n");
  CHECK_HAS(
      hoverOver(inTile(
          "affine.par$0allel (%i, %j) = (%ii, max(1, 2)) to (min(%ii + 32, %ii + 8), 5) {}")),
      "step 1, trip count 8\nmax(1, 2) <= %j < 5, step 1, trip count 3\nThe body runs 24 times.");
  CHECK_HAS(hoverOver(inTile("affine.for %$0k = 0 to min #ub(%ii)[%N] {}")),
            "< min(%ii + 32, %N), step 1\n");
  CHECK_HAS(hoverOver(inTile("acme.use %$0ii")),
            "0 <= %ii < 100, step 32, trip count 4\nA valid dimension, but not");
}

TEST_CASE("a value shows its type, definition, constant and validity") {
  CHECK(hoverOver(inTile("%c = arith.constant 6 : index\nacme.use %$0c")) ==
        "%c : index\nResult of arith.constant, on line 4.\nIt is the constant 6.\n"
        "A valid symbol, and so a valid dimension too.\n");
  CHECK_HAS(hoverOver(inTile("%n = arith.addi %ii, %N : index\nacme.use %$0n")),
            "%n = arith.addi %ii, %N : index\nNeither a valid dimension nor a valid symbol: it "
            "comes from "
            "arith.addi on line 4, which varies with %ii.");
  CHECK_HAS(hoverOver(inTile("%$0n = acme.value")), "Its type is unknown.");
  CHECK(hoverOver(inTile("acme.use %$0gone")) == "");
}

TEST_CASE("operations and sections say what they are") {
  CHECK_HAS(hoverOver(inTile("%m = arith.maxi$0mumf %x, %x : f32")), "NaN wins");
  CHECK_HAS(hoverOver(inTile("%m = affine.min #u$0b(%ii)[%N]")), "min(%ii + 32, %N)");
  CHECK_HAS(hoverOver("// -----// IR Dump After C$0SE (cse) //----- //\nmodule {}"),
            "After CSE (cse)\n");
}

TEST_CASE("a repeated operand leads to its definition") {
  std::string source = inTile("affine.parallel (%i) = (0) to (min(%N, %$0N * 2)) {}");
  Offset cursor = takeCursor(source);
  CHECK(ide::referencesAt(snapshotOf(source), cursor).at(0).range.begin == source.find("%N"));
}

} // namespace alsp::test
