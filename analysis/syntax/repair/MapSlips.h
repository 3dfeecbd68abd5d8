#pragma once

// Explains a slip in the brackets and commas of an `affine_map<...>`.

#include "syntax/repair/Slip.h"

namespace alsp::syntax {

/// Call this if the parser failed in the map whose `<` came just before `start`.
void explainMapSlip(Parser &p, const HeaderStart &start);

} // namespace alsp::syntax
