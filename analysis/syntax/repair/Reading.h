#pragma once

// A reading is one guess at what a clause was meant to be. This file compares it with what was
// written, and makes the edit from the one to the other.

#include "syntax/repair/Lexeme.h"

namespace alsp::syntax {

/// One difference in grouping.
struct Change {
  enum class Kind : uint8_t { Insert, Remove, Replace };
  Kind kind = Kind::Insert;
  /// What is inserted or removed, or what replaces the other of `min` and `max`.
  Lexeme lexeme;
  /// The written lexeme that is changed, or that an inserted one is to touch.
  Lexeme place;
  /// The item of the list that it lies in. The list's own parentheses and commas lie in none.
  std::optional<size_t> item;
  /// How many of the written lexemes come before it.
  size_t position = 0;
};

struct Reading {
  Lexemes lexemes;
  /// Empty if the clause is right as it stands, or if it is rewritten.
  std::vector<Change> changes;
  /// Set if the clause needs more than a change of grouping.
  std::vector<text::LocalEdit> rewrites;
  /// How the title of a fix shows it.
  std::string spelling;
  /// Lower is likelier. One slip costs about 10.
  int cost = 0;
  /// It has a group that nobody would write, such as `min(4, 8)`.
  bool isOdd = false;
  /// No reading with another meaning was found, however unlikely.
  bool isSole = false;

  bool isAsWritten() const { return changes.empty() && rewrites.empty(); }
};

/// The reading of a clause as `wanted`, which must have the same lexemes apart from grouping.
Reading readAs(const Clause &clause, Lexemes wanted);

/// The edits that give the reading. They keep line breaks and comments.
std::vector<text::LocalEdit> editsFor(const text::Text &text, const Clause &clause,
                                      const Reading &reading);

/// Replaces the lexemes. The comments among them follow the replacement, one on each line.
text::LocalEdit rewriteKeepingComments(const text::Text &text, ArrayRef<Lexeme> lexemes,
                                       std::string replacement);

} // namespace alsp::syntax
