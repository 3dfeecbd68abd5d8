#include "syntax/Piece.h"

namespace alsp::syntax {
namespace {

template <typename T>
void moveAll(std::vector<T> &from, std::vector<T> &to) {
  if (to.empty())
    to.swap(from);
  else if (!from.empty())
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

} // namespace

void ParseRecord::absorb(ParseRecord &&other) {
  // Most statements have none of these.
  if (!other.diagnostics.empty() || !other.aliasReads.empty() || !other.aliasDefinitions.empty() ||
      !other.splitRegions.empty()) {
    moveAll(other.diagnostics, diagnostics);
    moveAll(other.aliasReads, aliasReads);
    moveAll(other.aliasDefinitions, aliasDefinitions);
    moveAll(other.splitRegions, splitRegions);
  }
  height = std::max(height, other.height);
  readsSetting |= other.readsSetting;
  isReusable &= other.isReusable;
}

void BraceSuspects::append(const BraceSuspects &later, Offset shift) {
  if (!unclosed && later.unclosed)
    unclosed = *later.unclosed + shift;
  if (later.extra)
    extra = *later.extra + shift;
}

ArrayRef<Slot> Piece::slotsOf(const ir::Region &region) const {
  size_t index = &region - statements.front()->regions.data();
  return llvm::partition_point(splitRegions,
                               [&](const SplitRegion &each) { return each.index < index; })
      ->slots;
}

} // namespace alsp::syntax
