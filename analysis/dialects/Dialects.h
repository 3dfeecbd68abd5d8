#pragma once

// The entry to this layer: the registry that the parser and the checker are given.

#include "ir/Registry.h"

namespace alsp::dialects {

/// Every operation that we model, with its older spellings.
const ir::Registry &registry();

} // namespace alsp::dialects
