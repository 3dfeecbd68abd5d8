#pragma once

// What an action is given: the things under the cursor, and a way to offer a refactoring. An action
// only makes edits. `forEachRefactoring` keeps their comments and verifies their result.

#include "ide/actions/Actions.h"
#include "ide/actions/MapUses.h"
#include "ide/query/MapSite.h"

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

namespace actions {
#define ACTION(function) void function(const ActionContext &context);
#include "ide/actions/Actions.def"
} // namespace actions

} // namespace alsp::ide
