#pragma once

// Builds a map from constants, or from the inputs of another map.

#include "affine/Map.h"

namespace alsp::affine {

/// Makes `() -> (values)`.
Map constantMap(Context &context, llvm::ArrayRef<int64_t> values);

/// Makes a map with the inputs of `map` and the given results.
Map withResults(Map map, llvm::ArrayRef<Expr> results);

/// Makes a map with the inputs of `map`, and with `change` applied to each of its results.
Map transformResults(Map map, llvm::function_ref<Expr(Expr)> change);

} // namespace alsp::affine
