#pragma once

// Turns an expression into a weighted sum of terms, in which like terms meet and cancel, and back.
// `Simplify.h` is built on this.

#include "affine/Expr.h"

#include "llvm/ADT/DenseMap.h"

#include <map>

namespace alsp::affine {

/// One term of a sum, without its weight. Terms compare in the order in which a sum is printed.
struct Term {
  /// A local is a quotient, or a product or remainder with no constant operand.
  enum class Kind : uint8_t { Dim, Symbol, Local };
  Kind kind = Kind::Dim;
  /// Locals are numbered as they are met.
  unsigned position = 0;

  auto operator<=>(const Term &) const = default;
};

struct Sum {
  /// No weight is zero.
  std::map<Term, int64_t> weights;
  int64_t constant = 0;

  /// Returns the greatest common divisor of the weights, or 0 if there are none.
  uint64_t commonDivisor() const;
};

/// Flattens one expression, and turns sums over its terms back into expressions.
class Flattener {
public:
  /// A larger expression, counted as by `sizeOf`, is not flattened.
  static constexpr size_t kMaxSize = 2'000'000;
  /// How deeply locals may nest.
  static constexpr unsigned kMaxDepth = 256;

  explicit Flattener(Expr root);

  /// There is no sum if a number overflows, a divisor is a constant below 1, or a limit is passed.
  const std::optional<Sum> &sum() const { return flat; }
  Expr rebuild(const Sum &sum) const;

private:
  Sum flatten(Expr root);
  Sum flattenOperator(Expr expr);
  Sum product(const Sum &lhs, const Sum &rhs);
  Sum quotient(ExprKind kind, Sum dividend, int64_t divisor);
  Sum divideBySymbols(ExprKind kind, const Sum &dividend, const Sum &divisor);
  Sum local(Expr expr);
  Expr exprOf(Term term) const;
  Expr operand(const Sum &sum);
  void add(Sum &sum, const Sum &addend, int64_t scale);
  void accumulate(int64_t &total, int64_t value, int64_t scale);
  void spend(size_t steps);

  Context &context;
  llvm::SmallVector<Expr> locals;
  llvm::SmallDenseMap<const ExprNode *, unsigned> localPositions;
  /// How many more steps flattening may take.
  size_t budget = 0;
  unsigned depth = 0;
  /// Once set it stays set, so the arithmetic needs no checks. After a failure sums mean nothing.
  bool hasFailed = false;
  std::optional<Sum> flat;
};

} // namespace alsp::affine
