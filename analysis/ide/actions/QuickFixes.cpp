// Gathers the fixes of problems for an editor, for a report and for `check --fix`, and verifies
// them.

#include "diagnostics/LitMatcher.h"
#include "ide/actions/Actions.h"
#include "ide/actions/KeepComments.h"
#include "ide/actions/Obstacle.h"
#include "ide/actions/Repairs.h"
#include "transforms/Verify.h"

#include <functional>
#include <map>

namespace alsp::ide {

using namespace ir;
using diagnostics::Problem;

namespace {

/// The user's choice of severity does not change whether MLIR rejects the program.
bool isAboutInvalidCode(const Problem &problem) {
  return infoOf(problem.code).severity == Severity::Error;
}

/// Puts the comments back into one fix, and returns whether its result passes verification.
bool passesAlone(const document::Snapshot &snapshot, Fix &fix, const Problem &problem) {
  fix.edits = keepComments(snapshot.text(), std::move(fix.edits));
  document::Snapshot after = snapshot.update(snapshot.text().apply(fix.edits));
  Severity severity = infoOf(problem.code).severity;
  bool isGuess = !fix.isSafe && (severity == Severity::Error || severity == Severity::Warning);
  return !findObstacle(snapshot, after, &problem, isGuess);
}

/// Gathers whole fixes that do not overlap, so that one reading of the file verifies them all.
class FixBatch {
public:
  /// Takes the fix, unless it overlaps an earlier one.
  bool add(const Fix &fix) {
    if (llvm::any_of(fix.edits, [&](const text::Edit &edit) { return overlaps(edit.range); }))
      return false;
    for (const text::Edit &edit : fix.edits)
      byPlace.emplace(std::pair(edit.range.begin, edit.range.end), &edit);
    return true;
  }

  std::vector<text::Edit> edits() const {
    std::vector<text::Edit> all;
    all.reserve(byPlace.size());
    for (const auto &[place, edit] : byPlace)
      all.push_back(*edit);
    return all;
  }

private:
  bool overlaps(Range range) const {
    auto next = byPlace.lower_bound({range.begin, range.end});
    return (next != byPlace.end() && next->second->range.begin < range.end) ||
           (next != byPlace.begin() && std::prev(next)->second->range.end > range.begin);
  }

  std::multimap<std::pair<Offset, Offset>, const text::Edit *> byPlace;
};

} // namespace

std::vector<QuickFix> quickFixes(const document::Snapshot &snapshot, ArrayRef<Problem> problems,
                                 Range range) {
  constexpr size_t kMostFixes = 100;
  std::vector<QuickFix> fixes;
  std::vector<QuickFix> expectations;
  for (const Problem &problem : problems) {
    bool isNear = problem.range.touches(range) || llvm::any_of(problem.fixes, [&](const Fix &fix) {
                    return fix.edits.size() == 1 && fix.edits[0].range.touches(range);
                  });
    if (!isNear || fixes.size() + expectations.size() >= kMostFixes)
      continue;
    std::vector<Fix> candidates = problem.fixes;
    llvm::append_range(candidates, repairsFor(snapshot, problem));
    for (Fix &fix : candidates)
      if (passesAlone(snapshot, fix, problem))
        fixes.push_back({std::move(fix), &problem});
    // This fix only adds a comment, and is meant to leave the error.
    if (std::optional<Fix> fix = diagnostics::expectationFix(snapshot, problems, problem))
      expectations.push_back({std::move(*fix), &problem});
  }
  llvm::append_range(fixes, expectations);
  return fixes;
}

void addRepairs(const document::Snapshot &snapshot, MutableArrayRef<Problem> problems) {
  // Verifying one takes time in proportion to its function, and to the errors of the document.
  constexpr ptrdiff_t kMostErrors = 20;
  if (llvm::count_if(problems, isAboutInvalidCode) > kMostErrors)
    return;
  for (Problem &problem : problems) {
    if (problem.severity != Severity::Error || !isAboutInvalidCode(problem) ||
        !problem.fixes.empty())
      continue;
    std::vector<Fix> fixes = repairsFor(snapshot, problem);
    if (fixes.size() == 1 && passesAlone(snapshot, fixes[0], problem))
      problem.fixes = std::move(fixes);
  }
}

void prepareFixes(const document::Snapshot &snapshot, MutableArrayRef<Problem> problems) {
  // A report may have thousands of fixes, so one is verified alone only if the batch lacks it or
  // fails. The fix of an error needs no verifying here, as the program is invalid already.
  FixBatch batch;
  llvm::DenseSet<const Fix *> passed;
  for (const Problem &problem : problems)
    for (const Fix &fix : problem.fixes)
      if (!isAboutInvalidCode(problem) && batch.add(fix))
        passed.insert(&fix);
  const text::Text &text = snapshot.text();
  if (!passed.empty() &&
      transforms::findFault(snapshot, snapshot.update(text.apply(batch.edits()))))
    passed.clear();
  for (Problem &problem : problems) {
    std::vector<Fix> kept;
    for (Fix &fix : problem.fixes) {
      if (isAboutInvalidCode(problem) || passed.contains(&fix))
        fix.edits = keepComments(text, std::move(fix.edits));
      else if (!passesAlone(snapshot, fix, problem))
        continue;
      kept.push_back(std::move(fix));
    }
    problem.fixes = std::move(kept);
  }
}

FixedDocument applySafeFixes(const document::Snapshot &snapshot,
                             const diagnostics::Policy &policy) {
  // One fix can uncover another, or lie within the text that another replaces.
  constexpr int kMostRounds = 8;
  FixedDocument fixed;
  for (int round = 0; round < kMostRounds; ++round) {
    const document::Snapshot &current = fixed.snapshot ? *fixed.snapshot : snapshot;
    std::vector<Problem> problems = diagnostics::review(current, policy);
    // A test's mistake is there on purpose.
    llvm::erase_if(problems, [](const Problem &each) {
      return each.isExpected || each.fixes.empty() || !each.fixes[0].isSafe;
    });
    // The fix of an error may uncover others, and no other fix may, so the two kinds take turns.
    if (llvm::any_of(problems, isAboutInvalidCode))
      llvm::erase_if(problems, std::not_fn(isAboutInvalidCode));
    if (problems.empty())
      break;
    FixBatch batch;
    for (const Problem &problem : problems)
      batch.add(problem.fixes[0]);
    const text::Text &text = current.text();
    document::Snapshot next = current.update(text.apply(keepComments(text, batch.edits())));
    if (std::optional<Diagnostic> error = findObstacle(current, next, problems.data())) {
      fixed.refusal = error->code == Code::InternalError ? error->message : "";
      break;
    }
    fixed.snapshot = std::move(next);
  }
  return fixed;
}

} // namespace alsp::ide
