#pragma once

// The fix for a bound of `affine.parallel` that uses a sibling variable: two nested loops.

#include "document/Snapshot.h"

namespace alsp::ide {

/// Moves the variables whose bounds use their siblings into an inner loop. There is no fix unless
/// such a use starts at `offset`, and one level of nesting mends them all.
std::vector<ir::Fix> nestDependentVariables(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
