#pragma once

// Compares what is known of a document after edits with what is known when it is read afresh.

#include "document/Snapshot.h"

namespace alsp::test {

/// Returns an empty string if the two have the same diagnostics, statements, bindings and facts.
std::string differenceBetween(const document::Snapshot &actual, const document::Snapshot &expected);

/// Returns an empty string if the two lists are the same, down to their notes and fixes.
std::string differenceBetween(ArrayRef<ir::Diagnostic> actual, ArrayRef<ir::Diagnostic> expected);

} // namespace alsp::test
