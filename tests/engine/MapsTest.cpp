// Maps as users meet them: in hovers, in linalg.generic, and in passes.

#include "support/Support.h"

namespace alsp::test {
namespace {

std::string genericWith(const std::string &maps,
                        const std::string &output = "memref<2x6x50x1xf32>") {
  return say(
      "func.func @f(%in: memref<2x6x50x50xf32>, %out: ", output, ") {\n",
      "  linalg.gen$0eric {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>", maps,
      R"(], iterator_types = ["parallel", "parallel", "parallel", "reduction"]})",
      " ins(%in : memref<2x6x50x50xf32>) outs(%out : ", output, ") {\n",
      "  ^bb0(%a: f32, %b: f32):\n    %s = arith.addf %a, %b : f32\n    linalg.yield %s : f32\n  "
      "}\n  return\n}\n");
}

std::string withoutCursor(std::string text) {
  takeCursor(text);
  return text;
}

constexpr const char *kBroadcast = ", affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>";

} // namespace

TEST_CASE("hover says what kind a map is, and what it gives at a use") {
  std::string permutation = hoverOver("#m = affine_$0map<(d0, d1, d2) -> (d1, d2, d0)>");
  CHECK_HAS(permutation, "permutation");
  CHECK_HAS(permutation, "(d0, d1, d2) -> (d2, d0, d1)");
  std::string wasteful = hoverOver("#m = affine_$0map<(d0, d1) -> (d0 + d0 - d0, 0)>");
  CHECK_HAS(wasteful, "(d0, d1) -> (d0, 0)");
  CHECK_HAS(wasteful, "nused");
  CHECK_HAS(hoverOver("func.func @f() {\n%c = arith.constant -7 : index\n%a = affine.apply "
                      "affine_$0map<(d0) -> (d0 floordiv 2)>(%c)\nreturn\n}"),
            "-4");
}

TEST_CASE("linalg.generic has its loop ranges, and its vectors leave out a broadcast") {
  std::string hover = hoverOver(genericWith(kBroadcast));
  CHECK_HAS(hover, "2x6x50x50");
  CHECK_HAS(hover, "vector<2x6x50xf32>");
  CHECK_HAS(hover, "vector<2x6x50xi1>");
}

TEST_CASE("linalg.generic is checked, and lowered to loops") {
  CHECK(summary(withoutCursor(genericWith(kBroadcast))) == "");
  for (const std::string &wrong : {genericWith(""), genericWith(kBroadcast, "memref<2x6x50xf32>"),
                                   genericWith(kBroadcast, "memref<2x7x50x1xf32>")})
    CHECK_HAS(summary(withoutCursor(wrong)), "2: error");
  std::string loops =
      afterPasses(withoutCursor(genericWith(kBroadcast)), {"convert-linalg-to-affine-loops"});
  CHECK(StringRef(loops).count("affine.for") == 4);
  CHECK_HAS(loops, ", 0] : memref<2x6x50x1xf32>");
  CHECK(summary(loops) == "");
}

TEST_CASE("structures are simplified, and names can be those of mlir-opt") {
  std::string text = "func.func @f(%n: index) -> index {\n%a = affine.apply affine_map<(d0) -> "
                     "((d0 * 4 + 2) mod 4 + d0)>(%n)\nreturn %a : index\n}";
  CHECK(afterPasses(text, {"canonical-names", "affine-simplify-structures"}) ==
        R"(#map = affine_map<()[s0] -> (s0 + 2)>
module {
  func.func @f(%arg0: index) -> index {
    %0 = affine.apply #map()[%arg0]
    return %0 : index
  }
}
)");
}

} // namespace alsp::test
