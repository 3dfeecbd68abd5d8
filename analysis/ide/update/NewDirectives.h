#pragma once

// Writes the directives of a function that has none: a label, and then each line of its output.

#include "ide/update/MatchedCall.h"

namespace alsp::ide {

/// Whether any directive of the call stands with `function` of the draft, or matches its output.
/// `before` is where the function above it ends.
bool isChecked(const MatchedCall &matched, const NamedFunction &function, Offset before);

/// The edits that add the directives. A function that the output lacks gets none.
std::vector<text::Edit> writeDirectives(const MatchedCall &matched,
                                        ArrayRef<NamedFunction> functions, StringRef prefix);

} // namespace alsp::ide
