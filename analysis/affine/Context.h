#pragma once

#include "affine/Map.h"

#include <memory>

namespace alsp::affine {

/// Owns expressions and maps, one node for each value. Any thread may use it.
class Context {
public:
  Context();
  ~Context();

  Expr constant(int64_t value);
  Expr dim(unsigned position);
  Expr symbol(unsigned position);
  /// The node as given; `combine` simplifies.
  Expr binary(ExprKind kind, Expr lhs, Expr rhs);
  Map map(unsigned dimCount, unsigned symbolCount, llvm::ArrayRef<Expr> results);

  size_t bytesAllocated() const;

private:
  Expr intern(ExprNode node);

  struct Tables;
  std::unique_ptr<Tables> tables;
};

} // namespace alsp::affine
