#pragma once

// A transform computes numbers that the input never did, such as the distance between two bounds.
// Programs pass the largest or smallest index to mean "no limit", so these can overflow where the
// input did not. This module proves that they cannot, or clamps the bounds so that they cannot.

#include "transforms/loops/Extent.h"

namespace alsp::transforms {

__extension__ using Wide = __int128;

/// The least and the greatest value that something may have.
struct ValueRange {
  Wide least = INT64_MIN;
  Wide most = INT64_MAX;

  bool fits() const { return least >= INT64_MIN && most <= INT64_MAX; }
};

/// The ranges of a nest's variables wherever one of its places runs. Beyond the bounds of loops, it
/// uses two facts of any real run: no buffer has 2^56 elements along a dimension, and no loop gets
/// further than that from its start, or takes more than 2^40 steps to get further.
class ValueRanges {
public:
  ValueRanges(const polyhedral::Nest &nest, Index place);

  /// Is computed with no overflow, so it may not fit an index.
  ValueRange of(const polyhedral::LinearForm &form) const;

private:
  ValueRange ofVariable(polyhedral::Id id) const;
  void enterLoop(polyhedral::Id id);
  void narrow(const polyhedral::LinearForm &form, ValueRange range);

  const polyhedral::Nest &nest;
  mutable llvm::DenseMap<polyhedral::Id, ValueRange> known;
};

/// A value that must be computed before a loop: the `affine.max` or `affine.min` of some symbols.
struct Clamp {
  bool isMax = false;
  /// Whether it serves as a lower bound, which decides its name.
  bool isLower = false;
  Exprs entries;
  /// The symbol that stands for it.
  Expr value;
};

/// The same iterations as a loop's, with bounds that may be subtracted from each other.
struct SafeExtent {
  Extent extent;
  std::vector<Clamp> clamps;
  /// Why there are no such bounds, if there are none.
  std::string refusal;
};

/// The distance from a lower to an upper bound may also be lessened by `slack`. With `joinsStarts`,
/// several lower bounds become one if they are all symbols, and otherwise may be subtracted too.
SafeExtent safeExtentOf(MapInputs &inputs, const LoopView &loop, size_t variable, int64_t slack,
                        bool joinsStarts);

/// The range of one entry of a loop's bounds wherever the loop is reached, even if it is empty.
ValueRange rangeOfBound(const LoopView &loop, polyhedral::Id variable,
                        const polyhedral::LinearForm &entry, bool isUpper);

/// Whether the variable stays at least `step` below the largest index.
bool hasHeadroom(const LoopView &loop, size_t variable, int64_t step);

} // namespace alsp::transforms
