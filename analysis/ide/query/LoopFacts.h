#pragma once

// What the polyhedral model adds to hovers and hints.

#include "ide/decorations/InlayHints.h"
#include "ide/hover/Hover.h"

namespace alsp::ide {

// In these, `name` is where the name of an operation starts in the document.

/// Says when each entry of a `min` or `max` decides the bound of a loop's variable.
void describeDeciders(Hover &hover, const document::Snapshot &snapshot, Offset name,
                      size_t variable, bool isUpper, ArrayRef<std::string> entries);

/// Gives the trip counts of some of a loop's variables, as far as they are known.
void describeTripCounts(Hover &hover, const document::Snapshot &snapshot, Offset name,
                        ArrayRef<size_t> variables);

/// Says whether a loop's iterations are independent, and if not, why.
void describeDependences(Hover &hover, const document::Snapshot &snapshot, Offset name);

/// If the operation is an access, gives the range of each subscript, the stride, and whether it is
/// in bounds.
void describeAccess(Hover &hover, const document::Snapshot &snapshot, Offset name);

/// Trip counts and "parallel", for the loops whose headers end in `range`.
std::vector<InlayHint> loopHints(const document::Snapshot &snapshot, Range range,
                                 const HintKinds &kinds);

} // namespace alsp::ide
