#pragma once

#include "text/Text.h"

namespace alsp::text {

/// The range with its lines and their ending, if it has them to itself. This is what to delete.
Range withItsLines(const Text &text, Range range);

/// The range without the white space at its ends.
Range trimmed(const Text &text, Range range);

} // namespace alsp::text
