#pragma once

// Gives a meaning to lists in which `min(...)` and `max(...)` may stand anywhere. It moves them
// outwards, so `%i + min(32, %n - %i)` becomes the min of `%i + 32` and `%n`.

#include "affine/Map.h"
#include "syntax/repair/Lexeme.h"

namespace alsp::syntax {

/// An item of a list: one affine expression, or the min or max of several.
struct Extremum {
  SmallVector<affine::Expr> exprs;
  /// `min` or `max`. It is empty for one expression.
  StringRef keyword;
  ArrayRef<Lexeme> lexemes;
  /// The text of each expression. It is empty if a `min` or `max` had to be moved.
  SmallVector<ArrayRef<Lexeme>> entries;
};

/// A name is the same input in all the lists that one reader reads.
class ExtremaReader {
public:
  explicit ExtremaReader(affine::Context &algebra) : algebra(algebra) {}

  /// `(` items `)`. Gives nothing if the list is malformed, or has an item that is not affine or is
  /// neither a min nor a max. The result refers to `list`.
  std::optional<std::vector<Extremum>> read(ArrayRef<Lexeme> list);

  /// The names that an expression uses.
  SmallVector<StringRef> namesIn(affine::Expr expr) const;
  /// Writes an item as a bound of `affine.parallel`.
  std::string spellInline(const Extremum &item) const;
  /// Writes an item as a bound of `affine.for`: a map with its operands.
  std::string spellAsMap(const Extremum &item) const;

private:
  Extremum item();
  Extremum sum();
  Extremum product();
  Extremum operand();
  Extremum call();
  Extremum input(bool isSymbol);
  Extremum apply(affine::ExprKind kind, const Extremum &left, const Extremum &right);
  Extremum constant(int64_t value);
  Extremum fail();
  bool accept(Lexeme::Kind kind);

  affine::Context &algebra;
  /// The position of a dimension or symbol is that of its name here.
  SmallVector<StringRef> names;
  /// Within an item, a name's first use decides whether it is a dimension or a symbol.
  SmallVector<affine::Expr> inputsOfItem;
  ArrayRef<Lexeme> rest;
  unsigned callCount = 0;
  bool hasFailed = false;
};

} // namespace alsp::syntax
