#pragma once

#include "ir/Diagnostic.h"

namespace alsp::server {

/// The code's section of docs/diagnostics.md, without its heading.
StringRef explanationOf(ir::Code code);
/// Its first paragraph, on one line.
std::string summaryOf(ir::Code code);

} // namespace alsp::server
