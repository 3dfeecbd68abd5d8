#pragma once

#include "document/Snapshot.h"

namespace alsp::ide {

/// For an operand at `offset` that is no dimension because `arith` sums and products compute it:
/// writes them as an affine expression in its place, or as an `affine.apply` where it is defined.
std::vector<ir::Fix> rewriteAsAffine(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
