#pragma once

// The names of values. Whoever makes a value only suggests a name, such as `i_tile`. Once a pass
// is done and every value has its place, `nameNewValues` makes the suggestions unique.

#include "module/Module.h"

namespace alsp::module {

/// Makes the value a new one, which would like to be called `%stem`.
void suggestName(ir::Context &context, ir::Value &value, StringRef stem);

inline bool hasSuggestedName(const ir::Value &value) { return value.isTentative; }

/// `i_tile`, from `%i` and `tile`.
std::string stemOf(ir::Name base, StringRef suffix);

/// Adds `_1`, `_2` and so on to each suggested name that is taken where its value is defined.
void nameNewValues(Module &module);

/// Numbers the values and blocks, and has the module print as mlir-opt would. It must come last.
void useCanonicalNames(Module &module);

} // namespace alsp::module
