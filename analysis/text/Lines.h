#pragma once

// Widens or narrows a range by the white space at its ends, for edits that leave tidy lines.

#include "text/Text.h"

namespace alsp::text {

/// Widens the range to whole lines, with the last line ending, if only blanks share those lines
/// with it. Deleting the result leaves no empty line behind.
Range withItsLines(const Text &text, Range range);

/// Returns the range without the white space at its ends.
Range trimmed(const Text &text, Range range);

} // namespace alsp::text
