// Programs run with mlir-runner, after our own lowering.

#include "support/RandomNest.h"
#include "support/Runner.h"
#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace alsp::test {
namespace {

const Values kArguments{-1, 2, 7};

/// What `@main` returns.
std::string execute(const std::string &program, std::vector<std::string> passes) {
  passes.emplace_back("lower-affine");
  return resultOfMain(afterPasses(program, passes));
}

/// Whether the outermost loop that tells two touches apart is parallel.
bool areUnordered(const Touch &a, const Touch &b) {
  // The first variable is `%n`.
  size_t position = 1;
  for (auto [loop, other] : llvm::zip(a.loops, b.loops)) {
    if (loop != other)
      break;
    for (size_t end = position + loop->dimensions.size(); position < end; ++position)
      if (a.variables[position] != b.variables[position])
        return loop->kind == Node::Kind::Parallel;
  }
  return false;
}

/// A nest with a race has no one result, so a pass that reorders its iterations may give another.
bool hasRace(const RandomNest &nest) {
  for (int64_t n : kArguments) {
    Trace trace = nest.run(n);
    std::map<Values, std::vector<const Touch *>> byElement;
    for (const Touch &touch : trace.touches) {
      std::vector<const Touch *> &earlier = byElement[touch.subscripts];
      for (const Touch *other : earlier)
        if ((touch.writes || other->writes) && areUnordered(touch, *other))
          return true;
      earlier.push_back(&touch);
    }
  }
  return false;
}

/// Has the next nests that the passes change. Its `@main` returns the last seed whose function
/// differs from the interpreter, or -1.
std::string programFor(const std::vector<std::string> &passes, unsigned &seed) {
  constexpr size_t kNests = 30;
  constexpr unsigned kMostSeeds = 5000;
  std::string functions;
  std::string checks = "%wrong0 = arith.constant -1 : i64\n";
  unsigned done = 0;
  for (; done < kNests * kArguments.size(); ++seed) {
    REQUIRE(seed < kMostSeeds);
    RandomNest nest(seed);
    if (std::string text = nest.text("f");
        !passes.empty() && afterPasses(text, passes) == afterPasses(text, {}))
      continue;
    if (!passes.empty() && (has(passes[0], "tile") || has(passes[0], "permute")) && hasRace(nest))
      continue;
    nest.fit(kArguments);
    functions += nest.text(say("f", seed));
    for (int64_t n : kArguments) {
      std::string id = say(++done);
      checks +=
          say("%n", id, " = arith.constant ", n, " : index\n", "%seed", id, " = arith.constant ",
              seed, " : i64\n", "%wanted", id, " = arith.constant ", nest.run(n).result, " : i64\n",
              "%found", id, " = call @f", seed, "(%n", id, ") : (index) -> i64\n", "%agrees", id,
              " = arith.cmpi eq, %wanted", id, ", %found", id, " : i64\n", "%wrong", id,
              " = arith.select %agrees", id, ", %wrong", done - 1, ", %seed", id, " : i64\n");
    }
  }
  return say(functions, "func.func @main() -> i64 {\n", checks, "return %wrong", done,
             " : i64\n}\n");
}

} // namespace

TEST_CASE("random nests run to the interpreter's result, lowered and after each transform") {
  const std::vector<std::vector<std::string>> pipelines{
      {},
      {"affine-simplify-structures", "lower-affine", "arith-expand"},
      {"affine-parallelize=parallel-reductions"},
      {"affine-loop-invariant-code-motion", "affine-scalrep"},
      {"affine-loop-normalize"},
      {"affine-loop-tile=tile-size=2"},
      {"affine-loop-permute=permutation-map=1,0"},
      {"affine-loop-permute=permutation-map=2,0,1"},
      {"affine-loop-unroll=unroll-factor=3"},
      {"affine-loop-unroll=unroll-factor=-1"},
      {"affine-loop-tile=tile-size=3", "affine-loop-normalize",
       "affine-loop-unroll=unroll-factor=2", "affine-parallelize"}};
  unsigned seed = 0;
  for (const std::vector<std::string> &passes : pipelines) {
    INFO(llvm::join(passes, " "));
    CHECK(execute(programFor(passes, seed), passes) == "-1");
  }
}

TEST_CASE("an expanded min or max keeps NaN and the sign of zero as documented") {
  constexpr const char *kZero = "0x00000000";
  constexpr const char *kMinusZero = "0x80000000";
  constexpr const char *kOne = "0x3F800000";
  constexpr const char *kNan = "0x7FC00000";
  for (auto [operation, a, b, wanted] :
       {std::array{"maximumf", kZero, kMinusZero, kZero},
        std::array{"minimumf", kZero, kMinusZero, kMinusZero},
        std::array{"maximumf", kOne, kNan, kNan}, std::array{"minimumf", kOne, kNan, kNan},
        std::array{"maxnumf", kOne, kNan, kOne}, std::array{"minnumf", kOne, kNan, kOne}}) {
    // It adds the bits of the results for both orders of the operands.
    std::string program =
        say("func.func @f(%a: f32, %b: f32) -> i64 {\n%r = arith.", operation, " %a, %b : f32\n",
            "%bits = arith.bitcast %r : f32 to i32\n%wide = arith.extui %bits : i32 to i64\nreturn "
            "%wide : i64\n}\n",
            "func.func @main() -> i64 {\n%a = arith.constant ", a, " : f32\n%b = arith.constant ",
            b, " : f32\n",
            "%x = call @f(%a, %b) : (f32, f32) -> i64\n%y = call @f(%b, %a) : (f32, f32) -> i64\n",
            "%sum = arith.addi %x, %y : i64\nreturn %sum : i64\n}\n");
    INFO(program);
    CHECK(execute(program, {"arith-expand"}) == say(2 * std::stoll(wanted, nullptr, 16)));
  }
}

} // namespace alsp::test
