#pragma once

// What the polyhedral model adds to hovers and hints.

#include "ide/Hover.h"
#include "ide/InlayHints.h"

namespace alsp::ide {

// In these, `name` is where the name of an operation starts in the document.

/// Says when each entry of a `min` or `max` decides the bound of a loop's variable.
void describeDeciders(Hover &hover, const document::Snapshot &snapshot, Offset name,
                      size_t variable, bool isUpper, ArrayRef<std::string> entries);

/// Gives the trip counts that vary, of one variable or of all, and says whether the loop's
/// iterations are independent.
void describeLoopFacts(Hover &hover, const document::Snapshot &snapshot, Offset name,
                       std::optional<size_t> variable = std::nullopt);

/// If the operation is an access, gives the range of each subscript, the stride, and whether it is
/// in bounds.
void describeAccess(Hover &hover, const document::Snapshot &snapshot, Offset name);

/// Trip counts and "parallel", for the loops whose headers end in `range`.
std::vector<InlayHint> loopHints(const document::Snapshot &snapshot, Range range,
                                 const HintKinds &kinds);

} // namespace alsp::ide
