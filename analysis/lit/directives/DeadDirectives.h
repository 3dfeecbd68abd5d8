#pragma once

// Finds the comments that were meant as directives, and that FileCheck passes over in silence.
// Prose that mentions a prefix, and a directive that was switched off on purpose, are left alone.

#include "lit/directives/CheckFile.h"

namespace alsp::lit {

/// `live` are the directives that have one of the prefixes of `setup`.
std::vector<ir::Diagnostic> findDeadDirectives(const text::Text &text, const CheckSetup &setup,
                                               ArrayRef<Directive> live);

} // namespace alsp::lit
