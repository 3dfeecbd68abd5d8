#include "document/Changes.h"

#include "document/Resolver.h"

namespace alsp::document {

using namespace ir;

namespace {

constexpr uint32_t kNew = NameIndex::kNew;

ArrayRef<Value> valuesOf(const CheckedSlot &slot, const Entry &entry) {
  ArrayRef<Value> results = slot.piece->statements[entry.statement]->results;
  if (!entry.isValue())
    return entry.name.text().starts_with("^") ? results : ArrayRef<Value>();
  return results.drop_front(entry.result).take_front(results[entry.result].packSize);
}

ArrayRef<ValueFacts> factsOf(const CheckedSlot &slot, const Entry &entry) {
  return ArrayRef(slot.checked->facts).slice(entry.value, valuesOf(slot, entry).size());
}

/// Hashes all that a lookup can learn of each definition without the facts.
void addFingerprints(llvm::DenseMap<Name, uint64_t> &prints, const CheckedSlot &slot, size_t rank) {
  for (const Entry &entry : slot.outline->entries()) {
    const Operation &op = *slot.piece->statements[entry.statement];
    uint64_t &print = prints[entry.name];
    print = llvm::hash_combine(print, rank, slot.firstBlock + entry.block, op.name.get(), op.form,
                               op.isBroken, op.symbol ? typeOfSymbol(op).get() : nullptr);
    if (Attribute value = op.form == Form::Alias ? op.attribute("value") : Attribute())
      print = llvm::hash_combine(print, value.kind());
    for (const Value &value : valuesOf(slot, entry))
      print = llvm::hash_combine(print, value.type.get(), value.packSize, value.isTentative);
  }
}

} // namespace

Changes::Changes(ArrayRef<syntax::Slot> slots, const CheckedRegion *previous)
    : previous(previous), same(slots.size(), kNew) {
  if (previous) {
    ArrayRef<CheckedSlot> old = previous->slots;
    size_t start = 0;
    size_t oldEnd = old.size();
    size_t end = slots.size();
    for (; start < std::min(end, oldEnd) && slots[start].piece.get() == old[start].piece; ++start)
      same[start] = start;
    while (start < std::min(end, oldEnd) && slots[end - 1].piece.get() == old[oldEnd - 1].piece)
      same[--end] = --oldEnd;
    llvm::DenseMap<const syntax::Piece *, uint32_t> between;
    for (size_t i = start; i < oldEnd; ++i)
      between[old[i].piece] = i;
    for (size_t i = start; i < end; ++i)
      if (auto found = between.find(slots[i].piece.get()); found != between.end())
        same[i] = found->second;
  }
  paired = same;
  if (previous)
    pairOwners(slots);
}

/// Within each gap between shared pieces, the operations with split regions pair off in order.
void Changes::pairOwners(ArrayRef<syntax::Slot> slots) {
  std::vector<bool> isShared(previous->slots.size());
  for (uint32_t origin : same)
    if (origin != kNew)
      isShared[origin] = true;
  uint32_t next = 0;
  for (auto [i, slot] : llvm::enumerate(slots)) {
    if (same[i] != kNew) {
      next = same[i] + 1;
      continue;
    }
    if (slot.piece->splitRegions.empty())
      continue;
    for (; next < isShared.size() && !isShared[next] && paired[i] == kNew; ++next)
      if (!previous->slots[next].piece->splitRegions.empty())
        paired[i] = next;
  }
}

const CheckedSlot *Changes::counterpart(size_t slot) const {
  return paired[slot] == kNew ? nullptr : &previous->slots[paired[slot]];
}

void Changes::findMoved(const CheckedRegion &region, llvm::SetVector<Name> &changed) {
  llvm::DenseMap<Name, uint64_t> before;
  llvm::DenseMap<Name, uint64_t> after;
  // A rank tells a piece's place among those that have a counterpart.
  size_t rank = 0;
  uint32_t nextOld = 0;
  auto removeUpTo = [&](size_t end) {
    for (; nextOld < end; ++nextOld) {
      const CheckedSlot &gone = previous->slots[nextOld];
      addFingerprints(before, gone, rank);
      for (const Entry &entry : gone.outline->entries())
        if (entry.isValue())
          if (auto [facts, isNew] = removedFacts.try_emplace(entry.name, factsOf(gone, entry));
              !isNew)
            facts->second = {};
    }
  };
  for (auto [i, slot] : llvm::enumerate(region.slots)) {
    if (paired[i] == kNew) {
      addFingerprints(after, slot, rank);
      continue;
    }
    removeUpTo(paired[i]);
    ++rank;
    if (same[i] == kNew || slot.firstBlock != previous->slots[same[i]].firstBlock) {
      addFingerprints(after, slot, rank);
      removeUpTo(paired[i] + 1);
    }
    nextOld = paired[i] + 1;
    ++rank;
  }
  removeUpTo(previous->slots.size());

  auto addArguments = [](llvm::DenseMap<Name, uint64_t> &prints, const RegionHead &head) {
    for (const Entry &entry : head.arguments.entries()) {
      const ValueFacts &facts = head.argumentFacts[entry.value];
      uint64_t &print = prints[entry.name];
      print = llvm::hash_combine(print, facts.type.get(), facts.isSymbol, facts.isDimension,
                                 facts.isTopLevel, facts.cause);
    }
  };
  addArguments(before, *previous);
  addArguments(after, region);
  for (auto [name, print] : before)
    if (after.lookup(name) != print)
      changed.insert(name);
  for (auto [name, print] : after)
    if (!before.contains(name))
      changed.insert(name);
}

void Changes::findRedescribed(size_t index, const CheckedSlot &slot,
                              llvm::SetVector<Name> &changed) const {
  for (const Entry &entry : slot.outline->entries()) {
    if (!entry.isValue())
      continue;
    ArrayRef<ValueFacts> old = same[index] == kNew ? removedFacts.lookup(entry.name)
                                                   : factsOf(previous->slots[same[index]], entry);
    if (old != factsOf(slot, entry))
      changed.insert(entry.name);
  }
}

} // namespace alsp::document
