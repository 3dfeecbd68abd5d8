#pragma once

#include "ir/OpDefinition.h"

namespace alsp::dialects {

/// All that differs between a loop's lower bounds and its upper ones.
struct Side {
  llvm::StringLiteral name;
  /// What a group of several expressions means on this side, and on the other.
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

/// Reads the `min` or `max` of a group, if there is one, and reports the wrong one.
bool parseBoundKeyword(syntax::OpParser &p, const Side &side, size_t group);

} // namespace alsp::dialects
