#pragma once

// Evaluates the expressions of `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:`. Most features come from a
// project's lit configuration, which we do not read, so the answer may be unknown.

#include "ir/Basics.h"

namespace alsp::lit {

/// The only features that are known are `*`, `true`, `false`, `shell` and those of the system.
Proof evaluateCondition(StringRef expression);

} // namespace alsp::lit
