#pragma once

// Finds the accesses that one access may meet in another iteration, without looking at every pair.
// Unrolled code has thousands of accesses that differ only by constants. They are sorted by those
// constants into a tree, and a subtree is skipped if the box around its elements is out of reach.

#include "polyhedral/solve/Set.h"

#include <map>

namespace alsp::polyhedral {

class AccessTree {
public:
  /// The accesses are all of one buffer, and within the loop of `carrier`.
  AccessTree(Solver &solver, ArrayRef<const Access *> accesses, Id carrier);

  /// The accesses are in the order of the text.
  ArrayRef<const Access *> accesses() const { return all; }

  /// Visits the candidates for `accesses()[index]`, the nearest first, until `visit` returns false.
  /// Returns false if it was stopped, by that or by the budget.
  bool forEachCandidate(size_t index, llvm::function_ref<bool(const Access &)> visit);

private:
  /// A coordinate is `base` plus something from `least` to `most`. A base is a sum of the carrier
  /// and of what stays the same throughout its loop.
  struct Extent {
    /// The number of a base, or `kNone` if there is no such description.
    Index base = kNone;
    int64_t least = 0;
    int64_t most = 0;

    auto operator<=>(const Extent &) const = default;
  };

  struct Box {
    /// `kNone` unless all the accesses have their coordinates in one frame.
    Index frame = kNone;
    SmallVector<Extent, 3> coordinates;
    Extent address;
  };

  Extent extentOf(LinearForm form);
  Box boxOf(const Access &access);
  void build(size_t node, size_t begin, size_t end);
  bool mayMeet(const Extent &a, const Extent &b) const;
  bool mayMeet(const Box &a, const Box &b) const;
  bool descend(size_t position, size_t node, size_t begin, size_t end,
               llvm::function_ref<bool(const Access &)> visit);

  Solver &solver;
  const Nest &nest;
  Id carrier;
  /// The most steps by which two iterations differ.
  int64_t mostSteps = INT64_MAX;
  std::vector<const Access *> all;
  std::map<std::vector<std::pair<Id, int64_t>>, Index> bases;
  /// For each base, how far it moves in one step of the carrier.
  std::vector<uint64_t> periods;
  std::vector<Box> boxes;
  /// The indices of the accesses as the tree has them, and the inverse.
  std::vector<size_t> order;
  std::vector<size_t> positions;
  /// Node n has the children 2n and 2n + 1.
  std::vector<Box> nodes;
};

} // namespace alsp::polyhedral
