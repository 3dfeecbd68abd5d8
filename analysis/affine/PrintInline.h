#pragma once

// Prints expressions as an operation writes them among its operands, as in `%i + symbol(%N)`.

#include "affine/Print.h"

namespace alsp::affine {

inline bool isSymbolInput(Expr input) { return input.kind() == ExprKind::Symbol; }

/// `name` spells each input's value, and `isMarked` says which stand within `symbol(...)`.
inline std::string toInlineString(llvm::ArrayRef<Expr> exprs, InputNamer name,
                                  llvm::function_ref<bool(Expr)> isMarked = isSymbolInput) {
  return toString(exprs, [&](Expr input) {
    return isMarked(input) ? "symbol(" + name(input) + ")" : name(input);
  });
}

} // namespace alsp::affine
