#pragma once

// Each of these decides at once whether it may change a loop, and writes the change when asked.

#include "transforms/loops/Rewriter.h"

namespace alsp::transforms {

/// Of an `affine.for`.
Plan parallelize(const Subject &subject, bool withReductions);
/// Of an `affine.parallel`.
Plan serialize(const Subject &subject);

/// To lower bound 0 and step 1.
Plan normalize(const Subject &subject);

constexpr int64_t kUsualTile = 32;

/// Of an `affine.parallel`, or of an `affine.for` with the loops that are perfectly nested in it.
/// The last size also serves the loops after it. The first `listed` are each meant for a loop.
Plan tile(const Subject &subject, ArrayRef<int64_t> sizes, size_t listed = 0);

/// Of an `affine.for` and the loops that are perfectly nested in it. Entry k is the new depth of
/// the loop at depth k.
Plan permute(const Subject &subject, ArrayRef<int64_t> depths);

constexpr int64_t kFully = -1;
constexpr int64_t kUsualFactor = 4;
constexpr int64_t kMostCopies = 4096;

/// Of an `affine.for`.
Plan unroll(const Subject &subject, int64_t factor);

} // namespace alsp::transforms
