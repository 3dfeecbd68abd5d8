#pragma once

// Turns the verdicts on a loop nest into diagnostics.

#include "ir/Diagnostic.h"
#include "polyhedral/model/Nest.h"
#include "text/Text.h"

namespace alsp::polyhedral {

/// The faults that can be proved in a nest of `text`.
std::vector<ir::Diagnostic> lint(const Nest &nest, const text::Text &text);

/// Whether what runs before the nest may change or remove the diagnostic.
bool dependsOnContext(const ir::Diagnostic &diagnostic);

} // namespace alsp::polyhedral
