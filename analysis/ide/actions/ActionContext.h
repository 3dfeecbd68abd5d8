#pragma once

// What an action is given: the things under the cursor, and a way to offer a refactoring. An action
// only makes edits. `forEachRefactoring` keeps their comments and verifies their result.

#include "ide/actions/Actions.h"
#include "ide/actions/MapUses.h"
#include "ide/query/MapSite.h"

namespace alsp::transforms {
struct Verdict;
} // namespace alsp::transforms

namespace alsp::ide {

struct ActionContext {
  const document::Snapshot &snapshot;
  Offset offset = 0;
  /// The statements around the cursor, from its section inwards. There is at least one.
  std::vector<Site> sites;
  /// The map or set under the cursor.
  std::optional<MapSite> map;
  /// The applied map under the cursor. On an operation's name, each of its maps is meant.
  SmallVector<UseSite, 2> uses;
  RefactoringVisitor offer;
  std::optional<TransformRequest> request;

  /// Whether the transform of this name is to be offered.
  bool wants(StringRef name) const {
    return !request || request->name.empty() || request->name == name;
  }
  /// Offers edits that are already made, unless there are none.
  void offerEdits(std::string title, const std::vector<text::Edit> &edits) const;
  /// Offers one action that respells each of `uses` for which `rewrite` returns a new text.
  void offerForUses(std::string title,
                    llvm::function_ref<std::optional<std::string>(const UseSite &)> rewrite) const;
  /// Returns those of `sites` that are affine operations, apart from terminators.
  SmallVector<const Site *> affineSites() const;
};

/// The cost of building and verifying a change that makes us read `extent` again.
Refactoring::Cost costOfReading(Range extent);

/// The cost of transforming an operation, whose new names are checked against all of the
/// function's.
Refactoring::Cost costOfNaming(const document::Snapshot &snapshot, Range operation);

/// Adds to a title that the transform also marks these buffers `llvm.noalias`.
std::string withMarks(StringRef title, StringRef buffers);

/// Visits a transform with the verdict's refusal, or else with its marks and `build`.
void offerJudged(Refactoring transform, const transforms::Verdict &verdict, Refactoring::Cost cost,
                 RefactoringVisitor visit, std::function<transforms::Rewrite()> build);

/// Offers the transforms of `LoopMenu.h` for a loop, each followed by any remedy.
void offerLoopActions(const ActionContext &context, const Site &site);

namespace actions {
#define ACTION(function) void function(const ActionContext &context);
#include "ide/actions/Actions.def"
} // namespace actions

} // namespace alsp::ide
