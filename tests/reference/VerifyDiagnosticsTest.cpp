// Holds `--verify-diagnostics` and "Expect this error" against mlir-opt's reading of the comments.

#include "diagnostics/LitMatcher.h"
#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

#include <random>
#include <regex>

namespace alsp::test {
namespace {

bool weVerify(const std::string &text) {
  return !has(summary(text, {.verifiesExpectations = true}), ": error ");
}

/// What mlir-opt objects to in each test, which is empty if it passes. One process runs them all.
std::vector<std::string> objectionsOfMlirOpt(ArrayRef<std::string> tests) {
  Finished run = Sandbox().run("mlir-opt-22 --allow-unregistered-dialect --split-input-file "
                               "--verify-diagnostics -o /dev/null",
                               llvm::join(tests, "// -----\n"));
  if (tests.size() == 1)
    return {run.status == 0 ? "" : "failed: " + run.errors};
  if (run.status > 1) {
    std::vector<std::string> halves = objectionsOfMlirOpt(tests.take_front(tests.size() / 2));
    llvm::append_range(halves, objectionsOfMlirOpt(tests.drop_front(tests.size() / 2)));
    return halves;
  }
  std::vector<size_t> firstLines{1};
  for (StringRef test : tests)
    firstLines.push_back(firstLines.back() + test.count('\n') + 1);
  std::vector<std::string> objections(tests.size());
  for (StringRef line : llvm::split(run.errors, '\n')) {
    StringRef place = line;
    place.consume_front("within split at ");
    if (size_t number = 0; place.consume_front("<stdin>:") && !place.consumeInteger(10, number)) {
      // A split's own line is that of its marker, which counts as the line before it.
      size_t index = llvm::upper_bound(firstLines, number + (line.starts_with("within") ? 1 : 0)) -
                     firstLines.begin() - 1;
      objections[index] += say(line, "\n");
    }
  }
  return objections;
}

/// The text with each comment that "Expect this error" offers, or nothing if it offers none.
std::optional<std::string> withErrorsExpected(const std::string &source) {
  document::Snapshot snapshot = snapshotOf("// RUN: true\n" + source);
  std::vector<diagnostics::Problem> problems = diagnostics::review(snapshot);
  std::vector<text::Edit> edits;
  for (const diagnostics::Problem &problem : problems)
    if (std::optional<ir::Fix> fix = diagnostics::expectationFix(snapshot, problems, problem))
      llvm::append_range(edits, fix->edits);
  std::ranges::stable_sort(edits, {}, [](const text::Edit &edit) { return edit.range.begin; });
  // Two errors on one line share a comment, as a second would move the line of the first.
  if (edits.empty() || std::ranges::adjacent_find(edits, {}, &text::Edit::range) != edits.end())
    return std::nullopt;
  return snapshot.text().apply(edits).str();
}

std::string withoutComments(const std::string &text) {
  std::string code;
  for (StringRef line : llvm::split(text, '\n'))
    if (line = line.split("//").first.rtrim(); !line.empty())
      code += say(line, "\n");
  return code;
}

/// Makes one slip: it drops a token or a line, or puts another value, type or number in its place.
std::string withSlip(const std::string &text, std::mt19937 &random) {
  static const std::array<std::pair<std::regex, std::vector<std::string>>, 5> kSlips{{
      {std::regex(R"([%#@^!]?[\w$.]+|->|\S)"), {""}},
      {std::regex(R"([^\n]+\n)"), {""}},
      {std::regex(R"(%\w+)"), {}},
      {std::regex(R"(\b(index|f32|f64|i1|i32|i64)\b(?![._]))"), {"index", "f32", "i1", "i32"}},
      {std::regex(R"(\b\d+\b)"), {"0", "-1", "3", "1, 1"}},
  }};
  const auto &[pattern, replacements] = kSlips[random() % kSlips.size()];
  std::vector<std::smatch> found(std::sregex_iterator(text.begin(), text.end(), pattern), {});
  if (found.empty())
    return text;
  const std::smatch &spot = found[random() % found.size()];
  std::string replacement = replacements.empty() ? found[random() % found.size()].str()
                                                 : replacements[random() % replacements.size()];
  return spot.prefix().str() + replacement + spot.suffix().str();
}

} // namespace

TEST_CASE("--verify-diagnostics has mlir-opt's verdict on each way of writing expectations") {
  std::vector<std::string> tests = sectionsOf(readProjectFile("tests/reference/expectations.mlir"));
  REQUIRE(tests.size() > 30);
  for (const std::string &test : tests) {
    INFO(test);
    bool isMeantToPass = has(test, "// Passes:");
    CHECK(isMeantToPass != has(test, "// Fails:"));
    CHECK(objectionsOfMlirOpt(test)[0].empty() == isMeantToPass);
    CHECK(weVerify(test) == isMeantToPass);
  }
}

TEST_CASE("mlir-opt accepts the comments of Expect this error, on fixtures and on slips in them") {
  std::vector<std::string> sources;
  std::vector<std::string> valid;
  for (const std::string &path : projectFiles("tests/fixtures"))
    for (const std::string &section : sectionsOf(readProjectFile(path)))
      if (!has(section, "// MLIR differs") && !has(section, " acme.") &&
          !has(summary(section), "legacy-syntax"))
        (has(summary(section), "error") ? sources : valid).push_back(withoutComments(section));
  std::mt19937 random(1);
  for (size_t i = 0; i < 500; ++i)
    sources.push_back(withSlip(valid[i % valid.size()], random));

  std::vector<std::string> tests;
  for (const std::string &source : sources)
    if (std::optional<std::string> test = withErrorsExpected(source))
      tests.push_back(*test);
  REQUIRE(tests.size() > 80);
  std::vector<std::string> rejected;
  for (auto [test, objection] : llvm::zip(tests, objectionsOfMlirOpt(tests))) {
    CHECK_MESSAGE(weVerify(test), test);
    if (!objection.empty())
      rejected.push_back(objection);
  }
  // Where a slip makes several mistakes at once, MLIR's parser may meet them in another order.
  CHECK_MESSAGE(rejected.size() * 100 <= tests.size() * 3, llvm::join(rejected, "\n"));
}

} // namespace alsp::test
