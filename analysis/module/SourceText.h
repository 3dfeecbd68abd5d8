#pragma once

// Finds what the parser reads and does not record: comments, locations and the ends of labels.

#include "ir/Operation.h"
#include "text/Text.h"

namespace alsp::module {

/// The comments in `range`, which must not start within a token. They lack their line endings.
std::vector<Range> commentsIn(const text::Text &text, Range range);

/// Where the first `^name(arguments):` after `offset` ends.
Offset endOfLabel(const text::Text &text, Offset offset);

/// The `loc(...)` that ends an operation whose ranges are in the document. It is empty if there is
/// none.
Range locationOf(const text::Text &text, const ir::Operation &op);

/// The parts of `%name: type {attributes} loc(...)`. Those that are missing are empty.
struct ArgumentText {
  Offset typeEnd = 0;
  Range attributes;
  Range location;
};

ArgumentText argumentAt(const text::Text &text, Offset name);

} // namespace alsp::module
