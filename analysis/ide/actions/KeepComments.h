#pragma once

// Puts back the comments that edits would drop, so that no fix or action has to think of them.
//
// Edit:   replace `[%i + 0, // row⏎ %j]` with `[%i, %j]`
// Result: // row
//         affine.load %A[%i, %j]

#include "text/Text.h"

namespace alsp::ide {

/// Returns the edits in the order of the text. Each comment within replaced code that no new text
/// repeats gets a line of its own, above the line on which its edit starts. Comments thus keep
/// their order, which matters to FileCheck. An edit that replaces nothing but comments is meant to,
/// and is left alone. The edits must not overlap.
std::vector<text::Edit> keepComments(const text::Text &text, std::vector<text::Edit> edits);

/// Returns where the line starts, after a byte order mark if it has one.
text::Offset startOfLine(const text::Text &text, uint32_t line);

} // namespace alsp::ide
