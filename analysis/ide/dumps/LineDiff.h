#pragma once

// Finds the lines that two texts share.

#include "ir/Basics.h"

#include <vector>

namespace alsp::ide {

/// The places of one line in the two texts.
using LineMatch = std::pair<size_t, size_t>;

/// Each line is given as a hash. The matches are in order. They are as many as there can be, unless
/// that would take thousands of edits, and then they are found greedily.
std::vector<LineMatch> matchLines(ArrayRef<uint64_t> before, ArrayRef<uint64_t> after);

} // namespace alsp::ide
