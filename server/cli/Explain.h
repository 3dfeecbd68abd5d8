#pragma once

// Reads the manual of diagnostics, which is compiled into the binary.

#include "ir/Diagnostic.h"

namespace alsp::server {

/// Returns the code's section of docs/diagnostics.md, without its heading.
StringRef explanationOf(ir::Code code);
/// Returns the first paragraph of that section, on one line.
std::string summaryOf(ir::Code code);

} // namespace alsp::server
