#pragma once

#include "diagnostics/Review.h"
#include "ide/query/Site.h"
#include "transforms/Rewrite.h"

namespace alsp::ide {

struct QuickFix {
  ir::Fix fix;
  const diagnostics::Problem *problem = nullptr;
};

/// The fixes of the problems that touch `range` or are mended there, and for an error, the comment
/// that expects it.
std::vector<QuickFix> quickFixes(const document::Snapshot &snapshot,
                                 ArrayRef<diagnostics::Problem> problems, Range range);

/// The edits of all the safe fixes. Of two that overlap, the later is left out.
std::vector<text::Edit> safeEdits(ArrayRef<diagnostics::Problem> problems);

/// Rewrites of the map at `offset` that keep its meaning: simplify, compose, fold, drop what is
/// spare, and inline or extract an alias.
std::vector<ir::Fix> mapActions(const document::Snapshot &snapshot, Offset offset);

/// A change that keeps the program's meaning. Offering it is cheap; `build` may not be.
struct Refactoring {
  std::string title;
  /// Why it is not safe here. Then it has no `build`.
  std::string refusal;
  /// Valid during the visit. It may still refuse.
  std::function<transforms::Rewrite()> build;
  /// How long `build` takes. `High` grows with the operation, and `Huge` with a huge function.
  enum class Cost : uint8_t { Low, High, Huge } cost = Cost::Low;
};

using RefactoringVisitor = llvm::function_ref<void(const Refactoring &)>;

/// Those of the map, of the loop whose header it is, and of the affine operations at `offset`.
void forEachRefactoring(const document::Snapshot &snapshot, Offset offset,
                        RefactoringVisitor visit);

/// Parallelize or serialize, normalize, tile, interchange and unroll.
void forEachLoopAction(const document::Snapshot &snapshot, const Site &loop,
                       RefactoringVisitor visit);

} // namespace alsp::ide
