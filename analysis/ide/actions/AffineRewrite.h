#pragma once

// Quick fixes for an index that `arith` computes where an affine operation needs a dimension.
//
// Before: %t = arith.muli %i, %c2 : index
//         affine.load %A[$0%t]
// After:  affine.load %A[%i * 2]

#include "document/Snapshot.h"

namespace alsp::ide {

/// Writes the sums and products that compute an operand as an affine expression in its place, or as
/// an `affine.apply` where it is defined. A bound that is not a symbol is written as a map.
std::vector<ir::Fix> rewriteAsAffine(const document::Snapshot &snapshot,
                                     const ir::Diagnostic &problem);

} // namespace alsp::ide
