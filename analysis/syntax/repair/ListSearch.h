#pragma once

// Finds the well-formed lists of affine expressions that are nearest to a malformed one. The search
// knows only the grammar; ListRepair.h decides which of its results is likeliest.

#include "syntax/repair/Lexeme.h"

namespace alsp::syntax {

/// `(` (expression | keyword `(` expressions `)`),* `)`
struct ListGrammar {
  /// `min` or `max`, or empty if the list has no groups.
  StringRef keyword;
  /// How many items it has, if that is known.
  std::optional<size_t> count;
};

/// The lists that take the fewest changes of grouping, and those that take one more. The work is
/// bounded, so a list with very many mistakes gives none.
std::vector<Lexemes> nearestLists(ArrayRef<Lexeme> written, const ListGrammar &grammar);

} // namespace alsp::syntax
