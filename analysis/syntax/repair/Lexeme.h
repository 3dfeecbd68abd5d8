#pragma once

// The tokens of a loop's header or of a map, as a repair sees them. A repair may add and remove
// brackets, commas, `min` and `max`, which are called grouping here. It keeps all other tokens.

#include "syntax/Lexer.h"

#include <vector>

namespace alsp::syntax {

struct Lexeme {
  enum class Kind : uint8_t {
    Open,
    Close,
    OpenSquare,
    CloseSquare,
    Comma,
    /// `min` or `max`.
    Extremum,
    /// A `%value` with any `#1` or location after it.
    Value,
    Integer,
    String,
    /// A word that is no keyword, such as `d0`.
    Name,
    /// The keyword `symbol`.
    Symbol,
    Plus,
    Minus,
    /// `*`, `floordiv`, `ceildiv` or `mod`.
    Product,
    /// A `#name`, or a whole `affine_map<...>`.
    Map,
    /// What stands between or around clauses, such as `=`, `to` and `{`.
    Separator,
  };

  Kind kind = Kind::Separator;
  StringRef text;
  /// Empty if a repair added it.
  LocalRange range;
  /// A minus is spaced as in `, -1`, and not as in `%n - 1`.
  bool looksUnary = false;

  bool is(Kind wanted) const { return kind == wanted; }
  bool isGrouping() const { return kind <= Kind::Extremum; }
};

using Lexemes = std::vector<Lexeme>;

inline constexpr Lexeme kOpenLexeme{Lexeme::Kind::Open, "("};
inline constexpr Lexeme kCloseLexeme{Lexeme::Kind::Close, ")"};
inline constexpr Lexeme kCommaLexeme{Lexeme::Kind::Comma, ","};

/// What stands between two separators, such as the upper bounds between `to` and `step`.
struct Clause {
  Lexeme before;
  ArrayRef<Lexeme> lexemes;
  Lexeme after;

  LocalRange range() const {
    return lexemes.empty() ? after.range : lexemes.front().range.through(lexemes.back().range);
  }
};

/// Reads from `first` through the first of the `ends`; `rest` yields the tokens after `first`. The
/// result starts with a separator that ends at `start`. It is empty if the text is unfinished, is
/// very long, or has a token that no header has.
Lexemes readLexemes(const text::Text &text, Offset start, Token first, Lexer rest,
                    ArrayRef<StringRef> ends);

/// Cuts what `readLexemes` gave at the first of each of these separators, in this order. The result
/// has the clause before them all, and then the one after each that is there.
SmallVector<std::optional<Clause>, 6> splitClauses(ArrayRef<Lexeme> lexemes,
                                                   ArrayRef<StringRef> separators);

/// The lexemes that are no grouping.
Lexemes contentOf(ArrayRef<Lexeme> lexemes);

/// Appends `(a, b)` or `[a, b]`, where each item is `width` lexemes long.
void appendList(Lexemes &out, ArrayRef<Lexeme> items, size_t width = 1, bool isSquare = false);

/// Whether MLIR's printer would leave a space between the two.
bool isSpaced(const Lexeme &left, const Lexeme &right);

/// The lexemes on one line.
std::string spell(ArrayRef<Lexeme> lexemes);

} // namespace alsp::syntax
