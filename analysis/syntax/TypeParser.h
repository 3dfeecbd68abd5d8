#pragma once

// Parses types.

#include "syntax/Parser.h"

namespace alsp::syntax {

/// Call `Parser::type`, which also applies the limits.
ir::Type parseType(Parser &parser);

bool startsType(const Token &token);

/// Unlike `startsType`, this is false at a word that names no type.
bool isAtType(Parser &parser);

/// Whether a builtin type is, or starts with, this word.
bool isTypeKeyword(ir::Context &context, StringRef word);

struct DialectSymbol {
  std::string spelling;
  /// See ir/Undecided.h.
  bool isUndecided = false;
};

/// `!dialect.name<...>` or `#dialect<...>`. Nothing, with no token taken, if the current token is
/// an alias.
std::optional<DialectSymbol> parseDialectSymbol(Parser &parser);

/// `?` or an integer.
int64_t parseSize(Parser &parser);

} // namespace alsp::syntax
