#include "document/Checked.h"

#include <numeric>

namespace alsp::document {
namespace {

/// Each new or missing piece slows every search a little, and a new table costs the whole region.
size_t toleratedChanges(size_t slotCount) { return 16 + (slotCount / 32); }

bool defines(const CheckedSlot &slot, ir::Name name) {
  return slot.outline->mayDefine(name) && slot.outline->firstFrom(name, kRunStart) != nullptr;
}

void forEachName(ArrayRef<CheckedSlot> slots, llvm::function_ref<void(ir::Name, uint32_t)> visit) {
  for (auto [row, slot] : llvm::enumerate(slots)) {
    ir::Name previous;
    for (const Entry &entry : slot.outline->entries())
      if (std::exchange(previous, entry.name) != entry.name)
        visit(entry.name, row);
  }
}

} // namespace

NameIndex::NameIndex(ArrayRef<CheckedSlot> slots, const NameIndex *previous,
                     ArrayRef<uint32_t> origins)
    : hasValues(previous && previous->hasValues) {
  for (size_t slot = 0; slot < slots.size() && !hasValues; ++slot)
    hasValues = origins[slot] == kNew && slots[slot].outline->valueCount() > 0;
  if (!previous) {
    rebuild(slots);
    return;
  }
  table = previous->table;
  slotOfRow.assign(table->rowCount, kNew);
  rowOfSlot.reserve(slots.size());
  uint32_t nextRow = 0;
  for (auto [slot, origin] : llvm::enumerate(origins)) {
    uint32_t row = origin == kNew ? kNew : previous->rowOfSlot[origin];
    if (row < table->rowCount && previous->slotOfRow[row] == origin) {
      slotOfRow[row] = slot;
      rowOfSlot.push_back(row);
      nextRow = row + 1;
    } else {
      rowOfSlot.push_back(nextRow);
      newerSlots.push_back(slot);
    }
  }
  size_t goneCount = table->rowCount - (slots.size() - newerSlots.size());
  if (std::max(newerSlots.size(), goneCount) > toleratedChanges(slots.size()))
    rebuild(slots);
}

void NameIndex::rebuild(ArrayRef<CheckedSlot> slots) {
  auto fresh = std::make_shared<Table>();
  size_t total = 0;
  forEachName(slots, [&](ir::Name, uint32_t) { ++total; });
  fresh->spans.reserve(total);
  forEachName(slots, [&](ir::Name name, uint32_t) { ++fresh->spans[name].second; });
  uint32_t next = 0;
  for (auto &[name, span] : fresh->spans)
    span = {std::exchange(next, next + span.second), 0};
  fresh->rows.resize(total);
  forEachName(slots, [&](ir::Name name, uint32_t row) {
    auto &[start, size] = fresh->spans[name];
    fresh->rows[start + size++] = row;
  });
  fresh->rowCount = slots.size();
  table = std::move(fresh);
  slotOfRow.resize(slots.size());
  std::iota(slotOfRow.begin(), slotOfRow.end(), 0);
  rowOfSlot = slotOfRow;
  newerSlots.clear();
}

ArrayRef<uint32_t> NameIndex::rowsOf(ir::Name name) const {
  auto [start, size] = table->spans.lookup(name);
  return ArrayRef(table->rows).slice(start, size);
}

const CheckedSlot *NameIndex::before(ArrayRef<CheckedSlot> slots, uint32_t slot,
                                     ir::Name name) const {
  const CheckedSlot *nearest = nullptr;
  ArrayRef<uint32_t> rows = rowsOf(name);
  for (const uint32_t *row = llvm::lower_bound(rows, rowOfSlot[slot]);
       row != rows.begin() && !nearest;)
    if (uint32_t found = slotOfRow[*--row]; found != kNew)
      nearest = &slots[found];
  for (uint32_t newer : newerSlots)
    if (newer < slot && (!nearest || &slots[newer] > nearest) && defines(slots[newer], name))
      nearest = &slots[newer];
  return nearest;
}

const CheckedSlot *NameIndex::after(ArrayRef<CheckedSlot> slots, uint32_t slot,
                                    ir::Name name) const {
  const CheckedSlot *nearest = nullptr;
  ArrayRef<uint32_t> rows = rowsOf(name);
  for (const uint32_t *row = llvm::lower_bound(rows, rowOfSlot[slot]);
       row != rows.end() && !nearest; ++row)
    if (uint32_t found = slotOfRow[*row]; found != kNew && found != slot)
      nearest = &slots[found];
  for (uint32_t newer : newerSlots)
    if (newer > slot && (!nearest || &slots[newer] < nearest) && defines(slots[newer], name))
      nearest = &slots[newer];
  return nearest;
}

} // namespace alsp::document
