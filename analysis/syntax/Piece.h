#pragma once

// Pieces are the runs of statements into which a large region is cut, and which versions share.

#include "ir/Diagnostic.h"
#include "ir/Operation.h"
#include "syntax/AliasScope.h"

namespace alsp::syntax {

struct Piece;

/// A piece at its place in a region.
struct Slot {
  std::shared_ptr<const Piece> piece;
  /// Where it starts, in the coordinates of the piece that holds the region.
  Offset start = 0;
  /// A state of the aliases under which the piece parses as it does.
  uint64_t aliasState = 0;
  /// The state that its own definitions then lead to.
  uint64_t nextAliasState = 0;

  /// Turns the piece's coordinates into those of its holder.
  Offset shift() const;
};

/// The statements of a large region.
struct SplitRegion {
  /// Among the regions of its owner.
  uint32_t index = 0;
  std::vector<Slot> slots;
};

/// What surrounds a statement, as far as that changes how it parses.
struct Setting {
  /// The dialect whose prefix may be left out here, such as `func` in a function body. It is not
  /// known within an opaque operation.
  std::optional<StringRef> defaultDialect;
  /// The one that the region's owner asks for, if it does.
  StringRef terminator;
  bool isTopLevel = false;
  /// Where C++ decides the default dialect, it is nearly always that of the region's owner. This
  /// only helps to find where an opaque operation ends.
  StringRef likelyDialect;

  bool operator==(const Setting &) const = default;
};

/// What parsing some statements made, reported and relied on.
struct ParseRecord {
  std::vector<ir::LocalDiagnostic> diagnostics;
  std::vector<AliasBinding> aliasReads;
  std::vector<AliasBinding> aliasDefinitions;
  /// Their owner is the only statement of its piece.
  std::vector<SplitRegion> splitRegions;
  /// How deeply regions nest within.
  uint32_t height = 0;
  bool readsSetting = false;
  /// False if it depends on how unbalanced braces were repaired.
  bool isReusable = true;

  void absorb(ParseRecord &&other);
};

/// Among the direct statements of a region, the braces whose indentation is suspect.
struct BraceSuspects {
  /// The first `{` that seems to be closed by the `}` of a region around it.
  std::optional<Offset> unclosed;
  /// The last `}` that seems to close a region before its end.
  std::optional<Offset> extra;

  void append(const BraceSuspects &later, Offset shift = 0);
};

/// A token's place on its line.
struct Margin {
  uint32_t indent = 0;
  bool startsLine = false;

  bool operator==(const Margin &) const = default;
};

/// An immutable run of whole statements, which versions of a document share. Its coordinates are
/// the offsets that its text had when it was parsed.
struct Piece : ParseRecord {
  std::vector<ir::Operation *> statements;
  SmallVector<std::shared_ptr<ir::Arena>, 1> arenas;
  /// The range runs from its first token to the first token after it.
  LocalRange range;
  /// The parse looked at no text from here on.
  Offset reach = 0;
  /// Where its last statement ends.
  Offset lastEnd = 0;

  Setting setting;
  bool isInDump = false;
  Margin firstMargin;
  Margin nextMargin;
  /// The least indentation of the statements that start a line, labels aside.
  uint32_t leastIndent = UINT32_MAX;
  BraceSuspects suspects;
  uint32_t labelCount = 0;
  bool hasEffect = false;
  bool hasSideEffect = false;
  bool hasTerminator = false;
  /// The aliases of a section whose region is split.
  std::shared_ptr<const AliasTable> aliasTable;

  /// `region` must be a split region of the piece's statement.
  ArrayRef<Slot> slotsOf(const ir::Region &region) const;
};

inline Offset Slot::shift() const { return start - piece->range.begin; }

} // namespace alsp::syntax
