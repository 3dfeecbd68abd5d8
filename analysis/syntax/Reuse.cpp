#include "syntax/Reuse.h"

namespace alsp::syntax {
namespace {

/// The last slot that starts at or before `offset`.
const Slot *slotAt(ArrayRef<Slot> slots, Offset offset) {
  const Slot *after =
      llvm::partition_point(slots, [&](const Slot &slot) { return slot.start <= offset; });
  return after == slots.begin() ? nullptr : after - 1;
}

bool holdsSections(const Piece &piece) {
  return piece.statements.front()->form == ir::Form::Section;
}

} // namespace

std::optional<Offset> Reuse::oldOffsetOf(Offset offset) const {
  if (!damage || offset < damage->begin)
    return offset;
  if (offset >= damage->newEnd)
    return offset - damage->newEnd + damage->oldEnd;
  return std::nullopt;
}

const Slot *Reuse::claim(ArrayRef<Slot> slots, const Slot &slot, Offset shift) {
  following = slots.drop_front(&slot - slots.data() + 1);
  followingShift = shift;
  bool isWhole = !damage || slot.start + shift >= damage->oldEnd ||
                 slot.piece->reach + slot.shift() + shift <= damage->begin;
  return isWhole && slot.piece->isReusable ? &slot : nullptr;
}

const Slot *Reuse::findSections(Offset offset) {
  std::optional<Offset> old = oldOffsetOf(offset);
  const Slot *slot = old ? slotAt(sections, *old) : nullptr;
  return slot && slot->start == *old ? claim(sections, *slot, 0) : nullptr;
}

const Slot *Reuse::findStatements(Offset offset) {
  std::optional<Offset> old = oldOffsetOf(offset);
  if (!old || (passed.begin < *old && *old < passed.end))
    return nullptr;
  if (!following.empty() && following[0].start + followingShift == *old &&
      following.end() != sections.end())
    return claim(following, following[0], followingShift);

  ArrayRef<Slot> slots = sections;
  Offset shift = 0;
  while (const Slot *slot = slotAt(slots, *old - shift)) {
    if (slot->start + shift == *old && !holdsSections(*slot->piece))
      return claim(slots, *slot, shift);
    shift += slot->shift();
    ArrayRef<SplitRegion> regions = slot->piece->splitRegions;
    if (regions.empty())
      passed = slot->piece->range.shifted(shift);
    const SplitRegion *after = llvm::partition_point(
        regions, [&](const SplitRegion &each) { return each.slots.front().start + shift <= *old; });
    if (after == regions.begin())
      break;
    slots = after[-1].slots;
  }
  return nullptr;
}

std::shared_ptr<const AliasTable> Reuse::aliasTableAt(Offset offset) const {
  const Slot *slot = slotAt(sections, oldOffsetOf(offset).value_or(damage ? damage->begin : 0));
  return slot ? slot->piece->aliasTable : nullptr;
}

bool readsSameAliases(const Slot &slot, const AliasScope &aliases) {
  if (slot.aliasState == aliases.state())
    return true;
  auto isSame = [&](const AliasBinding &read) { return aliases.find(read.name) == read; };
  auto areSameWithin = [&](const SplitRegion &region) {
    return llvm::all_of(region.slots,
                        [&](const Slot &inner) { return readsSameAliases(inner, aliases); });
  };
  return llvm::all_of(slot.piece->aliasReads, isSame) &&
         llvm::all_of(slot.piece->splitRegions, areSameWithin);
}

} // namespace alsp::syntax
