#pragma once

// The bounds of loops that are fused. Each loop's iterations are moved by its shift, and those that
// all the loops then have in common are fused. Each loop keeps a copy of itself before the fused
// loop for its earlier iterations, and one after it for its later ones. So the fused loop needs no
// conditions, and each body is copied at most twice, however many loops there are.

#include "transforms/loops/Overflow.h"

namespace alsp::transforms {

/// One entry of a `max` or `min`.
struct Limit {
  Expr expr;
  /// The same in the model, which sees through the values that the expression uses.
  polyhedral::LinearForm form;
  ValueRange range;
};

using Limits = SmallVector<Limit, 1>;

/// The iterations of one loop.
struct Span {
  Limits lower;
  Limits upper;
  int64_t step = 1;
  /// What has been added to each limit.
  int64_t shift = 0;

  Span shifted(int64_t amount) const;
};

/// The bounds are taken to be computed wherever `place` runs.
Span spanOf(MapInputs &inputs, const LoopView &loop, Index place);

/// The shift that makes `span` start where `leader` does, if that is a constant.
std::optional<int64_t> shiftToStartOf(const Span &leader, const Span &span);
/// Whether they have the same bounds.
bool coincide(const Span &a, const Span &b);

/// The iterations of one loop that run before or after the fused loop.
struct Peel {
  Extent extent;
  /// What its variable is larger by than that of the loop that it copies.
  int64_t shift = 0;
  /// A bound that must be computed first.
  std::optional<Clamp> clamp;
};

struct FusedRange {
  struct Peels {
    std::optional<Peel> before;
    std::optional<Peel> after;
  };

  /// It is missing if the first loop's bounds serve as they are.
  std::optional<Extent> common;
  /// There is one entry for each loop.
  std::vector<Peels> peels;
  std::string refusal;
};

/// The spans have one step, and start a whole number of steps apart.
FusedRange fuseRanges(const polyhedral::Nest &nest, MapInputs &inputs, ArrayRef<Span> spans);

} // namespace alsp::transforms
