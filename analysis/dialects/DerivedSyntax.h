#pragma once

// Derives an operation's parser and printer from the description of its syntax.

#include "ir/OpDefinition.h"

namespace alsp::dialects {

/// Makes the missing parser and printer of a definition from its `syntax`, whose notation is given
/// in AssemblyFormat.h.
void applyFormat(ir::OpDefinition &definition);

} // namespace alsp::dialects
