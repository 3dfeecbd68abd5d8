#pragma once

// Matches the tokens of a statement with the parts of its operation's syntax, even if it is half
// typed.

#include "ide/query/Synopsis.h"
#include "ide/query/Tokens.h"

namespace alsp::ide {

/// How the tokens of a statement, which may be unfinished, line up with its format.
struct Alignment {
  struct Match {
    /// Null for a token that fits nowhere.
    const Element *element = nullptr;
    /// How many commas of the element's own list come before it.
    size_t item = 0;
    bool startsElement = false;
    /// It starts an element that is printed after a blank.
    bool isAfterBlank = false;
  };
  /// There is one for each token.
  std::vector<Match> places;
  /// The words of the format that could stand at the hole.
  SmallVector<StringRef> keywords;
};

/// `tokens` are the statement's own, and `first` is the one after its name. The token at `hole` is
/// yet to be typed, and fits whatever comes next.
Alignment align(const ir::OpDefinition &definition, ArrayRef<Token> tokens, size_t first,
                size_t hole = SIZE_MAX);

} // namespace alsp::ide
