#include "diagnostics/Review.h"

#include "lit/Expectations.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::diagnostics {

using namespace ir;
using namespace lit;

namespace {

/// Whether the line above is `// affine-lsp: ignore CODE, ...` with this code.
bool isIgnored(const text::Text &text, const Diagnostic &diagnostic) {
  constexpr Offset kLongestComment = 1000;
  uint32_t line = text.lineOf(diagnostic.range.begin);
  Range above = line == 0 ? Range() : text.lineRange(line - 1);
  StringRef rest = above.size() > kLongestComment ? "" : *text.view(above);
  rest.consume_front(text::kByteOrderMark);
  for (StringRef word : {"//", "affine-lsp:", "ignore"})
    if (rest = rest.ltrim(); !rest.consume_front(word))
      return false;
  SmallVector<StringRef> codes;
  llvm::SplitString(rest, codes, " \t,");
  return llvm::is_contained(codes, infoOf(diagnostic.code).spelling);
}

class LitMatcher {
public:
  LitMatcher(const document::Snapshot &snapshot, std::vector<Expectation> found)
      : text(snapshot.text()), sections(snapshot.sections()), expectations(std::move(found)),
        isMet(expectations.size()), isFailingSection(sections.size()) {
    for (auto [i, expectation] : llvm::enumerate(expectations))
      byLine[{sectionOf(expectation.range), expectation.line}].push_back(i);
  }

  void match(MutableArrayRef<Problem> problems) {
    for (Problem &problem : problems)
      matchOne(problem);
    // Such a test is written for a tool that stops at the first error.
    for (Problem &problem : problems)
      if (problem.severity == Severity::Error && isFailingSection[sectionOf(problem.range)])
        problem.isExpected = true;
    for (Problem &problem : problems)
      if (problem.isExpected)
        problem.severity = Severity::Information;
  }

  void addUnmet(std::vector<Problem> &problems) const {
    for (auto [i, expectation] : llvm::enumerate(expectations)) {
      // MLIR's notes are not ours, so one counts as met along with its section's error.
      if (isMet[i] || (expectation.kind == Expectation::Kind::Note &&
                       isFailingSection[sectionOf(expectation.range)]))
        continue;
      problems.push_back({{Code::UnmetExpectation, expectation.range,
                           say("nothing with these words is reported",
                               expectation.line ? say(" on line ", *expectation.line + 1) : "")}});
    }
    std::ranges::stable_sort(problems, {}, [](const Problem &each) { return each.range.begin; });
  }

private:
  size_t sectionOf(Range range) const {
    return llvm::partition_point(llvm::drop_begin(sections),
                                 [&](Range each) { return each.begin <= range.begin; }) -
           sections.begin() - 1;
  }

  /// Only the nearest, as holding each of thousands against each problem would take quadratic time.
  ArrayRef<uint32_t> candidatesFor(const Problem &problem, std::optional<uint32_t> line) const {
    constexpr size_t kMostOnEachSide = 50;
    auto found = byLine.find({sectionOf(problem.range), line});
    if (found == byLine.end())
      return {};
    ArrayRef<uint32_t> all = found->second;
    auto isBefore = [&](uint32_t i) { return expectations[i].range.begin < problem.range.begin; };
    size_t next = llvm::partition_point(all, isBefore) - all.begin();
    return all.take_front(next + kMostOnEachSide)
        .drop_front(next - std::min(next, kMostOnEachSide));
  }

  void matchOne(Problem &problem) {
    Severity severity = infoOf(problem.code).severity;
    Expectation::Kind kind = severity == Severity::Error     ? Expectation::Kind::Error
                             : severity == Severity::Warning ? Expectation::Kind::Warning
                                                             : Expectation::Kind::Remark;
    SmallVector<std::optional<uint32_t>> lines{std::nullopt};
    llvm::append_range(lines, linesOf(text, problem));
    for (std::optional<uint32_t> line : lines) {
      for (uint32_t index : candidatesFor(problem, line)) {
        const Expectation &expectation = expectations[index];
        if (expectation.kind != kind || !hasWordsOf(expectation, problem))
          continue;
        isMet[index] = true;
        problem.isExpected = kind != Expectation::Kind::Remark;
        if (kind == Expectation::Kind::Error)
          isFailingSection[sectionOf(problem.range)] = true;
      }
    }
  }

  const text::Text &text;
  std::vector<Range> sections;
  std::vector<Expectation> expectations;
  /// By section, and then by the line that they are about.
  std::map<std::pair<size_t, std::optional<uint32_t>>, SmallVector<uint32_t, 1>> byLine;
  std::vector<bool> isMet;
  std::vector<bool> isFailingSection;
};

} // namespace

std::optional<Severity> Policy::severityOf(Code code) const {
  auto chosen = severities.find(code);
  return chosen == severities.end() ? infoOf(code).severity : chosen->second;
}

std::vector<Problem> review(const document::Snapshot &snapshot, const Policy &policy,
                            ArrayRef<Diagnostic> lints) {
  std::vector<Diagnostic> all = snapshot.diagnostics(policy.fileFixes);
  if (!lints.empty()) {
    llvm::append_range(all, lints);
    std::ranges::stable_sort(all, {}, [](const Diagnostic &each) { return each.range.begin; });
  }
  std::vector<Problem> problems;
  problems.reserve(all.size());
  for (Diagnostic &diagnostic : all) {
    std::optional<Severity> severity = policy.severityOf(diagnostic.code);
    if (severity && !isIgnored(snapshot.text(), diagnostic))
      problems.push_back({std::move(diagnostic), *severity});
  }
  if (problems.empty() && !policy.verifiesExpectations)
    return problems;

  if (std::vector<Expectation> expectations = findExpectations(snapshot.text());
      !expectations.empty()) {
    LitMatcher matcher(snapshot, std::move(expectations));
    matcher.match(problems);
    if (policy.verifiesExpectations)
      matcher.addUnmet(problems);
  }
  for (Problem &problem : problems)
    if (policy.warningsAreErrors && problem.severity == Severity::Warning)
      problem.severity = Severity::Error;
  return problems;
}

} // namespace alsp::diagnostics
