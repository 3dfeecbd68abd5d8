#pragma once

// Visits the parts of expressions. Nothing here recurses, since a long sum is a very deep tree.

#include "affine/Expr.h"

namespace alsp::affine {

/// Visits each distinct subexpression once, parents before their operands.
void forEachPart(llvm::ArrayRef<Expr> exprs, llvm::function_ref<void(Expr)> visit);

/// Visits each dimension and symbol that occurs, once.
void forEachInput(llvm::ArrayRef<Expr> exprs, llvm::function_ref<void(Expr)> visit);

/// Returns the number of leaves and operators in the expressions as they are printed, or `most + 1`
/// if there are more than `most`. Shared parts can make it exponential in the number of nodes.
size_t sizeOf(llvm::ArrayRef<Expr> exprs, size_t most);

/// Whether it is `floordiv`, `ceildiv` or `mod`.
inline bool isDivision(Expr expr) {
  return expr.isBinary() && expr.kind() != ExprKind::Add && expr.kind() != ExprKind::Mul;
}

} // namespace alsp::affine
