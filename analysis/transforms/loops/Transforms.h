#pragma once

// The loop transforms. Each decides at once whether it may change a loop, and makes the change in
// the module when its plan is applied. A pass and a code action share the same function.

#include "transforms/loops/LoopView.h"

#include <functional>

namespace alsp::transforms {

class LoopBuilder;

/// What a transform makes of a loop. It has either a refusal or a way to make the change.
struct Plan {
  /// Why the loop must stay as it is.
  std::string refusal;
  /// It is given a builder that inserts before the loop.
  std::function<void(LoopBuilder &)> apply;
  /// The loop is refused only because it is already as the transform would leave it.
  bool isNeedless = false;
  /// An estimate of the bytes that it adds by copying the body.
  size_t growth = 0;
  /// What the user asked for and does not get, such as a size that has no loop.
  std::string remark;

  static Plan needless(std::string why) { return {.refusal = std::move(why), .isNeedless = true}; }
};

using LoopTransform = std::function<Plan(const LoopView &)>;

/// Turns an `affine.for` into an `affine.parallel`.
Plan parallelize(const LoopView &loop, bool withReductions);
/// Turns an `affine.parallel` into a nest of `affine.for`.
Plan serialize(const LoopView &loop);

/// Gives a loop the lower bound 0 and the step 1.
Plan normalize(const LoopView &loop);

/// Puts the body of a loop that always runs once in its place.
Plan promoteSingleIteration(const LoopView &loop);

// With `reassociates`, the transforms below may change the order of float sums and products.

constexpr int64_t kUsualTile = 32;

/// Tiles a loop with those that are perfectly nested in it, or else the most neighbours among them
/// that can be tiled. A size of 0 leaves a loop whole, and the last size also serves the loops
/// after it. The first `listed` are each meant for a loop.
Plan tile(const LoopView &view, ArrayRef<int64_t> sizes, size_t listed = 0,
          bool reassociates = false);

/// Reorders a loop and those that are perfectly nested in it. Entry k is the new depth of the
/// variable at depth k.
Plan permute(const LoopView &view, ArrayRef<int64_t> depths, bool reassociates = false);

/// Skews the loops that are perfectly nested in a loop by the least factors that let all be tiled.
Plan skew(const LoopView &view, bool reassociates = false);

constexpr int64_t kFully = -1;
constexpr int64_t kUsualFactor = 4;
constexpr int64_t kMostCopies = 4096;

/// Unrolls an `affine.for`.
Plan unroll(const LoopView &loop, int64_t factor);
/// Unrolls an `affine.for`, and merges the copies of each loop in it.
Plan unrollAndJam(const LoopView &loop, int64_t factor, bool reassociates = false);

} // namespace alsp::transforms
