#pragma once

#include "ir/OpDefinition.h"

namespace alsp::dialects {

/// Makes the missing parser and printer of a definition from its `syntax`, whose notation is given
/// in Picture.h.
void applyFormat(ir::OpDefinition &definition);

} // namespace alsp::dialects
