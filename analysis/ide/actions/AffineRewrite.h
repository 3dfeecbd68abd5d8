#pragma once

#include "document/Snapshot.h"

namespace alsp::ide {

/// For an operand that is no dimension because `arith` sums and products compute it: writes them as
/// an affine expression in its place, or as an `affine.apply` where it is defined. For a bound that
/// is no symbol: writes it as a map.
std::vector<ir::Fix> rewriteAsAffine(const document::Snapshot &snapshot,
                                     const ir::Diagnostic &problem);

} // namespace alsp::ide
