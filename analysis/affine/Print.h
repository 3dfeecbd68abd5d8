#pragma once

// Prints expressions, maps and sets in MLIR's syntax, without `affine_map<>` or `affine_set<>`.

#include "affine/Map.h"

#include <string>

namespace alsp::affine {

/// Spells a dimension or a symbol.
using InputNamer = llvm::function_ref<std::string(Expr)>;

/// Names an input as MLIR does, such as `d0` or `s1`.
std::string positionalName(Expr input);

std::string toString(Expr expr, InputNamer name = positionalName);
/// Prints the expressions with commas between them.
std::string toString(llvm::ArrayRef<Expr> exprs, InputNamer name = positionalName);
std::string toString(Map map);
std::string toString(const IntegerSet &set);

} // namespace alsp::affine
