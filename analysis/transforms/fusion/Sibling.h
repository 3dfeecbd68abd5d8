#pragma once

// A statement of a block as fusion sees it. The block may be the body of loops that have just been
// fused or interchanged, so that it is no longer as the model has it.

#include "transforms/loops/LoopView.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace alsp::transforms {

struct Sibling {
  /// One of the loops that it was in before they were fused.
  struct Origin {
    Index loop = 0;
    /// What `outermost` gave for that loop.
    Index outermost = 0;
    int64_t shift = 0;
    /// The variable that has taken the place of that loop's.
    polyhedral::Id fused = 0;
  };

  Index statement = 0;
  /// It is null if the statement was not imported.
  Op *op = nullptr;
  /// The outermost comes first. All the siblings of a block have equally many.
  SmallVector<Origin, 2> origins;
  /// If it is a loop of a perfect nest that was reordered, these are all of them in the new order.
  SmallVector<Index, 3> band;
  /// It has joined a group, or moved before one.
  bool hasMoved = false;
  /// The values that it and its regions use, once they have been asked for.
  std::optional<llvm::SmallPtrSet<const ir::Value *, 8>> uses;

  /// The loops of its band that the model has outermost and innermost, or else itself.
  Index outermost() const { return band.empty() ? statement : *llvm::min_element(band); }
  Index innermost() const { return band.empty() ? statement : *llvm::max_element(band); }
};

} // namespace alsp::transforms
