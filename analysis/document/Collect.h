#pragma once

#include "document/Checked.h"
#include "text/Text.h"

namespace alsp::document {

/// The diagnostics of all pieces, at their places in the document and in that order. Several
/// reports of one mistake become one diagnostic.
std::vector<ir::Diagnostic> collectDiagnostics(const text::Text &text, const CheckedRegion &file);

} // namespace alsp::document
