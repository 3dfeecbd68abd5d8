// The error for an operation that stops before its `: type`, with the fix that its operands imply.

#pragma once

// The error for an operation whose trailing type was left out, with a fix that supplies it.

#include "ir/Operation.h"
#include "ir/Verifier.h"

namespace alsp::dialects {

/// Does nothing unless the parser marked the broken operation with `PartKind::BeforeMissingType`.
void reportMissingType(ir::Verifier &v, const ir::Operation &op);

} // namespace alsp::dialects
