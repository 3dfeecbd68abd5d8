#pragma once

// Chooses among more hints than an editor should be sent.

#include "ir/Basics.h"

namespace alsp::diagnostics {

/// The `most` items around `focus`, with as many before it as after it where there are enough. The
/// items are in the order of the text, and `startOf` gives the offset of each.
template <typename Item, typename StartOf>
ArrayRef<Item> nearestTo(Offset focus, size_t most, ArrayRef<Item> items, StartOf startOf) {
  size_t kept = std::min(most, items.size());
  size_t next =
      llvm::partition_point(items, [&](const Item &each) { return startOf(each) < focus; }) -
      items.begin();
  return items.slice(std::min(next - std::min(next, kept / 2), items.size() - kept), kept);
}

} // namespace alsp::diagnostics
