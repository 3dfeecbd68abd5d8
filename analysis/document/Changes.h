#pragma once

// Compares two versions of a split region, to find the names whose meaning may have changed.

#include "document/Checked.h"

#include "llvm/ADT/SetVector.h"

namespace alsp::document {

/// Compares two versions of a split region, to find the names whose meaning may have changed.
class Changes {
public:
  /// Matches `slots` with those of `previous`, which may be null.
  Changes(ArrayRef<syntax::Slot> slots, const CheckedRegion *previous);

  /// For each slot, the earlier one with the very same piece, or `NameIndex::kNew`.
  ArrayRef<uint32_t> origins() const { return same; }
  /// The earlier slot with the same piece, or else the earlier form of an edited operation with
  /// split regions.
  const CheckedSlot *counterpart(size_t slot) const;

  /// Adds the names whose definitions differ in syntax or in place. These can affect any piece.
  void findMoved(const CheckedRegion &region, llvm::SetVector<ir::Name> &changed);
  /// Adds the values of a freshly checked slot whose facts differ. These affect only later pieces.
  void findRedescribed(size_t index, const CheckedSlot &slot,
                       llvm::SetVector<ir::Name> &changed) const;

private:
  void pairOwners(ArrayRef<syntax::Slot> slots);

  const CheckedRegion *previous;
  std::vector<uint32_t> same;
  std::vector<uint32_t> paired;
  /// The facts of each value of the pieces that are gone. Empty for a name that they define twice.
  llvm::DenseMap<ir::Name, ArrayRef<ir::ValueFacts>> removedFacts;
};

} // namespace alsp::document
