#pragma once

// Guesses what a malformed list of bounds, steps or map results was meant to be. A guess costs what
// its slips cost, plus a penalty for each thing in it that people seldom write.

#include "syntax/repair/Extrema.h"
#include "syntax/repair/ListSearch.h"
#include "syntax/repair/Reading.h"

namespace alsp::syntax {

struct ListShape {
  ListGrammar grammar;
  /// Each item must be a constant of 1 or more.
  bool isSteps = false;
  /// For each item, the names at which its tile seems to start. An expression that uses `%jj`
  /// most likely bounds the variable that starts at `%jj`.
  std::vector<SmallVector<StringRef>> tileStarts;
};

/// The likely readings, the likeliest first, no two with the same meaning. A list that is right as
/// it stands has just that reading.
std::vector<Reading> repairList(const text::Text &text, ExtremaReader &reader, const Clause &clause,
                                const ListShape &shape);

/// `ListShape::tileStarts` for one side's bounds, from the list of the other side's. That is `%jj`
/// for the lower bound `%jj * 4`, and for the upper bound `%jj + 32`.
std::vector<SmallVector<StringRef>> tileStartsIn(ExtremaReader &reader, ArrayRef<Lexeme> list,
                                                 bool isUpper);

} // namespace alsp::syntax
