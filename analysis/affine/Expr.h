#pragma once

// Affine expressions such as `d0 * 4 + s0 floordiv 2`, and the operators that build them. An `Expr`
// is a pointer to a node of a `Context`, and is passed by value.

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>

namespace alsp::affine {

class Context;

enum class ExprKind : uint8_t { Add, Mul, Mod, FloorDiv, CeilDiv, Constant, Dim, Symbol };

/// The storage behind an `Expr`.
struct ExprNode {
  ExprKind kind = ExprKind::Constant;
  bool usesDims = false;
  /// The length of the longest path down to a leaf.
  uint32_t height = 0;
  uint32_t hash = 0;
  /// A constant's value, or the position of a dimension or symbol.
  int64_t value = 0;
  /// See `Expr::knownDivisor`.
  uint64_t divisor = 1;
  const ExprNode *lhs = nullptr;
  const ExprNode *rhs = nullptr;
  Context *context = nullptr;
};

/// An immutable expression over dimensions and symbols. Equal expressions of one context are the
/// same node. Building one makes the local simplifications that MLIR's parser makes, except for any
/// that would overflow.
class Expr {
public:
  Expr() = default;
  explicit Expr(const ExprNode *node) : node(node) {}
  explicit operator bool() const { return node != nullptr; }
  bool operator==(const Expr &) const = default;

  ExprKind kind() const { return node->kind; }
  bool isBinary() const { return node->lhs != nullptr; }
  Expr lhs() const { return Expr(node->lhs); }
  Expr rhs() const { return Expr(node->rhs); }
  unsigned position() const { return node->value; }
  std::optional<int64_t> constant() const {
    return kind() == ExprKind::Constant ? std::optional(node->value) : std::nullopt;
  }
  bool usesDims() const { return node->usesDims; }
  /// Returns the largest number that is known to divide every value of the expression, or 0 if the
  /// expression is zero.
  uint64_t knownDivisor() const { return node->divisor; }
  Context &context() const { return *node->context; }
  const ExprNode *get() const { return node; }

private:
  const ExprNode *node = nullptr;
};

/// Applies a binary operator, and simplifies the result locally.
Expr combine(ExprKind kind, Expr lhs, Expr rhs);
inline Expr operator+(Expr lhs, Expr rhs) { return combine(ExprKind::Add, lhs, rhs); }
inline Expr operator*(Expr lhs, Expr rhs) { return combine(ExprKind::Mul, lhs, rhs); }
Expr operator-(Expr operand);
inline Expr operator-(Expr lhs, Expr rhs) { return lhs + -rhs; }

/// Applies a binary operator to numbers. Returns nothing on overflow, or for a divisor below 1.
std::optional<int64_t> evaluate(ExprKind kind, int64_t lhs, int64_t rhs);

/// Computes a value from the leaves up, left to right. It does not recurse, as a sum of many terms
/// is a very deep tree.
template <typename T>
T fold(Expr root, llvm::function_ref<T(Expr)> leaf, llvm::function_ref<T(Expr, T, T)> binary) {
  llvm::SmallVector<std::pair<Expr, bool>> work{{root, false}};
  llvm::SmallVector<T, 8> values;
  while (!work.empty()) {
    auto [expr, hasOperands] = work.pop_back_val();
    if (!expr.isBinary()) {
      values.push_back(leaf(expr));
    } else if (hasOperands) {
      T rhs = values.pop_back_val();
      values.back() = binary(expr, values.back(), rhs);
    } else {
      work.append({{expr, true}, {expr.rhs(), false}, {expr.lhs(), false}});
    }
  }
  return values.back();
}

/// Puts the given expressions in place of dimensions and symbols, by position.
Expr substitute(Expr expr, llvm::ArrayRef<Expr> dims, llvm::ArrayRef<Expr> symbols);

/// Returns `a - b` if all terms but the constants cancel.
std::optional<int64_t> constantDifference(Expr a, Expr b);

} // namespace alsp::affine
