#pragma once

// Collects the statements of a region as they are parsed.

#include "syntax/Lexer.h"
#include "syntax/Piece.h"

namespace alsp::syntax {

/// What all the runs of one parse share.
struct ParseState {
  Offset pieceSize = 0;
  /// A region that is only a little larger than a piece is not worth the memory of splitting it.
  Offset firstPieceSize = 0;
  /// Where statements are made. Neighbouring pieces share it, as much of a small one is wasted.
  std::shared_ptr<ir::Arena> arena = std::make_shared<ir::Arena>();
  ir::RecentAttributes recentAttributes;
  size_t pieceCount = 0;
};

/// A statement, with all that its piece must know of it.
struct Statement {
  ir::Operation *op = nullptr;
  ParseRecord record;
  BraceSuspects suspects;
  /// The arenas that hold its small regions.
  SmallVector<std::shared_ptr<ir::Arena>, 1> arenas;
  std::shared_ptr<const AliasTable> aliasTable;
  Token first;
  /// The state of the aliases before the statement, and after it.
  uint64_t aliasState = 0;
  uint64_t nextAliasState = 0;
};

inline Margin marginOf(const Token &token) { return {token.indent, token.startsLine}; }

/// Gathers the statements of one region, and cuts them into pieces if they prove to be many.
class Run {
public:
  Run(ParseState &parseState, Setting setting, bool isInDump)
      : parseState(parseState), setting(setting), isInDump(isInDump) {}

  /// `next` is the token after the statement.
  void add(Statement &&statement, const Token &next, Offset reach);
  void add(Slot reused);
  /// Whether the piece was parsed in surroundings that are as good as these.
  bool suits(const Piece &piece) const;

  /// Fills in the region's statements, and hands what they relied on to their owner.
  void finish(ir::Region &region, uint32_t index, Statement &owner, bool inheritsSetting);
  std::vector<Slot> takeSlots();

  const Setting &surroundings() const { return setting; }
  const BraceSuspects &suspects() const { return allSuspects; }
  /// Where the last statement ends.
  std::optional<Offset> end() const { return lastEnd; }
  /// Null if there is no statement yet.
  const ir::Operation *last() const;

private:
  void flush();

  ParseState &parseState;
  Setting setting;
  bool isInDump;
  std::vector<Slot> slots;
  Piece pending;
  uint64_t pendingAliasState = 0;
  uint64_t nextAliasState = 0;
  BraceSuspects allSuspects;
  std::optional<Offset> lastEnd;
};

} // namespace alsp::syntax
