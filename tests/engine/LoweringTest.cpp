#include "transforms/lowering/Lowering.h"
#include "ide/actions/Actions.h"
#include "support/Support.h"
#include "transforms/Pipeline.h"

namespace alsp::test {
namespace {

constexpr const char *kTile = R"(#unused = affine_map<() -> (0)>
func.func @f(%n: index, %x: f32, %c0: index) -> f32 {
  %r = affine.parallel (%i) = (max(0, %n - 4)) to (min(%n, 8)) step (2) reduce ("maximumf") -> f32 {
    affine.yield %x : f32
  }
  return %r : f32
}
)";

std::string lowerAtCursor(const std::string &source) { return afterAction(source, "Lower this"); }

} // namespace

TEST_CASE("groups become chains, a reduction gets its identity, and names survive") {
  CHECK(afterPasses(kTile, {"lower-affine"}) ==
        R"(func.func @f(%n: index, %x: f32, %c0: index) -> f32 {
  %c0_1 = arith.constant 0 : index
  %c-4 = arith.constant -4 : index
  %add = arith.addi %n, %c-4 : index
  %i_lb = arith.maxsi %c0_1, %add : index
  %c8 = arith.constant 8 : index
  %i_ub = arith.minsi %n, %c8 : index
  %c2 = arith.constant 2 : index
  %identity = arith.constant 0xFF800000 : f32
  %r = scf.parallel (%i) = (%i_lb) to (%i_ub) step (%c2) init (%identity) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%lhs: f32, %rhs: f32):
      %max = arith.maximumf %lhs, %rhs : f32
      scf.reduce.return %max : f32
    }
  }
  return %r : f32
}
)");
}

TEST_CASE("output maps back to the group or expression that it came from") {
  document::Snapshot snapshot = snapshotOf(kTile);
  module::Printed printed =
      transforms::runPasses(snapshot, transforms::Pass{transforms::lowerAffine}).printed;
  auto sourceOf = [&](const char *output) {
    for (module::Mapping mapping : printed.mappings)
      if (mapping.output.begin == printed.text.find(output))
        return snapshot.text().slice(mapping.source);
    return std::string();
  };
  CHECK(sourceOf("%add =") == "%n - 4");
  CHECK(sourceOf("%i_ub =") == "min(%n, 8)");
  CHECK(sourceOf("%identity =") == "\"maximumf\"");
  CHECK(sourceOf("return %r") == "return %r : f32");
}

TEST_CASE("the custom and the generic form give the same IR") {
  std::string generic = R"(func.func @f(%n: index, %x: f32, %c0: index) -> f32 {
  %r = "affine.parallel"(%n, %n) <{lowerBoundsGroups = dense<2> : tensor<1xi32>,
      lowerBoundsMap = affine_map<(d0) -> (0, d0 - 4)>, reductions = [4], steps = [2],
      upperBoundsGroups = dense<2> : tensor<1xi32>, upperBoundsMap = affine_map<(d0) -> (d0, 8)>}> ({
  ^bb0(%i: index):
    "affine.yield"(%x) : (f32) -> ()
  }) : (index, index) -> f32
  "func.return"(%r) : (f32) -> ()
})";
  CHECK(afterPasses(generic, {}) == afterPasses(kTile, {}));
}

TEST_CASE("a range lowers the operation around it, whatever is wrong in other functions") {
  std::string source = say(kTile, "func.func @g() { oops }\n");
  document::Snapshot snapshot = snapshotOf(source);
  transforms::Pass lower{transforms::lowerAffine};
  std::string text =
      transforms::runPasses(snapshot, lower, Range::at(source.find("affine.yield"))).printed.text;
  CHECK(StringRef(text).starts_with("%c0_1 = arith.constant 0"));
  CHECK(!has(text, "return %r :"));
  CHECK(transforms::runPasses(snapshot, lower).errors.size() == 1);
}

TEST_CASE("a loop pass takes one function of a dump, and its remarks lead back to the source") {
  std::string function = "func.func @f(%n: index) {\n  affine.for %i = 2 to 8 {\n"
                         "    acme.use %i\n  }\n  return\n}\n";
  std::string heading = "// -----// IR Dump After CSE (cse) //----- //\n";
  std::string source = heading + function + heading + function;
  auto start = static_cast<Offset>(source.rfind("func.func"));
  std::vector<transforms::Pass> passes;
  for (const char *name : {"affine-loop-normalize", "affine-parallelize"})
    passes.push_back(llvm::cantFail(transforms::parsePass(name)));
  transforms::Outcome outcome = transforms::runPasses(
      snapshotOf(source), passes, Range{start, static_cast<Offset>(source.size() - 1)});
  CHECK(outcome.printed.text == "\n" + heading + R"(func.func @f(%n: index) {
  affine.for %i_n = 0 to 6 {
    %i = affine.apply affine_map<(d0) -> (d0 + 2)>(%i_n)
    acme.use %i
  }
  return
}
)");
  REQUIRE(outcome.remarks.size() == 1);
  CHECK(outcome.remarks[0].range.begin == source.rfind("affine.for"));
}

TEST_CASE("an opaque operation passes through with its regions lowered and its uses renamed") {
  CHECK(afterPasses("#same = affine_map<(d0) -> (d0)>\n#kept = 1\nfunc.func @f(%n: index) {\n"
                    "  %k = affine.apply #same(%n)\n  acme.run<#kept> on(%t = %k) {\n"
                    "    %j = affine.apply #same(%t)\n    acme.use %j, %k\n  } tail\n  return\n}",
                    {"lower-affine"}) ==
        "#kept = 1 : i64\nfunc.func @f(%n: index) {\n  acme.run<#kept> on(%t = %n) {\n    acme.use "
        "%t, %n\n  } tail\n  return\n}\n");
}

TEST_CASE("lowering in place keeps comments, line endings and the other bytes") {
  CHECK(lowerAtCursor("func.func  @f(%n: index) {\r\n\taffine.f$0or %i = 0 to %n { // why\r\n"
                      "\t\tacme.use %i\r\n\t\t// last\r\n\t}   // after\r\n\treturn\r\n}") ==
        "func.func  @f(%n: index) {\r\n\t%c0 = arith.constant 0 : index\r\n"
        "\t%c1 = arith.constant 1 : index\r\n\tscf.for %i = %c0 to %n step %c1 { // why\r\n"
        "\t\tacme.use %i\r\n\t\t// last\r\n\t}   // after\r\n\treturn\r\n}");
  CHECK_HAS(lowerAtCursor("func.func @f(%n: index) -> index {\n  %p:2 = affine.deli$0nearize_index "
                          "%n into (4) : index, index\n"
                          "  return %p#1 : index\n}"),
            "return %p_1 : index");
}

TEST_CASE("what has no lowering is refused") {
  std::string assign = kTile;
  CHECK(afterPasses(assign.replace(assign.find("maximumf"), 8, "assign"), {"lower-affine"}) ==
        "error: cannot-lower");
  CHECK(afterPasses("%a = affine.apply affine_map<(d0) -> (d0)>(%a)", {"lower-affine"}) ==
        "error: cannot-lower");
  CHECK_HAS(lowerAtCursor("func.func @f(%m: memref<9xf32>) {\n affine.for %i = 0 to 8 {\n"
                          "  %k = affine.app$0ly affine_map<(d0) -> (d0 + 1)>(%i)\n"
                          "  %v = affine.load %m[%k] : memref<9xf32>\n }\n return\n}"),
            "would break the code around it");
}

} // namespace alsp::test
