#pragma once

// Gathers the findings of all the pieces into the diagnostics of a document.

#include "document/Checked.h"
#include "document/Snapshot.h"

namespace alsp::document {

/// Fills in the piece's `reports` and `codes`, once the pieces within it have theirs.
void indexReports(const syntax::Piece &piece, CheckedPiece &checked);

/// The diagnostics of all pieces, at their places in the document and in that order. Several
/// reports of one mistake become one diagnostic.
std::vector<ir::Diagnostic> collectDiagnostics(const text::Text &text, const CheckedRegion &file,
                                               FileFixes fileFixes);

struct Collected {
  std::vector<ir::Diagnostic> diagnostics;
  /// The codes that have further reports.
  CodeSet cutShort;
  /// How many reports were looked at.
  size_t readReports = 0;
};

/// The diagnostics that the first `most` reports of each code give. The cost does not grow with the
/// number of further reports.
Collected collectFirst(const Snapshot &snapshot, FileFixes fileFixes, size_t most);

} // namespace alsp::document
