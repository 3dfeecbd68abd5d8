#pragma once

// Which blocks of a region dominate which.

#include "ir/Operation.h"

#include <vector>

namespace alsp::document {

/// Which blocks of a region lie on every path to which. Blocks are numbered in the order of the
/// text.
class Dominance {
public:
  /// `runs` are the region's statements, in order.
  explicit Dominance(ArrayRef<ArrayRef<ir::Operation *>> runs);

  bool isReachable(uint32_t block) const { return spans[block].size > 0; }
  /// Both must be reachable for this to be true.
  bool dominates(uint32_t first, uint32_t second) const {
    return isReachable(second) && spans[second].start - spans[first].start < spans[first].size;
  }

private:
  /// A block's subtree in a preorder of the dominator tree.
  struct Interval {
    uint32_t start = 0;
    uint32_t size = 0;
  };
  std::vector<Interval> spans;
};

} // namespace alsp::document
