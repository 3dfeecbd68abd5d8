#pragma once

// Indents and spaces a document as mlir-opt prints it, and changes nothing but blanks.

#include "document/Snapshot.h"

namespace alsp::ide {

/// The edits that indent and space the lines of `range` as mlir-opt does. They change only blanks,
/// never a line break, and none within an opaque header or a broken statement.
std::vector<text::Edit> format(const document::Snapshot &snapshot, Range range);

} // namespace alsp::ide
