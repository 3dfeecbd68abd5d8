#pragma once

// Follows an access outwards through its views, so that its bounds can be checked in each of them.

#include "polyhedral/model/Views.h"

namespace alsp::polyhedral {

/// Where the subscripts lie in each memref of the chain that a view may run past.
std::vector<Window> windowsOf(ViewChain &chain, Coordinates subscripts);

} // namespace alsp::polyhedral
