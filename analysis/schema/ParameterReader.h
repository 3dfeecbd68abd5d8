#pragma once

// Follows the format of a dialect's type or attribute through its parameters.

#include "schema/DialectSymbols.h"

namespace alsp::schema {

/// Reads what follows the mnemonic. It gives up at anything that only C++ can read.
void readParameters(syntax::Parser &p, const Definition &definition, const DialectSymbols &symbols);

} // namespace alsp::schema
