#pragma once

// A type or an attribute that a project's C++ parses may turn out to be any other, as `!hw.int<8>`
// is `i8`. It is kept as it was spelled, and marked as undecided. Nothing is proved about what it
// is, or about what it differs from.

#include "ir/Diagnostic.h"
#include "ir/Operation.h"

namespace alsp::ir {

/// Marks a dialect's type or attribute.
const Node *markUndecided(Context &context, const Node *verbatim);

/// Both take null.
bool isUndecided(const Node *node);
bool hasUndecidedPart(const Node *node);

/// Whether a fault of this code may be none, because of an undecided type or attribute of `op`.
bool mayRestOnUndecided(Code fault, const Operation &op);

} // namespace alsp::ir
