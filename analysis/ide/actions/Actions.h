#pragma once

// The changes that we offer to a document: quick fixes for its problems, and refactorings at the
// cursor. Whoever made the edits, they are given out only after the comments that they would drop
// have been put back and their result has been verified.

#include "diagnostics/Review.h"
#include "ide/query/Site.h"
#include "transforms/Rewrite.h"

namespace alsp::ide {

struct QuickFix {
  ir::Fix fix;
  const diagnostics::Problem *problem = nullptr;
};

/// Returns the fixes of the problems that touch `range` or are mended there. An error also gets a
/// fix that expects it in a lit test.
std::vector<QuickFix> quickFixes(const document::Snapshot &snapshot,
                                 ArrayRef<diagnostics::Problem> problems, Range range);

/// In a report with few errors, gives those that have no fix the one that an editor would work out
/// on demand, such as the spelling of a name. Where there is a choice, it gives none.
void addRepairs(const document::Snapshot &snapshot, MutableArrayRef<diagnostics::Problem> problems);

/// Readies the fixes of all the problems for a report from which another tool may apply them. A fix
/// that would make valid code invalid is removed.
void prepareFixes(const document::Snapshot &snapshot,
                  MutableArrayRef<diagnostics::Problem> problems);

struct FixedDocument {
  /// It is empty if nothing was fixed.
  std::optional<document::Snapshot> snapshot;
  /// If a bug of ours made some fixes fail verification, this says so. They were left out.
  std::string refusal;
};

/// Applies every safe fix, and those that then come to light.
FixedDocument applySafeFixes(const document::Snapshot &snapshot,
                             const diagnostics::Policy &policy = {});

/// What an editor may ask the user before it makes a transform.
struct Question {
  /// The transform's title without its values, such as "Tile".
  std::string title;
  std::string prompt;
  /// The answer that gives the transform as it is offered.
  std::string usual;
};

/// A change that keeps the program's meaning. Offering it is cheap; `build` may not be.
struct Refactoring {
  std::string title;
  /// If it is not safe here, this says why, and there is no `build`.
  std::string refusal;
  /// It may be called only during the visit, and may still refuse.
  std::function<transforms::Rewrite()> build;
  /// How long `build` takes. `High` grows with the operation, and `Huge` with a huge function.
  enum class Cost : uint8_t { Low, High, Huge } cost = Cost::Low;

  // The rest is set for a transform of a loop or of a structured operation.
  /// A `TransformRequest` knows it by this, such as "tile".
  std::string name;
  std::optional<Question> question;
  /// What was asked for and is not done.
  std::string remark;
  /// It stands in for the transform of the same name before it, which is refused or done in part.
  bool isRemedy = false;
};

/// Asks only for the transforms of what is around the cursor.
struct TransformRequest {
  /// If it is empty, all of them are meant.
  std::string name;
  /// The answer to the transform's question.
  std::optional<std::string> input;
};

using RefactoringVisitor = llvm::function_ref<void(const Refactoring &)>;

/// Visits the refactorings that the actions of `Actions.def` offer at `offset`.
void forEachRefactoring(const document::Snapshot &snapshot, Offset offset, RefactoringVisitor visit,
                        const std::optional<TransformRequest> &request = std::nullopt);

} // namespace alsp::ide
