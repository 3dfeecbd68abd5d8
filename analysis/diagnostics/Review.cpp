#include "diagnostics/Review.h"

#include "diagnostics/LitMatcher.h"
#include "document/Collect.h"
#include "lit/directives/CheckDirectives.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::diagnostics {

using namespace ir;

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

} // namespace

std::optional<Severity> Policy::severityOf(Code code) const {
  auto chosen = severities.find(code);
  return chosen == severities.end() ? infoOf(code).severity : chosen->second;
}

std::vector<Problem> review(const document::Snapshot &snapshot, const Policy &policy,
                            ArrayRef<Diagnostic> lints) {
  return reviewWithin({}, snapshot, policy, lints).problems;
}

LimitedReview reviewWithin(const ReviewLimits &limits, const document::Snapshot &snapshot,
                           const Policy &policy, ArrayRef<Diagnostic> lints) {
  auto [all, cutShort, readReports] =
      document::collectFirst(snapshot, policy.fileFixes, limits.mostOfEachCode);
  LimitedReview result{.work = readReports};
  for (const CodeInfo &info : allCodes())
    result.lacksProblems |= cutShort[static_cast<size_t>(info.code)] &&
                            policy.severityOf(info.code).value_or(Severity::Hint) != Severity::Hint;
  size_t sortedCount = all.size();
  llvm::append_range(all, lints);
  if (policy.checksDirectives)
    llvm::append_range(all, lit::checkDirectives(snapshot.text()));
  if (all.size() > sortedCount)
    std::ranges::stable_sort(all, {}, [](const Diagnostic &each) { return each.range.begin; });
  std::vector<Problem> &problems = result.problems;
  problems.reserve(all.size());
  for (Diagnostic &diagnostic : all) {
    std::optional<Severity> severity = policy.severityOf(diagnostic.code);
    if (severity && !isIgnored(snapshot.text(), diagnostic))
      problems.push_back({std::move(diagnostic), *severity});
  }
  if (problems.empty() && !policy.verifiesExpectations)
    return result;

  result.work +=
      matchExpectations(snapshot, policy.verifiesExpectations, limits.expectationReach, problems);
  for (Problem &problem : problems)
    if (policy.warningsAreErrors && problem.severity == Severity::Warning)
      problem.severity = Severity::Error;
  return result;
}

} // namespace alsp::diagnostics
