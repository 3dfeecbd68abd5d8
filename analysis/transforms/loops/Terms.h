#pragma once

#include "dialects/affine/Side.h"
#include "transforms/loops/Subject.h"

namespace alsp::transforms {

using affine::Expr;
using Exprs = SmallVector<Expr>;

/// The iterations of one variable.
struct Extent {
  std::string name;
  Exprs lower;
  Exprs upper;
  int64_t step = 1;
};

/// Affine expressions over the program's values, and their spellings.
class Terms {
public:
  explicit Terms(affine::Context &algebra) : algebra(algebra) {}

  Expr constant(int64_t value) const { return algebra.constant(value); }
  Expr dimension(StringRef name) { return input(name, /*isSymbol=*/false); }
  Expr input(StringRef name, bool isSymbol);

  /// A symbol that is named later.
  Expr placeholder() { return input(ir::say("?", symbols.size()), /*isSymbol=*/true); }
  std::string &nameOf(Expr symbol) { return symbols[symbol.position()]; }
  auto names() { return llvm::concat<std::string>(dims, symbols); }

  Extent extentOf(const Subject &subject, size_t variable = 0);
  /// The same, without the entries that never decide.
  Extent leanExtentOf(const Subject &subject, size_t variable = 0);
  /// In values that are in sight before the subject, and in loop variables. Nothing if some part is
  /// held by no such value.
  std::optional<Expr> exprOf(const Subject &subject, const polyhedral::LinearForm &form);

  /// `affine_map<...>(%i)[%n]`.
  std::string applied(ArrayRef<Expr> exprs) const;
  /// `affine_set<...>(%i)[%n]`.
  std::string condition(ArrayRef<Expr> nonNegative, ArrayRef<Expr> zero = {}) const;
  /// The operation that gives the expression's value.
  std::string computation(Expr expr) const;
  /// `%i = 0 to %n step 2`.
  std::string forBounds(const Extent &extent) const;
  /// `(%i, %j) = (0, 0) to (8, symbol(%n))`.
  std::string parallelBounds(ArrayRef<Extent> extents) const;

private:
  /// The map of only those inputs that are used, and its operands.
  std::pair<affine::Map, std::string> narrowed(ArrayRef<Expr> exprs) const;
  std::string forBound(ArrayRef<Expr> exprs, const dialects::Side &side) const;
  std::string group(ArrayRef<Expr> exprs, const dialects::Side &side) const;

  affine::Context &algebra;
  Names dims;
  Names symbols;
};

inline Expr operator+(Expr lhs, int64_t rhs) { return lhs + lhs.context().constant(rhs); }
inline Expr operator*(Expr lhs, int64_t rhs) { return lhs * lhs.context().constant(rhs); }
inline Expr divide(affine::ExprKind kind, Expr lhs, int64_t rhs) {
  return combine(kind, lhs, lhs.context().constant(rhs));
}

/// How many steps from `start` it takes to reach `end`.
inline Expr stepsBetween(Expr start, Expr end, int64_t step) {
  return divide(affine::ExprKind::CeilDiv, end - start, step);
}

} // namespace alsp::transforms
