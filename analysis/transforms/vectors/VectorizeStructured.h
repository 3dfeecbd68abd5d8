#pragma once

// Vectorizes the structured operations of linalg, on memrefs and on tensors: all of them as a pass,
// and one as a refactoring.
//
// Before: linalg.add ins(%A, %B : ...) outs(%C : memref<4x8xf32>)
// After:  %A_vec = vector.transfer_read %A[%c0, %c0], %pad ... vector<4x8xf32>
//         %B_vec = vector.transfer_read %B[%c0, %c0], %pad ... vector<4x8xf32>
//         %addf = arith.addf %A_vec, %B_vec : vector<4x8xf32>
//         vector.transfer_write %addf, %C[%c0, %c0] ...

#include "transforms/loops/LoopPass.h"

namespace alsp::transforms {

/// `--linalg-vectorize`.
Pass makeLinalgVectorize(PassOptions &options);

// These are about the operation that has exactly the range `op`. There is a size for each of its
// loops, and a loop that has 0 or none gets its whole range.

/// Sizes that suit a processor: the static ranges if they are small, and else a row of one vector.
SmallVector<int64_t> usualVectorSizes(const document::Snapshot &snapshot, Range op);
Verdict judgeVectorization(const document::Snapshot &snapshot, Range op, ArrayRef<int64_t> sizes);
Rewrite refactorToVectors(const document::Snapshot &snapshot, Range op, ArrayRef<int64_t> sizes);

} // namespace alsp::transforms
