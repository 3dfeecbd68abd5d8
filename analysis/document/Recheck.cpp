#include "document/Checker.h"

#include "document/Changes.h"
#include "document/Collect.h"
#include "document/Prefetch.h"
#include "text/Parallel.h"

#include "llvm/Support/SaveAndRestore.h"

#include <atomic>
#include <future>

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

Follower followerOfSlot(ArrayRef<CheckedSlot> slots, size_t slot) {
  return slot + 1 < slots.size() ? followerOf(*slots[slot + 1].piece->statements.front())
                                 : Follower::End;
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
  if (!canReuse)
    checkAfresh(region->slots);
  for (size_t i = 0; canReuse && i < slots.size(); ++i) {
    CheckedSlot &slot = region->slots[i];
    const CheckedSlot *old = changes.counterpart(i);
    if (old && old->piece == slot.piece && old->firstBlock == slot.firstBlock &&
        old->checked->follower == followerOfSlot(region->slots, i) &&
        !mentionsChange(*old->checked)) {
      slot.checked = old->checked;
      continue;
    }
    slot.checked = checkPiece(i, old ? old->checked.get() : nullptr);
    changes.findRedescribed(i, slot, changed);
  }
  scope.pop();
  while (changed.size() > outerChanges)
    changed.pop_back();
  return region;
}

void Checker::checkAfresh(MutableArrayRef<CheckedSlot> slots) {
  constexpr size_t kMostPiecesInBatch = 16;
  constexpr Offset kBatchSize = 64 << 10;
  // A piece of this size is checked alone, so that all cores are left for the regions within it.
  constexpr Offset kLargePiece = 4 * kBatchSize;
  SmallVector<uint32_t> cuts{0};
  for (uint32_t i = 0; i <= slots.size(); ++i) {
    bool endsBatches = i == slots.size() || slots[i].range().size() >= kLargePiece;
    if (i > cuts.back() &&
        (endsBatches || i - cuts.back() == kMostPiecesInBatch ||
         slots[i].range().begin - slots[cuts.back()].range().begin >= kBatchSize))
      cuts.push_back(i);
    if (!endsBatches)
      continue;
    uint32_t done = cuts.size() > 2 ? i : cuts.front();
    if (cuts.size() > 2)
      checkInParallel(slots, cuts);
    for (; done <= i && done < slots.size(); ++done)
      slots[done].checked = checkPiece(done, nullptr);
    cuts = {i + 1};
  }
}

/// Each batch runs from one cut to the next. It waits for an earlier one only if it needs the facts
/// of a value there.
void Checker::checkInParallel(MutableArrayRef<CheckedSlot> slots, ArrayRef<uint32_t> cuts) {
  std::vector<std::promise<void>> promises(cuts.size() - 1);
  std::vector<std::shared_future<void>> batches;
  batches.reserve(promises.size());
  for (std::promise<void> &promise : promises)
    batches.emplace_back(promise.get_future());
  std::atomic<size_t> statements = 0;
  std::atomic<size_t> pieces = 0;
  forEachInParallel(promises.size(), [&](size_t batch) {
    // If this batch throws, the broken promise ends those that wait for it.
    std::promise<void> promise = std::move(promises[batch]);
    auto awaitSlot = [&](uint32_t slot) {
      if (slot >= cuts.front() && slot < cuts[batch])
        batches[llvm::upper_bound(cuts, slot) - cuts.begin() - 1].get();
    };
    Checker helper(text, irContext, registry);
    helper.scope = scope;
    helper.scope.top().awaitSlot = awaitSlot;
    for (uint32_t i = cuts[batch]; i < cuts[batch + 1]; ++i)
      slots[i].checked = helper.checkPiece(i, nullptr);
    promise.set_value();
    statements += helper.statementCount;
    pieces += helper.pieceCount;
  });
  statementCount += statements;
  pieceCount += pieces;
}

std::shared_ptr<const CheckedPiece> Checker::checkPiece(uint32_t slot,
                                                        const CheckedPiece *previous) {
  ++pieceCount;
  const CheckedSlot &placed = scope.top().split->slots[slot];
  prefetch(*placed.piece);
  Job work{*placed.piece, previous};
  CheckedPiece &result = work.result;
  llvm::DenseSet<Name> imports(32);
  llvm::SaveAndRestore jobScope(job, &work);
  llvm::SaveAndRestore readerScope(scope.reader, {scope.depth(), &imports});

  result.follower = followerOfSlot(scope.top().split->slots, slot);
  result.facts.resize(placed.outline->valueCount());
  scope.enterSlot(slot, result.facts.data());
  checkRun(result.facts.data(), result.follower);

  result.imports.assign(imports.begin(), imports.end());
  std::ranges::sort(result.imports);
  result.findings.shrink_to_fit();
  indexReports(*placed.piece, result);
  return std::make_shared<const CheckedPiece>(std::move(result));
}

} // namespace alsp::document
