#include "support/Support.h"

namespace alsp::test {
namespace {

std::string withinKernel(const std::string &body) {
  return "func.func @f(%A: memref<64x64xf32>, %N: index, %x: f32) {\n" + body + "  return\n}\n";
}

std::string copying(const char *subscripts) {
  return withinKernel(
      say("  affine.f$0or %row = 1 to 40 {\n    // Columns.\n    affine.for %col = 0 to %N {\n",
          "      %v = affine.load %A[", subscripts, "] : memref<64x64xf32> // Read.\n",
          "      affine.store %v, %A[%row, %col] : memref<64x64xf32>\n    }\n  }\n"));
}

const std::string kSum =
    withinKernel(R"(  %sum = affine.f$0or %i = 0 to 6 iter_args(%acc = %x) -> f32 {
    %v = affine.load %A[0, %i] : memref<64x64xf32>
    %next = arith.addf %acc, %v : f32
    affine.yield %next : f32
  }
  acme.use %sum
)");

std::string inApply(const std::string &statements) {
  return "#m = affine_map<(d0, d1) -> (d0 + d0)>\n" + withinKernel(statements + "\n");
}

} // namespace

TEST_CASE("loop actions keep comments and names") {
  for (auto [title, result] :
       {std::pair{"Make this loop parallel", "affine.parallel (%row) = (1) to (40) {"},
        std::pair{"Normalize", "%row = affine.apply affine_map<(d0) -> (d0 + 1)>(%row_n)"},
        std::pair{"Tile by 32", "to min affine_map<(d0) -> (d0 + 32, 40)>(%row_tile) {"},
        std::pair{
            "Interchange %row and %col",
            "  affine.for %col = 0 to %N {\n    // Columns.\n    affine.for %row = 1 to 40 {"},
        std::pair{"Unroll by 4", "affine.for %row = 37 to 40 {"}}) {
    std::string changed = afterAction(copying("%row, %col"), title);
    CHECK_HAS(changed, result);
    CHECK_HAS(changed, "// Columns.");
    CHECK_HAS(changed, "%v = affine.load %A[%row, %col] : memref<64x64xf32> // Read.");
    CHECK(summary(changed) == "");
  }
}

TEST_CASE("an unsafe loop action is refused with its dependence") {
  for (const char *title : {"Make this loop parallel", "Tile", "Interchange"})
    CHECK(afterAction(copying("%row - 1, %col + 1"), title) ==
          "refused: %A[1, 1] is written when %row = 1, %col = 1 and read when %row = 2, %col = 0, "
          "with %N = 2; the distance is (1, -1)");
  CHECK_HAS(afterAction(copying("%row - 1, %col"), "Interchange"),
            "memref<64x64xf32>, %N: index, %x: f32) {\n  affine.for %col = 0 to %N {");
  CHECK_HAS(afterAction(copying("%row, %gone"), "Transform"),
            "refused: its nest has an error on line 5");
}

TEST_CASE("a reduction becomes parallel, and sequential again") {
  std::string parallel = afterAction(kSum, "Make this loop a parallel reduction");
  CHECK_HAS(parallel, R"(affine.parallel (%i) = (0) to (6) reduce ("addf") -> (f32) {)");
  CHECK_HAS(parallel, "%sum = arith.addf %x, %sum_part : f32");
  std::string serial =
      afterAction(parallel.insert(parallel.find("parallel"), "$0"), "Make this loop sequential");
  CHECK_HAS(serial, "affine.for %i = 0 to 6 iter_args(");
  CHECK(summary(serial) == "");
  CHECK_HAS(afterAction(kSum, "Unroll fully"), "acme.use %next_5");
}

TEST_CASE("loop actions are offered on the header alone, and keep line endings") {
  CHECK(afterAction(withinKernel("  affine.for %i = 1 to 8 {\n $0\n  }\n"), "Normalize") ==
        "not offered");
  std::string changed = afterAction("func.func @f() {\r\n\taffine.f$0or %i = 1 to 8 "
                                    "{\r\n\t\tacme.use %i\r\n\t}\r\n\treturn\r\n}\r\n",
                                    "Normalize");
  CHECK_HAS(changed, "{\r\n\t\t%i = affine.apply affine_map<(d0) -> (d0 + "
                     "1)>(%i_n)\r\n\t\tacme.use %i\r\n\t}\r\n");
}

TEST_CASE("map actions simplify, compose, fold, drop, inline and extract") {
  CHECK_HAS(
      afterAction(inApply("affine.store %x, %A[%N $0+ 0, 1] : memref<64x64xf32>"), "Simplify"),
      "%A[%N, 1]");
  CHECK(afterAction(inApply("affine.store %x, %A[%N $0+ 1, 1] : memref<64x64xf32>"), "Simplify") ==
        "not offered");
  CHECK_HAS(afterAction(inApply("%a = affine.apply affine_$0map<(d0) -> (d0 + d0 - d0 + 1)>(%N)"),
                        "Simplify"),
            "(d0) -> (d0 + 1)>(%N)");
  CHECK_HAS(
      afterAction(
          inApply(
              "%a = affine.apply #m(%N, %N)\n%b = affine.apply affine_$0map<(d0) -> (d0 + 1)>(%a)"),
          "Compose"),
      "* 2 + 1)>");
  CHECK_HAS(afterAction(inApply("%c = arith.constant 4 : index\n%a = affine.apply "
                                "affine_$0map<(d0, d1) -> (d0 + d1)>(%N, %c)"),
                        "Fold"),
            "(d0) -> (d0 + 4)>(%N)");
  CHECK_HAS(
      afterAction(inApply("%a = affine.min affine_$0map<(d0, d1) -> (d0, 8, d0)>(%N, %N)"), "Drop"),
      "(d0) -> (d0, 8)>(%N)");
  CHECK_HAS(afterAction(inApply("%a = affine.apply #$0m(%N, %N)"), "Inline"),
            "affine.apply affine_map<(d0, d1) -> (d0 + d0)>(%N, %N)");
  std::string extracted =
      afterAction(inApply("%a = affine.apply affine_$0map<(d0) -> (d0 + 1)>(%N)"), "Extract");
  CHECK_HAS(extracted, "#map = affine_map<(d0) -> (d0 + 1)>\n");
  CHECK_HAS(extracted, "affine.apply #map(%N)");
}

} // namespace alsp::test
