#pragma once

// The names that MLIR's printer gives to values, in place of numbers.

#include "ir/Operation.h"

namespace alsp::dialects {

/// Returns a name for each group of results, without the `%`, or none if they are numbered.
SmallVector<std::string> asmResultNames(const ir::Operation &op);

/// Returns an empty name if the argument of the operation's region is numbered.
StringRef asmArgumentName(const ir::Operation &owner, size_t position);

} // namespace alsp::dialects
