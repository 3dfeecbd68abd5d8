#pragma once

#include "ide/Review.h"

namespace alsp::ide {

struct QuickFix {
  ir::Fix fix;
  const Problem *problem = nullptr;
};

/// The fixes of the problems that touch `range`, and for an error, the comment that expects it.
std::vector<QuickFix> quickFixes(const document::Snapshot &snapshot, ArrayRef<Problem> problems,
                                 Range range);

/// The edits of all the safe fixes. Of two that overlap, the later is left out.
std::vector<text::Edit> safeEdits(ArrayRef<Problem> problems);

/// Rewrites of the map at `offset` that keep its meaning: simplify, compose, fold, drop what is
/// spare, and inline or extract an alias.
std::vector<ir::Fix> mapActions(const document::Snapshot &snapshot, Offset offset);

/// An affine operation that `transforms::lowerInPlace` may lower.
struct Lowerable {
  std::string title;
  Range operation;
  /// If not, trying is quick.
  bool hasRegions = false;
};

/// The innermost affine operation at `offset`, and the outermost if that is another.
std::vector<Lowerable> lowerablesAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
