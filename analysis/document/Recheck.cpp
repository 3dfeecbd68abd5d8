#include "document/Checker.h"

#include "document/Changes.h"
#include "document/Collect.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::document {

using namespace ir;

namespace {

/// Fills in all that follows from the syntax, which lookups need before any piece is checked.
void layOut(CheckedRegion &region, ArrayRef<syntax::Slot> slots, const CheckedRegion *previous,
            ArrayRef<uint32_t> origins) {
  uint32_t block = 0;
  region.slots.reserve(slots.size());
  for (auto [slot, origin] : llvm::zip(slots, origins)) {
    auto outline = origin == NameIndex::kNew
                       ? std::make_shared<const Outline>(ArrayRef(slot.piece->statements))
                       : previous->slots[origin].outline;
    region.flowHash.append(outline->flowHash());
    region.slots.push_back({slot.piece.get(), std::move(outline), nullptr, slot.shift(), block});
    block += slot.piece->labelCount;
  }
  region.index = NameIndex(region.slots, previous ? &previous->index : nullptr, origins);
  if (previous && previous->flowHash == region.flowHash) {
    region.dominance = previous->dominance;
  } else if (block > 0) {
    SmallVector<ArrayRef<Operation *>> runs;
    for (const syntax::Slot &slot : slots)
      runs.push_back(slot.piece->statements);
    region.dominance = std::make_shared<Dominance>(runs);
  }
}

} // namespace

std::shared_ptr<const CheckedRegion> Checker::check(const syntax::Tree &tree,
                                                    const CheckedRegion *previous) {
  return checkSplit({}, tree.slots, previous);
}

uint64_t Checker::signatureOf(const Frame &frame, const CheckedRegion &region) const {
  if (!frame.owner)
    return 0;
  const Operation &owner = *frame.owner;
  const Frame &outer = scope.top();
  return llvm::hash_combine(outer.split->signature, outer.block, owner.name.get(), owner.traits,
                            owner.hasKnownTraits, owner.definition, owner.hasLooseNames(),
                            owner.isBroken, frame.region->entryLabel.get(),
                            region.dominance ? region.flowHash.sum : 0);
}

bool Checker::mentionsChange(const CheckedPiece &piece) const {
  if (changed.empty())
    return false;
  auto isImported = [&](Name name) { return std::ranges::binary_search(piece.imports, name); };
  auto isChanged = [&](Name name) { return changed.contains(name); };
  if (changed.size() * 8 < piece.imports.size() ? llvm::any_of(changed, isImported)
                                                : llvm::any_of(piece.imports, isChanged))
    return true;
  return llvm::any_of(piece.regions, [&](const std::shared_ptr<const CheckedRegion> &region) {
    return llvm::any_of(region->slots,
                        [&](const CheckedSlot &slot) { return mentionsChange(*slot.checked); });
  });
}

std::shared_ptr<const CheckedRegion> Checker::checkSplit(Frame frame, ArrayRef<syntax::Slot> slots,
                                                         const CheckedRegion *previous) {
  auto region = std::make_shared<CheckedRegion>();
  if (frame.owner) {
    describeRegion(*region, *frame.owner, *frame.region);
    region->number = region->parent.regionIndex;
  }
  Changes changes(slots, previous);
  layOut(*region, slots, previous, changes.origins());
  region->signature = signatureOf(frame, *region);

  bool canReuse = previous && previous->signature == region->signature;
  size_t outerChanges = changed.size();
  if (canReuse) {
    changes.findMoved(*region, changed);
    if (previous->parent != region->parent)
      changed.insert(parentName);
  }

  frame.head = frame.split = region.get();
  scope.push(frame);
  for (auto [i, slot] : llvm::enumerate(region->slots)) {
    Follower follower =
        i + 1 < slots.size() ? followerOf(*slots[i + 1].piece->statements.front()) : Follower::End;
    const CheckedSlot *old = canReuse ? changes.counterpart(i) : nullptr;
    if (old && old->piece == slot.piece && old->firstBlock == slot.firstBlock &&
        old->checked->follower == follower && !mentionsChange(*old->checked)) {
      slot.checked = old->checked;
      continue;
    }
    slot.checked = checkPiece(i, follower, old ? old->checked.get() : nullptr);
    if (canReuse)
      changes.findRedescribed(i, slot, changed);
  }
  scope.pop();
  while (changed.size() > outerChanges)
    changed.pop_back();
  return region;
}

std::shared_ptr<const CheckedPiece> Checker::checkPiece(uint32_t slot, Follower follower,
                                                        const CheckedPiece *previous) {
  ++pieceCount;
  const CheckedSlot &placed = scope.top().split->slots[slot];
  Job work{*placed.piece, previous};
  CheckedPiece &result = work.result;
  llvm::DenseSet<Name> imports(256);
  llvm::SaveAndRestore jobScope(job, &work);
  llvm::SaveAndRestore readerScope(scope.reader, {scope.depth(), &imports});

  result.follower = follower;
  result.facts.resize(placed.outline->valueCount());
  scope.enterSlot(slot, result.facts.data());
  checkRun(result.facts.data(), follower);

  result.imports.assign(imports.begin(), imports.end());
  std::ranges::sort(result.imports);
  result.findings.shrink_to_fit();
  indexReports(*placed.piece, result);
  return std::make_shared<const CheckedPiece>(std::move(result));
}

} // namespace alsp::document
