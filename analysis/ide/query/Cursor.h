#pragma once

// What stands around the cursor while the user types, for completion and signature help.

#include "ide/query/Tokens.h"

namespace alsp::ide {

/// A place where something is being typed, in a statement that most likely does not parse.
struct Cursor {
  enum class Position : uint8_t { StatementStart, AfterResults, Inside };
  Position place = Position::Inside;
  /// The word that the cursor is in or just after. It may be empty.
  Range word;
  /// The part of it before the cursor.
  StringRef prefix;
  /// Nothing but a comment or a `}` follows the word on its line.
  bool endsLine = false;
  /// The statements around it. If it is `Inside`, the last is the one that is being typed.
  std::vector<document::LocatedOp> path;

  /// That statement's own tokens, with the prefix as the one at `hole`.
  Tokens tokens;
  size_t hole = 0;

  /// An empty token if there is none so far back.
  const Token &before(size_t distance = 1) const;
  SmallVector<OpenList> openLists() const {
    return openListsAfter(ArrayRef(tokens).take_front(hole));
  }
};

/// Nothing within a comment or a number.
std::optional<Cursor> cursorAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
