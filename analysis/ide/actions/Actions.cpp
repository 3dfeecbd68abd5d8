#include "ide/actions/Actions.h"

#include "ide/actions/ActionContext.h"
#include "ide/actions/KeepComments.h"
#include "ide/actions/Obstacle.h"
#include "module/Import.h"
#include "transforms/loops/LoopPass.h"

#include <algorithm>

namespace alsp::ide {

Refactoring::Cost costOfReading(Range extent) {
  constexpr Offset kLongText = 16 << 10;
  constexpr Offset kHugeText = 128 << 10;
  if (extent.size() > kHugeText)
    return Refactoring::Cost::Huge;
  return extent.size() > kLongText ? Refactoring::Cost::High : Refactoring::Cost::Low;
}

Refactoring::Cost costOfNaming(const document::Snapshot &snapshot, Range operation) {
  return std::max(Refactoring::Cost::High,
                  costOfReading(module::nameScopeAround(snapshot, operation)));
}

std::string withMarks(StringRef title, StringRef buffers) {
  return ir::say(title, ", and mark ", buffers, " noalias");
}

void offerJudged(Refactoring transform, const transforms::Verdict &verdict, Refactoring::Cost cost,
                 RefactoringVisitor visit, std::function<transforms::Rewrite()> build) {
  transform.refusal = verdict.refusal;
  if (!verdict.marked.empty())
    transform.title = withMarks(transform.title, verdict.marked);
  if (verdict.refusal.empty()) {
    transform.build = std::move(build);
    transform.cost = cost;
  }
  visit(transform);
}

void ActionContext::offerEdits(std::string title, const std::vector<text::Edit> &edits) const {
  if (!edits.empty())
    offer({.title = std::move(title),
           .build = [&] { return transforms::Rewrite{edits}; },
           .cost = costOfReading(edits.front().range.through(edits.back().range))});
}

void ActionContext::offerForUses(
    std::string title,
    llvm::function_ref<std::optional<std::string>(const UseSite &)> rewrite) const {
  std::vector<text::Edit> edits;
  for (const UseSite &site : uses)
    if (std::optional<std::string> spelling = rewrite(site))
      edits.push_back({site.range, std::move(*spelling)});
  offerEdits(std::move(title), edits);
}

SmallVector<const Site *> ActionContext::affineSites() const {
  SmallVector<const Site *> found;
  for (const Site &site : sites)
    if (site.op->isModelled() && ir::dialectOf(site.op->name.text()) == "affine" &&
        site.op->has(ir::trait::kTerminator) != Proof::Yes)
      found.push_back(&site);
  return found;
}

void forEachRefactoring(const document::Snapshot &snapshot, Offset offset, RefactoringVisitor visit,
                        const std::optional<TransformRequest> &request) {
  auto visitVerified = [&](const Refactoring &offered) {
    Refactoring checked = offered;
    if (offered.build)
      checked.build = [&] {
        transforms::Rewrite rewrite = offered.build();
        if (!rewrite.refusal.empty())
          return rewrite;
        const text::Text &text = snapshot.text();
        rewrite.edits = keepComments(text, std::move(rewrite.edits));
        std::optional<ir::Diagnostic> error =
            findObstacle(snapshot, snapshot.update(text.apply(rewrite.edits)));
        return error ? transforms::Rewrite{.refusal = error->message} : rewrite;
      };
    visit(checked);
  };
  ActionContext context{.snapshot = snapshot,
                        .offset = offset,
                        .sites = sitesAt(snapshot, offset),
                        .offer = visitVerified,
                        .request = request};
  if (context.sites.empty())
    return;
  if (request) {
    actions::vectorizeOperation(context);
    actions::transformLoop(context);
    return;
  }
  context.map = mapAt(snapshot, context.sites, offset);
  context.uses = usesAt(context.sites.back(), offset);
#define ACTION(function) actions::function(context);
#include "ide/actions/Actions.def"
}

} // namespace alsp::ide
