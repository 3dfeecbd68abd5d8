// What an edit costs in a document with very many findings, and what is shown of them.

#include "diagnostics/CarriedLints.h"
#include "diagnostics/Lints.h"
#include "fuzz/Comparison.h"
#include "fuzz/RandomEdit.h"
#include "support/Support.h"

#include <random>

namespace alsp::test {
namespace {

using diagnostics::LimitedReview;
using diagnostics::reviewWithin;
using document::Snapshot;

constexpr diagnostics::ReviewLimits kFew{.mostOfEachCode = 20, .expectationReach = 4};
constexpr const char *kMissingComma = "  memref.store %x %m[] : memref<f32>\n";

/// `count` copies of `line`, with its number for any `$`.
std::string numberedLines(StringRef line, int count) {
  auto [before, after] = line.split('$');
  std::string text;
  for (int i = 0; i < count; ++i)
    text += say(before, before == line ? "" : say(i), after);
  return text;
}

std::string functionAround(const std::string &body) {
  return say("func.func @f(%x: f32, %m: memref<f32>) {\n", body, "  return\n}\n");
}

std::vector<ir::Diagnostic> diagnosticsIn(ArrayRef<diagnostics::Problem> problems) {
  return {problems.begin(), problems.end()};
}

LimitedReview reviewAfterKeystroke(const std::string &text) {
  Snapshot snapshot = snapshotOf(text);
  Offset middle = text.find('\n', text.size() / 2) + 1;
  return reviewWithin(kFew, snapshot.update(snapshot.text().replace(Range::at(middle), " ")),
                      {.checksDirectives = false, .fileFixes = document::FileFixes::Omit});
}

} // namespace

TEST_CASE("the review after an edit reads no more of 2,000 findings than of 200") {
  for (std::string line :
       {kMissingComma, "  memref.store %u$, %m[] : memref<f32>\n",
        "  memref.store %same, %m[] : memref<f32>\n", "  d$.unchecked\n",
        "  %v$ = addf %x, %x : f32\n",
        "  // expected-error@+1 {{expected ','}}\n  memref.store %x %m[] : memref<f32>\n",
        "  // expected-error@unknown {{never}}\n  memref.store %x %m[] : memref<f32>\n",
        "  return\n}\n// -----\nfunc.func @f() {\n  // expected-error@+1 {{}}\n  arith.addi ,\n"}) {
    INFO(line);
    LimitedReview few = reviewAfterKeystroke(functionAround(numberedLines(line, 200)));
    LimitedReview many = reviewAfterKeystroke(functionAround(numberedLines(line, 2000)));
    CHECK(!many.problems.empty());
    CHECK(many.work == few.work);
    CHECK(many.work <= 3 * kFew.mostOfEachCode);
  }
}

TEST_CASE("a limited review has the first problems of each code, and a full one has all") {
  Snapshot snapshot = snapshotOf(functionAround(numberedLines(kMissingComma, 500) +
                                                "  memref.store %u, %m[] : memref<f32>\n"));
  std::vector<ir::Diagnostic> all = diagnosticsIn(diagnostics::review(snapshot));
  REQUIRE(all.size() == 501);
  all.erase(all.begin() + kFew.mostOfEachCode, all.end() - 1);
  LimitedReview limited = reviewWithin(kFew, snapshot);
  CHECK(differenceBetween(diagnosticsIn(limited.problems), all) == "");
  CHECK(limited.lacksProblems);
  CHECK_FALSE(reviewWithin({500}, snapshot).lacksProblems);
  CHECK_FALSE(
      reviewWithin(kFew, snapshot, {{{ir::Code::SyntaxError, std::nullopt}}}).lacksProblems);
  CHECK_FALSE(reviewWithin(kFew, snapshotOf(numberedLines("d$.unchecked\n", 50))).lacksProblems);
}

TEST_CASE("a limited review heeds the expectations near a problem") {
  auto isExpected = [](int distance) {
    std::string comment = say("  // expected-error@+", distance, " {{expected ','}}\n");
    Snapshot snapshot =
        snapshotOf(functionAround(comment + std::string(distance - 1, '\n') + kMissingComma));
    CHECK(diagnostics::review(snapshot).at(0).isExpected);
    return reviewWithin(kFew, snapshot).problems.at(0).isExpected;
  };
  CHECK(isExpected(4));
  CHECK_FALSE(isExpected(5));
}

TEST_CASE("a limited review is the same after edits as afresh, wherever pieces are cut") {
  std::string section = functionAround(numberedLines(
      say(kMissingComma, "  d$.unchecked %u\n  %w = addf %x, %gone : f32\n",
          "  // expected-error@+1 {{}}\n  affine.for %i = 0 to %x {\n", kMissingComma, "  }\n"),
      6));
  std::mt19937 random(1);
  Snapshot edited(text::Text(say(section, "// -----\n", section)), {.pieceSize = 64});
  for (int step = 0; step < 100; ++step) {
    edited = edited.update(edited.text().apply(randomEdit(random, edited.text())));
    diagnostics::ReviewLimits limits{1 + (random() % 12), 2};
    LimitedReview actual = reviewWithin(limits, edited);
    LimitedReview expected = reviewWithin(limits, Snapshot(edited.text()));
    INFO(edited.text().str());
    REQUIRE(differenceBetween(diagnosticsIn(actual.problems), diagnosticsIn(expected.problems)) ==
            "");
    REQUIRE(actual.lacksProblems == expected.lacksProblems);
    for (auto [ours, theirs] : llvm::zip(actual.problems, expected.problems))
      REQUIRE(ours.isExpected == theirs.isExpected);
  }
}

TEST_CASE("an editor's linter makes only the hints on unused values that are nearest to the edit") {
  std::string text = functionAround(numberedLines("  %v$ = arith.addf %x, %x : f32\n", 1000));
  Snapshot snapshot = snapshotOf(text);
  std::vector<ir::Diagnostic> hints =
      diagnostics::Linter(10).lint(snapshot, text.find("%v700")).diagnostics;
  REQUIRE(hints.size() == 10);
  CHECK(hints[0].message == "%v695 is never used");
  CHECK(diagnostics::Linter().lint(snapshot).diagnostics.size() == 1000);
}

TEST_CASE("an edit moves only so many lints along") {
  using diagnostics::CarriedLints;
  auto carry = [](ir::Code code) {
    std::vector<ir::Diagnostic> lints;
    lints.reserve(20'000);
    for (Offset at = 0; at < 20'000; ++at)
      lints.push_back({code, {at, at + 1}});
    return CarriedLints(std::move(lints), {}, 19'000);
  };
  CarriedLints hints = carry(ir::Code::PartialTile);
  CHECK(hints.size() == CarriedLints::kMostHints);
  CHECK(hints.place({}).lints.back().range.end == 20'000);
  CHECK_FALSE(hints.lacksProblems());
  CarriedLints warnings = carry(ir::Code::OutOfBounds);
  CHECK(warnings.size() == CarriedLints::kMostOfOtherCodes);
  CHECK(warnings.lacksProblems());
}

} // namespace alsp::test
