// Holds the interpreter against the tests' own evaluator, and its verdicts against every input.

#include "dialects/evaluate/Integers.h"
#include "dialects/evaluate/Word.h"
#include "execution/Run.h"
#include "ide/dumps/Comparisons.h"
#include "support/CaseRun.h"
#include "support/RandomNest.h"

#include "llvm/ADT/APFloat.h"

#include <numeric>
#include <random>

namespace alsp::test {
namespace {

using dialects::Primitive;
using execution::Verdict;

/// What the first function prints, or why it stops.
std::string outputOf(const std::string &program, std::vector<std::string> arguments = {}) {
  document::Snapshot snapshot = snapshotOf(program);
  execution::Source source(snapshot);
  std::string output;
  execution::RunResult result = llvm::cantFail(
      execution::run({&source, ide::functionStatementsOf(snapshot).at(0).statement},
                     {std::move(arguments)}, [&](StringRef more) { output += more; }));
  return result.failure ? result.failure->message : output;
}

execution::Comparison comparisonOf(const std::string &before, const std::string &after) {
  ide::ComparisonPlan plan{.steps = 300'000, .totalTime = std::chrono::hours(1)};
  return ide::compareFiles(snapshotOf(before), snapshotOf(after), plan).comparisons.at(0);
}

/// A few operations on `%v0` and `%v1`, which have three bits each. The last gives the result.
struct RandomTerm {
  static constexpr int kSteps = 5;

  explicit RandomTerm(std::mt19937 &random) {
    for (int i = 0; i < kSteps; ++i)
      steps.push_back(stepAt(i, random));
  }

  static std::string stepAt(int index, std::mt19937 &random) {
    constexpr std::array kNames{"addi", "subi",  "muli",  "andi",  "ori",  "xori",
                                "addi", "maxsi", "minui", "maxui", "muli", "minsi"};
    constexpr std::array kPredicates{"eq", "ne", "slt", "sge", "ule", "ugt"};
    auto value = [&] { return say("%v", random() % (index + 2)); };
    std::array<std::string, 4> values{value(), value(), value(), value()};
    std::string own = say("%v", index + 2, " = arith.");
    switch (random() % 8) {
    case 0:
      return say(own, "constant ", static_cast<int>(random() % 8) - 4, " : i3\n");
    case 1:
      return say("%c", index, " = arith.cmpi ", kPredicates[random() % kPredicates.size()], ", ",
                 values[0], ", ", values[1], " : i3\n", own, "select %c", index, ", ", values[2],
                 ", ", values[3], " : i3\n");
    case 2:
      return say("%n", index, " = arith.trunci ", values[0], " : i3 to i2\n", own,
                 random() % 2 == 0 ? "extsi" : "extui", " %n", index, " : i2 to i3\n");
    default:
      return say(own, kNames[random() % kNames.size()], " ", values[0], ", ", values[1], " : i3\n");
    }
  }

  std::string body() const { return std::accumulate(steps.begin(), steps.end(), std::string()); }
  std::string function() const {
    return say("func.func @f(%v0: i3, %v1: i3) -> i3 {\n", body(), "return %v", kSteps + 1,
               " : i3\n}\n");
  }
  /// It has no arguments, and returns all 64 results as the digits of one number.
  std::string table() const {
    return say(
        "func.func @f() -> i192 {\n%zero = arith.constant 0 : i192\n",
        "%three = arith.constant 3 : i192\n",
        "%all = affine.for %i = 0 to 64 iter_args(%digits = %zero) -> i192 {\n",
        "%j = affine.apply affine_map<(i) -> (i floordiv 8)>(%i)\n",
        "%v0 = arith.index_cast %i : index to i3\n%v1 = arith.index_cast %j : index to i3\n",
        body(), "%digit = arith.extui %v", kSteps + 1, " : i3 to i192\n",
        "%moved = arith.shli %digits, %three : i192\n%more = arith.ori %moved, %digit : i192\n",
        "affine.yield %more : i192\n}\nreturn %all : i192\n}\n");
  }

  std::vector<std::string> steps;
};

} // namespace

TEST_CASE("the fast integers compute what LLVM's do, at every width") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 20'000; ++round) {
    unsigned width = 1 + (random() % 64);
    auto draw = [&]() -> uint64_t {
      uint64_t near = random() % 2 == 0 ? 0 : uint64_t{1} << (width - 1);
      return random() % 3 == 0 ? random() : near + (random() % 9) - 4;
    };
    auto primitive = static_cast<Primitive>(random() % (static_cast<int>(Primitive::Mod) + 1));
    dialects::Word a(width, draw());
    dialects::Word b(width, draw());
    llvm::APInt x(width, a.getZExtValue());
    llvm::APInt y(width, b.getZExtValue());
    INFO(static_cast<int>(primitive), " of ", a.getSExtValue(), " and ", b.getSExtValue(), " : i",
         width);
    dialects::Evaluated wanted = evaluate(dialects::uniformOp(primitive, {width}), {x, y});
    REQUIRE(validityOf(primitive, a, b) == wanted.validity);
    if (wanted.validity != dialects::Validity::Defined)
      continue;
    dialects::Word result = combineIntegers(primitive, a, b);
    REQUIRE(result.getSExtValue() == wanted.bits.getSExtValue());
    if (primitive > Primitive::MulI)
      continue;
    // A promise holds if the operation gives the same in twice the width.
    unsigned twice = 2 * width;
    REQUIRE(keepsPromises(primitive, dialects::promise::kNoSignedWrap, a, b, result) ==
            (combineIntegers(primitive, x.sext(twice), y.sext(twice)) == wanted.bits.sext(twice)));
    REQUIRE(keepsPromises(primitive, dialects::promise::kNoUnsignedWrap, a, b, result) ==
            (combineIntegers(primitive, x.zext(twice), y.zext(twice)) == wanted.bits.zext(twice)));
  }
}

TEST_CASE("each float primitive has an answer for every value of the smallest formats") {
  using llvm::APFloat;
  for (const llvm::fltSemantics *semantics :
       {&APFloat::Float4E2M1FN(), &APFloat::Float8E8M0FNU(), &APFloat::Float8E4M3FNUZ()}) {
    dialects::Format format{APFloat::getSizeInBits(*semantics), semantics};
    for (uint64_t bits = 0; bits < 1U << format.width; ++bits) {
      llvm::APInt a(format.width, bits);
      for (auto each = static_cast<int>(Primitive::AddF);
           each <= static_cast<int>(Primitive::FloatToUnsigned); ++each) {
        dialects::ScalarOp op = uniformOp(static_cast<Primitive>(each), format);
        dialects::Evaluated result = evaluate(op, {a, a * 5, a + 3});
        REQUIRE((result.validity == dialects::Validity::Poison || result.bits.getBitWidth() == 1 ||
                 result.bits.getBitWidth() == format.width));
      }
    }
  }
}

TEST_CASE("random nests run to the result of the tests' own evaluator") {
  const Values arguments{-1, 2, 7};
  for (unsigned seed = 0; seed < 60; ++seed) {
    RandomNest nest(seed);
    nest.fit(arguments);
    std::string text = nest.text("f");
    INFO(text);
    for (int64_t n : arguments)
      CHECK(outputOf(text, {say(n)}) == say(nest.run(n).result, "\n"));
  }
}

TEST_CASE("a verdict on two terms holds for every input") {
  std::mt19937 random(1);
  std::map<Verdict, int> counts;
  for (int round = 0; round < 300; ++round) {
    RandomTerm before(random);
    RandomTerm after = before;
    int changed = static_cast<int>(random() % RandomTerm::kSteps);
    after.steps[changed] = RandomTerm::stepAt(changed, random);
    Verdict verdict = comparisonOf(before.function(), after.function()).verdict;
    ++counts[verdict];
    INFO(before.function(), after.function());
    bool areEqual = outputOf(before.table()) == outputOf(after.table());
    CHECK(verdict != (areEqual ? Verdict::Differs : Verdict::Same));
  }
  CHECK(counts[Verdict::Same] > 100);
  CHECK(counts[Verdict::Differs] > 60);
  CHECK(counts[Verdict::Agrees] < 30);
}

TEST_CASE("a version that does not return is not said to agree") {
  auto function = [](const char *body) { return say("func.func @f(%n: index) {\n", body, "}\n"); };
  execution::Comparison comparison =
      comparisonOf(function("return\n"),
                   function("%c3 = index.constant 3\n%is = index.cmp eq(%n, %c3)\ncf.br ^wait\n"
                            "^wait:\ncf.cond_br %is, ^wait, ^done\n^done:\nreturn\n"));
  CHECK(comparison.verdict == Verdict::Unknown);
  CHECK_HAS(comparison.message, "in the second version, it takes more than 300000 steps");
}

TEST_CASE("a file test fails if its transform changes a result") {
  auto returning = [](int value) {
    return say("func.func @f() -> i8 {\n%c = arith.constant ", value, " : i8\nreturn %c : i8\n}\n");
  };
  CHECK_NOTHROW(requireSameMeaning(returning(-1), returning(255)));
  CHECK_THROWS(requireSameMeaning(returning(1), returning(2)));
}

} // namespace alsp::test
