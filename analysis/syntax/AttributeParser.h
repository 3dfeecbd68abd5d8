#pragma once

// Parses attributes and the literals in them.

#include "syntax/Parser.h"

#include "llvm/ADT/APInt.h"

namespace alsp::syntax {

/// Call `Parser::attribute`, which also applies the limits.
ir::Attribute parseAttribute(Parser &parser, ir::Type known);

/// `dense<...>`, `sparse<...>` or `dense_resource<...>`, and then `: type` unless it is `known`.
ir::Attribute parseElements(Parser &parser, ir::Type known);

/// `array<` type (`:` numbers)? `>`
ir::Attribute parseDenseArray(Parser &parser);

/// The value of an integer token, if it fits.
std::optional<uint64_t> magnitudeOf(const Token &token);

/// A number, `true` or `false`, read before its type is.
struct Literal {
  Token token;
  Offset start = 0;
  bool isNegative = false;

  LocalRange range() const { return {start, token.end()}; }
};

Literal parseLiteral(Parser &parser);

/// Whether we hold the values of dense elements of this type as numbers, and not as their text.
inline bool isDecoded(ir::Type scalar) {
  return scalar.width() <= 64 && (!scalar.isFloat() || scalar.hasFloatSemantics());
}

/// Whether the bits of this float are the same for each release of MLIR, and known to us.
bool hasCertainBits(const Literal &literal, ir::Type type);

/// The literal's bits as an integer, index or float. Fails if it does not suit that type. The bits
/// of a float mean nothing unless it `hasCertainBits`.
llvm::APInt bitsOf(Parser &parser, const Literal &literal, ir::Type type);

} // namespace alsp::syntax
