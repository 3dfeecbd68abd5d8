#pragma once

// Answers what MLIR's `isa` would of the builtin classes of types and attributes.

#include "ir/Attribute.h"
#include "schema/Term.h"

namespace alsp::schema {

/// The answer is unknown for a null value, and for a class of the other sort.
Proof isOfClass(ir::Type type, BuiltinClass wanted);
Proof isOfClass(ir::Attribute value, BuiltinClass wanted);

} // namespace alsp::schema
