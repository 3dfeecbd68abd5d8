#pragma once

// Follows the format of a dialect's type or attribute through its parameters.

#include "schema/Evaluate.h"

namespace alsp::schema {

/// Reads what follows the mnemonic. It gives up at anything that only C++ can read.
void readParameters(syntax::Parser &p, const Definition &definition, const DialectSymbols &symbols);

/// One parameter of the type or attribute that is spelled so. It is unknown unless it is an
/// integer, a type or an attribute, and the spelling can be read without the file's aliases.
TermValue parameterOf(ir::Context &context, StringRef spelling, const Definition &definition,
                      const DialectSymbols &symbols, StringRef name);

} // namespace alsp::schema
