#pragma once

// Gathers the findings of all the pieces into the diagnostics of a document.

#include "document/Checked.h"
#include "document/Snapshot.h"

namespace alsp::document {

/// The diagnostics of all pieces, at their places in the document and in that order. Several
/// reports of one mistake become one diagnostic.
std::vector<ir::Diagnostic> collectDiagnostics(const text::Text &text, const CheckedRegion &file,
                                               FileFixes fileFixes);

} // namespace alsp::document
