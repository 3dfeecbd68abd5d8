#pragma once

// Finds where FileCheck directives name a symbol, so that renaming it keeps the test passing.

#include "ir/Basics.h"
#include "text/Text.h"

namespace alsp::ide {

/// The edits that change `oldName` to `newName` in the directives within `range`. Both names have
/// their `@`, which a label may leave out.
std::vector<text::Edit> renameInDirectives(const text::Text &text, Range range, StringRef oldName,
                                           StringRef newName);

} // namespace alsp::ide
