#pragma once

// Finds the pieces of the previous parse that an edit has left intact.

#include "syntax/Piece.h"
#include "text/Text.h"

namespace alsp::syntax {

/// Finds the pieces of an earlier parse whose text an edit has left whole.
class Reuse {
public:
  Reuse(ArrayRef<Slot> sections, std::optional<text::Damage> damage)
      : sections(sections), damage(damage) {}

  bool isEmpty() const { return sections.empty(); }

  /// The part of the text for which there are no earlier pieces.
  Range newText(const text::Text &text) const {
    return isEmpty() ? Range{0, text.size()}
           : damage  ? Range{damage->begin, damage->newEnd}
                     : Range();
  }

  /// The piece of sections, or of other statements, that now starts at `offset`.
  const Slot *findSections(Offset offset);
  const Slot *findStatements(Offset offset);
  /// The aliases of the large section that was at `offset`.
  std::shared_ptr<const AliasTable> aliasTableAt(Offset offset) const;

private:
  std::optional<Offset> oldOffsetOf(Offset offset) const;
  const Slot *claim(ArrayRef<Slot> slots, const Slot &slot, Offset shift);

  ArrayRef<Slot> sections;
  std::optional<text::Damage> damage;
  /// The slots after the last one found, one of which is most often wanted next.
  ArrayRef<Slot> following;
  Offset followingShift = 0;
  /// The piece within which a search last ended. No other starts there.
  Range passed;
};

/// Whether the piece, and all within it, would find the aliases that it did.
bool readsSameAliases(const Slot &slot, const AliasScope &aliases);

} // namespace alsp::syntax
