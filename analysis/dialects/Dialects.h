#pragma once

#include "ir/Registry.h"

namespace alsp::dialects {

/// Every operation that we model, with its older spellings.
const ir::Registry &registry();

} // namespace alsp::dialects
