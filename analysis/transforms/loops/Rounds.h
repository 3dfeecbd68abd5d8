#pragma once

// Divides the iterations of a variable into full rounds, which run on vectors or are unrolled, and
// those that are left over, which run as they did.

#include "transforms/loops/Overflow.h"

namespace alsp::transforms {

struct Rounds {
  /// Why the iterations cannot be divided, if they cannot.
  std::string refusal;
  std::vector<Clamp> clamps;
  /// The first iteration of each round.
  Extent full;
  /// The iterations that are left over, if there may be any.
  std::optional<Extent> leftover;
  /// It is empty unless the end of the full rounds is no affine bound. Then `full` also has the
  /// last round, a round is full if none of these is negative, and `leftover` lies within a round.
  Exprs margins;
};

Rounds roundsOf(MapInputs &inputs, const LoopView &loop, size_t variable, int64_t lanes);

} // namespace alsp::transforms
