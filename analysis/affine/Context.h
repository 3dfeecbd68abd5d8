#pragma once

// Creates and owns affine expressions and maps. Each value has one node, so two of them are equal
// exactly when their pointers are.

#include "affine/Map.h"

#include <memory>

namespace alsp::affine {

/// Any thread may use a context. Its nodes live as long as it does.
class Context {
public:
  Context();
  ~Context();

  Expr constant(int64_t value);
  Expr dim(unsigned position);
  Expr symbol(unsigned position);
  /// Makes the node exactly as given. Use `combine` to have it simplified.
  Expr binary(ExprKind kind, Expr lhs, Expr rhs);
  Map map(unsigned dimCount, unsigned symbolCount, llvm::ArrayRef<Expr> results);

  size_t bytesAllocated() const;

private:
  Expr intern(ExprNode node);

  struct Tables;
  std::unique_ptr<Tables> tables;
};

} // namespace alsp::affine
