#pragma once

// What `--split-input-file` adds to the sections that every file has: a marker of the user's
// choice, and output for the other sections when one fails.

#include "document/Snapshot.h"

#include <set>

namespace alsp::server {

constexpr llvm::StringLiteral kSplitMarker = "// -----";

/// Turns each line that is `marker` into the marker that the parser knows. No line moves.
text::Text withUsualMarker(const text::Text &text, StringRef marker);

class FailedSections {
public:
  /// Empties the sections that have these errors. Their lines stay, so later messages are right.
  document::Snapshot leaveOut(const document::Snapshot &snapshot, ArrayRef<ir::Diagnostic> errors);

  /// Lays out what was printed as mlir-opt does: `marker` between two sections, and nothing at all
  /// for one that failed.
  std::string joinOutputs(StringRef printed, StringRef marker) const;

  size_t count() const { return indices.size(); }

private:
  std::set<size_t> indices;
};

} // namespace alsp::server
