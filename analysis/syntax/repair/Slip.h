#pragma once

// Turns the readings of a header's clauses into one error, with a message and fixes.
//
// A grammar is parsed strictly, so that valid text pays nothing and the first failure has MLIR's
// words. It takes a `HeaderStart` beforehand. If it then fails, it reads the header again as
// lexemes, finds the readings of each clause, and calls `reportSlip`.

#include "syntax/Parser.h"
#include "syntax/repair/Reading.h"

namespace alsp::syntax {

/// Remembers where a parser stood.
class HeaderStart {
public:
  explicit HeaderStart(Parser &p)
      : text(p.source()), first(p.token()), rest(p.lookahead()), previousEnd(p.since(0).end),
        earlierReports(p.reports().size()) {}

  /// The lexemes from there through the first of the `ends`. See `readLexemes`.
  Lexemes read(ArrayRef<StringRef> ends) const {
    return readLexemes(text, previousEnd, first, rest, ends);
  }
  size_t reportsBefore() const { return earlierReports; }

private:
  const text::Text &text;
  Token first;
  Lexer rest;
  Offset previousEnd;
  size_t earlierReports;
};

struct ReadClause {
  Clause clause;
  /// The likeliest comes first. If there is none, the header is not understood.
  std::vector<Reading> readings;
  /// Its name in a message, such as "the upper bounds".
  std::string name;
  /// The names of its items, such as "the upper bound of %i", if they have any.
  std::vector<std::string> itemNames;
  /// The message for a reading that rewrites it.
  std::string whyRewritten;
};

/// A clause whose content leaves only one way to group it.
ReadClause readOnlyAs(const Clause &clause, Lexemes wanted, std::string name);

/// Each fix mends all the clauses, and the likeliest comes first. There is none if the clauses are
/// right as they stand, or if one has no reading.
std::vector<ir::LocalFix> fixesFor(const text::Text &text, ArrayRef<ReadClause> clauses);

/// If the clauses have fixes, replaces the syntax errors since `start` with one that explains them.
void reportSlip(Parser &p, const HeaderStart &start, ArrayRef<ReadClause> clauses);

} // namespace alsp::syntax
