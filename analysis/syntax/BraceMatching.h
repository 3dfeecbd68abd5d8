#pragma once

// Pairs braces by their indentation alone. The parser knows better where a statement starts, but
// needs a pass for each brace that it repairs, so this serves a text that has many.

#include "syntax/Lexer.h"

#include <vector>

namespace alsp::syntax {

/// Returns the offsets of the braces that have no partner, among the tokens from `first` to `end`.
/// The lexer stands after `first`.
std::vector<Offset> unpairedBraces(Token first, Lexer lexer, Offset end);

} // namespace alsp::syntax
