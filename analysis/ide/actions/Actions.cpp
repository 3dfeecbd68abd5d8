#include "ide/actions/Actions.h"

#include "diagnostics/LitMatcher.h"
#include "dialects/affine/MapUse.h"
#include "ide/actions/Repairs.h"
#include "transforms/Passes.h"

namespace alsp::ide {

using namespace ir;

std::vector<QuickFix> quickFixes(const document::Snapshot &snapshot,
                                 ArrayRef<diagnostics::Problem> problems, Range range) {
  constexpr size_t kMostFixes = 100;
  std::vector<QuickFix> fixes;
  std::vector<QuickFix> expectations;
  for (const diagnostics::Problem &problem : problems) {
    bool isNear = problem.range.touches(range) || llvm::any_of(problem.fixes, [&](const Fix &fix) {
                    return fix.edits.size() == 1 && fix.edits[0].range.touches(range);
                  });
    if (!isNear || fixes.size() + expectations.size() >= kMostFixes)
      continue;
    for (const Fix &fix : problem.fixes)
      fixes.push_back({fix, &problem});
    for (Fix &fix : repairsFor(snapshot, problem))
      fixes.push_back({std::move(fix), &problem});
    if (std::optional<Fix> fix = diagnostics::expectationFix(snapshot, problems, problem))
      expectations.push_back({std::move(*fix), &problem});
  }
  llvm::append_range(fixes, expectations);
  return fixes;
}

std::vector<text::Edit> safeEdits(ArrayRef<diagnostics::Problem> problems) {
  std::vector<text::Edit> all;
  for (const diagnostics::Problem &problem : problems)
    // A test's mistake is there on purpose.
    if (!problem.isExpected && !problem.fixes.empty() && problem.fixes[0].isSafe)
      llvm::append_range(all, problem.fixes[0].edits);
  std::ranges::stable_sort(all, {}, [](const text::Edit &edit) { return edit.range.begin; });
  std::vector<text::Edit> edits;
  for (text::Edit &edit : all)
    if (edits.empty() || edit.range.begin >= edits.back().range.end)
      edits.push_back(std::move(edit));
  return edits;
}

void forEachRefactoring(const document::Snapshot &snapshot, Offset offset,
                        RefactoringVisitor visit) {
  for (const Fix &fix : mapActions(snapshot, offset))
    visit({.title = fix.title, .build = [&] { return transforms::Rewrite{fix.edits}; }});

  std::vector<Site> sites = sitesAt(snapshot, offset);
  llvm::erase_if(sites, [](const Site &site) {
    const Operation &op = *site.op;
    return !op.isModelled() || dialectOf(op.name.text()) != "affine" ||
           op.has(trait::kTerminator) == Proof::Yes;
  });
  if (sites.empty())
    return;
  const Site &innermost = sites.back();
  // New names are checked against all of the function's.
  constexpr Offset kHugeFunction = 128 << 10;
  using Cost = Refactoring::Cost;
  bool isHuge = transforms::nameScopeAround(snapshot, innermost.range()).size() > kHugeFunction;
  auto offer = [&](Refactoring each) {
    each.cost = isHuge && each.build ? Cost::Huge : each.cost;
    visit(each);
  };
  if (dialects::asLoop(*innermost.op) &&
      offset <= innermost.op->regions[0].range.begin + innermost.shift + 1)
    forEachLoopAction(snapshot, innermost, offer);
  auto offerLowering = [&](std::string title, const Site &site) {
    offer({.title = std::move(title),
           .build = [&] { return transforms::lowerInPlace(snapshot, site.range()); },
           .cost = site.op->regions.empty() ? Cost::Low : Cost::High});
  };
  offerLowering(say("Lower this ", innermost.op->name), innermost);
  if (sites.size() > 1)
    offerLowering("Lower the whole nest", sites.front());
}

} // namespace alsp::ide
