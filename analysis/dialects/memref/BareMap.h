#pragma once

// Tells the editor's features where a map is written without `affine_map<...>` around it.

#include "ir/OpDefinition.h"

namespace alsp::dialects {

/// Whether the custom form has such a map after its operand, as `%A (i, j) -> (j, i)` does.
bool writesBareMap(const ir::OpDefinition &definition);

} // namespace alsp::dialects
