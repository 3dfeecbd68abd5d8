#pragma once

// Tells which of a test's regular expressions are safe to hand to `llvm::Regex` in the server.

#include "ir/Basics.h"

namespace alsp::lit {

/// Compiling copies what is repeated, and matching a back reference takes exponential time.
bool isAffordable(StringRef expression);

} // namespace alsp::lit
