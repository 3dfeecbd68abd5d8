#pragma once

#include "affine/Map.h"

#include <string>

namespace alsp::affine {

/// Spells a dimension or a symbol.
using InputNamer = llvm::function_ref<std::string(Expr)>;

/// `d0` or `s0`.
std::string positionalName(Expr input);

std::string toString(Expr expr, InputNamer name = positionalName);
/// The expressions, with commas between them.
std::string toString(llvm::ArrayRef<Expr> exprs, InputNamer name = positionalName);
std::string toString(Map map);
std::string toString(const IntegerSet &set);

} // namespace alsp::affine
