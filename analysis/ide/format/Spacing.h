#pragma once

// Decides which blanks stand between the tokens of one statement.

#include "ide/query/Tokens.h"

namespace alsp::ide {

/// What comes between two tokens on one line.
enum class Gap : uint8_t { None, Blank, AsWritten };

/// The gap before each of a statement's own tokens, as mlir-opt prints it. The body of a dialect's
/// type or attribute stays as written, line breaks and all.
std::vector<Gap> gapsOf(const document::LocatedOp &statement, ArrayRef<Token> tokens);

} // namespace alsp::ide
