#pragma once

// Lets one piece of code serve both the lower and the upper bounds of a loop.

#include "ir/OpDefinition.h"

namespace alsp::dialects {

/// All that differs between a loop's lower bounds and its upper ones.
struct Side {
  llvm::StringLiteral name;
  /// A group of several expressions means `keyword` on this side, and `otherKeyword` on the other.
  llvm::StringLiteral keyword;
  llvm::StringLiteral otherKeyword;
  llvm::StringLiteral forMap;
  llvm::StringLiteral parallelMap;
  llvm::StringLiteral parallelGroups;
  ir::PartKind listPart;
  ir::PartKind groupPart;
  ir::PartKind keywordPart;
  ir::PartKind exprPart;
};

inline constexpr Side kLower{"lower",
                             "max",
                             "min",
                             "lowerBoundMap",
                             "lowerBoundsMap",
                             "lowerBoundsGroups",
                             ir::PartKind::LowerBounds,
                             ir::PartKind::LowerGroup,
                             ir::PartKind::LowerKeyword,
                             ir::PartKind::LowerExpr};
inline constexpr Side kUpper{"upper",
                             "min",
                             "max",
                             "upperBoundMap",
                             "upperBoundsMap",
                             "upperBoundsGroups",
                             ir::PartKind::UpperBounds,
                             ir::PartKind::UpperGroup,
                             ir::PartKind::UpperKeyword,
                             ir::PartKind::UpperExpr};

/// Reads the `min` or `max` of a group, if there is one. It fails at the wrong one or a misspelt
/// one, of which MLIR says `inMlir`.
bool parseBoundKeyword(syntax::OpParser &p, const Side &side, size_t group, StringRef inMlir);

} // namespace alsp::dialects
