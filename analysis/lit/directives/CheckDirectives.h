#pragma once

// Reports what is wrong with a test's FileCheck directives, without running anything.

#include "ir/Diagnostic.h"
#include "text/Text.h"

namespace alsp::lit {

/// Finds the directives that FileCheck would ignore or reject. It reads the whole text, and says
/// nothing of one that has no RUN line.
std::vector<ir::Diagnostic> checkDirectives(const text::Text &text);

} // namespace alsp::lit
