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

constexpr int64_t kUsualTile = 32;

/// Tiles an `affine.parallel`, or an `affine.for` with the loops that are perfectly nested in it.
/// The last size also serves the loops after it. The first `listed` are each meant for a loop.
Plan tile(const LoopView &view, ArrayRef<int64_t> sizes, size_t listed = 0);

/// Reorders an `affine.for` and the loops that are perfectly nested in it. Entry k is the new depth
/// of the loop at depth k.
Plan permute(const LoopView &view, ArrayRef<int64_t> depths);

constexpr int64_t kFully = -1;
constexpr int64_t kUsualFactor = 4;
constexpr int64_t kMostCopies = 4096;

/// Unrolls an `affine.for`.
Plan unroll(const LoopView &loop, int64_t factor);

} // namespace alsp::transforms
