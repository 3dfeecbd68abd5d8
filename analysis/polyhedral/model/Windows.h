#pragma once

#include "polyhedral/model/Views.h"

namespace alsp::polyhedral {

/// Where the subscripts lie in each memref of the chain that a view may run past.
std::vector<Window> windowsOf(ViewChain &chain, Coordinates subscripts);

} // namespace alsp::polyhedral
