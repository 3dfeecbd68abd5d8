#include "affine/Expr.h"

#include "affine/Context.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace alsp::affine {
namespace {

/// Rules that recurse into a sum are skipped on one that is taller than this.
constexpr uint32_t kMaxRewriteHeight = 64;

/// Returns the `c` of `x op c`.
std::optional<int64_t> constantOperand(Expr expr, ExprKind kind) {
  return expr.kind() == kind ? expr.rhs().constant() : std::nullopt;
}

/// Reads `x * c` as (x, c), and anything else as (itself, 1).
std::pair<Expr, int64_t> splitFactor(Expr expr) {
  if (std::optional<int64_t> factor = constantOperand(expr, ExprKind::Mul))
    return {expr.lhs(), *factor};
  return {expr, 1};
}

/// Constants go last, symbols after dimensions, and two of a kind by position.
bool shouldSwap(Expr lhs, Expr rhs) {
  if (rhs.constant())
    return false;
  if (lhs.constant() || (!lhs.usesDims() && rhs.usesDims()))
    return true;
  return !lhs.isBinary() && lhs.kind() == rhs.kind() && lhs.position() > rhs.position();
}

/// Gathers constants at the right: `(x op c) op y` is `(x op y) op c`.
Expr reassociate(ExprKind kind, Expr lhs, Expr rhs) {
  std::optional<int64_t> inner = constantOperand(lhs, kind);
  // Two constants in a row are what an overflow left apart.
  if (!inner || constantOperand(lhs.lhs(), kind))
    return {};
  std::optional<int64_t> outer = rhs.constant();
  if (!outer)
    return combine(kind, combine(kind, lhs.lhs(), rhs), lhs.rhs());
  std::optional<int64_t> both = evaluate(kind, *inner, *outer);
  return both ? combine(kind, lhs.lhs(), lhs.context().constant(*both)) : Expr();
}

/// `x - (x floordiv q) * q` is `x mod q`.
Expr asRemainder(Expr lhs, Expr rhs) {
  auto [product, factor] = splitFactor(rhs);
  auto isQuotient = [&](Expr expr) {
    return expr.kind() == ExprKind::FloorDiv && expr.lhs() == lhs;
  };
  if (factor == -1 && product.kind() == ExprKind::Mul && isQuotient(product.lhs()) &&
      product.lhs().rhs() == product.rhs())
    return combine(ExprKind::Mod, lhs, product.rhs());
  if (factor < 0 && factor != INT64_MIN && isQuotient(product) &&
      product.rhs().constant() == -factor)
    return combine(ExprKind::Mod, lhs, product.rhs());
  return {};
}

bool isShortSum(Expr expr) {
  return expr.kind() == ExprKind::Add && expr.get()->height <= kMaxRewriteHeight;
}

Expr simplifyAdd(Expr lhs, Expr rhs);

/// A multiple of a quotient joins the last term of a sum, if a rule applies to those two. So
/// `a + x - (x floordiv q) * q` is `a + x mod q`.
Expr joinLastTerm(Expr lhs, Expr rhs) {
  if (rhs.kind() != ExprKind::Mul || rhs.lhs().kind() != ExprKind::FloorDiv || !isShortSum(lhs) ||
      lhs.rhs().constant())
    return {};
  Expr joined = shouldSwap(lhs.rhs(), rhs) ? rhs + lhs.rhs() : simplifyAdd(lhs.rhs(), rhs);
  return joined ? lhs.lhs() + joined : Expr();
}

Expr simplifyAdd(Expr lhs, Expr rhs) {
  if (rhs.constant() == 0)
    return lhs;
  auto [left, leftFactor] = splitFactor(lhs);
  auto [right, rightFactor] = splitFactor(rhs);
  if (left == right && !left.constant())
    if (std::optional<int64_t> factor = llvm::checkedAdd(leftFactor, rightFactor))
      return left * lhs.context().constant(*factor);
  if (Expr gathered = reassociate(ExprKind::Add, lhs, rhs))
    return gathered;
  if (Expr remainder = asRemainder(lhs, rhs))
    return remainder;
  return joinLastTerm(lhs, rhs);
}

Expr simplifyMul(Expr lhs, Expr rhs) {
  if (rhs.constant() == 1)
    return lhs;
  if (rhs.constant() == 0)
    return rhs;
  return reassociate(ExprKind::Mul, lhs, rhs);
}

bool isMultiple(Expr expr, int64_t divisor) { return expr.knownDivisor() % divisor == 0; }

Expr simplifyQuotient(ExprKind kind, Expr lhs, Expr rhs, int64_t divisor) {
  if (divisor == 1)
    return lhs;
  if (auto [term, factor] = splitFactor(lhs); factor % divisor == 0)
    return term * lhs.context().constant(factor / divisor);
  if (kind == ExprKind::FloorDiv && isShortSum(lhs) &&
      (isMultiple(lhs.lhs(), divisor) || isMultiple(lhs.rhs(), divisor)))
    return combine(kind, lhs.lhs(), rhs) + combine(kind, lhs.rhs(), rhs);
  return {};
}

Expr simplifyMod(Expr lhs, Expr rhs, int64_t divisor) {
  if (isMultiple(lhs, divisor))
    return lhs.context().constant(0);
  if (isShortSum(lhs) && isMultiple(lhs.lhs(), divisor))
    return combine(ExprKind::Mod, lhs.rhs(), rhs);
  if (isShortSum(lhs) && isMultiple(lhs.rhs(), divisor))
    return combine(ExprKind::Mod, lhs.lhs(), rhs);
  std::optional<int64_t> inner = constantOperand(lhs, ExprKind::Mod);
  if (inner && *inner >= 1 && *inner % divisor == 0 && lhs.get()->height <= kMaxRewriteHeight)
    return combine(ExprKind::Mod, lhs.lhs(), rhs);
  return {};
}

Expr simplify(ExprKind kind, Expr lhs, Expr rhs) {
  std::optional<int64_t> left = lhs.constant();
  std::optional<int64_t> right = rhs.constant();
  if (left && right) {
    std::optional<int64_t> value = evaluate(kind, *left, *right);
    return value ? lhs.context().constant(*value) : Expr();
  }
  if (kind == ExprKind::Add)
    return simplifyAdd(lhs, rhs);
  if (kind == ExprKind::Mul)
    return simplifyMul(lhs, rhs);
  if (!right || *right < 1)
    return {};
  return kind == ExprKind::Mod ? simplifyMod(lhs, rhs, *right)
                               : simplifyQuotient(kind, lhs, rhs, *right);
}

} // namespace

std::optional<int64_t> evaluate(ExprKind kind, int64_t lhs, int64_t rhs) {
  if (kind == ExprKind::Add)
    return llvm::checkedAdd(lhs, rhs);
  if (kind == ExprKind::Mul)
    return llvm::checkedMul(lhs, rhs);
  if (rhs < 1)
    return std::nullopt;
  if (kind == ExprKind::Mod)
    return llvm::mod(lhs, rhs);
  return kind == ExprKind::FloorDiv ? llvm::divideFloorSigned(lhs, rhs)
                                    : llvm::divideCeilSigned(lhs, rhs);
}

Expr combine(ExprKind kind, Expr lhs, Expr rhs) {
  if ((kind == ExprKind::Add || kind == ExprKind::Mul) && shouldSwap(lhs, rhs))
    std::swap(lhs, rhs);
  if (Expr simpler = simplify(kind, lhs, rhs))
    return simpler;
  return lhs.context().binary(kind, lhs, rhs);
}

Expr operator-(Expr operand) { return operand * operand.context().constant(-1); }

Expr substitute(Expr expr, llvm::ArrayRef<Expr> dims, llvm::ArrayRef<Expr> symbols) {
  return fold<Expr>(
      expr,
      [&](Expr leaf) {
        if (leaf.constant())
          return leaf;
        return (leaf.kind() == ExprKind::Dim ? dims : symbols)[leaf.position()];
      },
      [](Expr node, Expr lhs, Expr rhs) { return combine(node.kind(), lhs, rhs); });
}

std::optional<int64_t> constantDifference(Expr a, Expr b) {
  // The coefficient of each term that is not linear itself; the constant is under null.
  llvm::DenseMap<const ExprNode *, int64_t> coefficients;
  llvm::SmallVector<std::pair<Expr, int64_t>> work{{a, 1}, {b, -1}};
  while (!work.empty()) {
    auto [expr, scale] = work.pop_back_val();
    if (expr.kind() == ExprKind::Add) {
      work.append({{expr.lhs(), scale}, {expr.rhs(), scale}});
      continue;
    }
    auto [term, factor] = splitFactor(expr);
    std::optional<int64_t> scaled = llvm::checkedMul(scale, expr.constant().value_or(factor));
    if (!scaled)
      return std::nullopt;
    if (term != expr) {
      work.emplace_back(term, *scaled);
      continue;
    }
    int64_t &coefficient = coefficients[expr.constant() ? nullptr : expr.get()];
    if (llvm::AddOverflow(coefficient, *scaled, coefficient))
      return std::nullopt;
  }
  if (llvm::any_of(coefficients, [](auto entry) { return entry.first && entry.second != 0; }))
    return std::nullopt;
  return coefficients.lookup(nullptr);
}

} // namespace alsp::affine
