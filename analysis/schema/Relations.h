#pragma once

// What a description says of an operation as a whole: which of its types follow from others, and
// the conditions that its traits set.

#include "ir/Diagnostic.h"
#include "ir/OpDefinition.h"
#include "schema/DialectSymbols.h"

namespace alsp::schema {

/// The lists of operands, results and attributes that a custom form takes to have one type.
std::vector<std::vector<StringRef>> typeClassesOf(const ir::OpDefinition &definition);

/// Gives each operand and result that has no type the one that follows from the others.
void deriveTypes(const DialectSymbols &symbols, ir::Context &context, ir::Operation &op);

/// Reports the first condition that certainly fails.
bool checkRelations(const DialectSymbols &symbols, ir::Context &context, ir::Reporter &reporter,
                    const ir::Operation &op);

} // namespace alsp::schema
