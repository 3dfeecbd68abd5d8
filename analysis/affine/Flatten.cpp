#include "affine/Flatten.h"

#include "affine/Context.h"
#include "affine/Walk.h"

#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

namespace alsp::affine {
namespace {

// Flattening `x mod c` writes `x` twice, so a chain of them doubles at each link. The budget keeps
// both the time and the result linear in the size of the input.
constexpr size_t kStepsPerNode = 16;
constexpr size_t kFreeSteps = 4096;

uint64_t magnitudeOf(int64_t value) {
  auto bits = static_cast<uint64_t>(value);
  return value < 0 ? -bits : bits;
}

Sum single(Term::Kind kind, unsigned position) { return {{{Term{kind, position}, 1}}}; }

/// Returns `expr / factor` if `factor` is all of `expr` or one of its factors, and otherwise null.
Expr withoutFactor(Expr expr, Expr factor) {
  if (expr == factor)
    return expr.context().constant(1);
  if (expr.kind() != ExprKind::Mul)
    return {};
  if (expr.rhs() == factor)
    return expr.lhs();
  return expr.lhs() == factor ? expr.rhs() : Expr();
}

} // namespace

uint64_t Sum::commonDivisor() const {
  uint64_t divisor = 0;
  for (auto [term, weight] : weights)
    divisor = std::gcd(divisor, magnitudeOf(weight));
  return divisor;
}

Flattener::Flattener(Expr root) : context(root.context()) {
  size_t size = sizeOf(root, kMaxSize);
  if (size > kMaxSize)
    return;
  budget = kFreeSteps + kStepsPerNode * size;
  Sum sum = flatten(root);
  if (!hasFailed)
    flat = std::move(sum);
}

Expr Flattener::rebuild(const Sum &sum) const {
  Expr result = context.constant(0);
  for (auto [term, weight] : sum.weights)
    result = result + exprOf(term) * context.constant(weight);
  return result + context.constant(sum.constant);
}

/// Sums and constant factors, which make the deep trees, are taken from a list. Only locals
/// recurse.
Sum Flattener::flatten(Expr root) {
  llvm::SaveAndRestore level(depth, depth + 1);
  hasFailed |= depth > kMaxDepth;
  Sum sum;
  llvm::SmallVector<std::pair<Expr, int64_t>> work{{root, 1}};
  while (!work.empty() && !hasFailed) {
    auto [expr, scale] = work.pop_back_val();
    if (std::optional<int64_t> value = expr.constant()) {
      accumulate(sum.constant, *value, scale);
    } else if (!expr.isBinary()) {
      bool isDim = expr.kind() == ExprKind::Dim;
      add(sum, single(isDim ? Term::Kind::Dim : Term::Kind::Symbol, expr.position()), scale);
    } else if (expr.kind() == ExprKind::Add) {
      work.append({{expr.rhs(), scale}, {expr.lhs(), scale}});
    } else if (expr.kind() == ExprKind::Mul && expr.rhs().constant()) {
      work.emplace_back(expr.lhs(), 0);
      accumulate(work.back().second, *expr.rhs().constant(), scale);
    } else {
      add(sum, flattenOperator(expr), scale);
    }
  }
  return sum;
}

Sum Flattener::flattenOperator(Expr expr) {
  Sum lhs = flatten(expr.lhs());
  Sum rhs = flatten(expr.rhs());
  hasFailed |= isDivision(expr) && rhs.weights.empty() && rhs.constant < 1;
  if (hasFailed)
    return {};
  if (expr.kind() == ExprKind::Mul)
    return product(lhs, rhs);
  if (!rhs.weights.empty())
    return divideBySymbols(expr.kind(), lhs, rhs);
  if (expr.kind() != ExprKind::Mod)
    return quotient(expr.kind(), std::move(lhs), rhs.constant);
  // `x mod c` is `x - (x floordiv c) * c`.
  add(lhs, quotient(ExprKind::FloorDiv, lhs, rhs.constant), -rhs.constant);
  return lhs;
}

Sum Flattener::product(const Sum &lhs, const Sum &rhs) {
  Sum result;
  if (rhs.weights.empty()) {
    add(result, lhs, rhs.constant);
  } else if (lhs.weights.empty()) {
    add(result, rhs, lhs.constant);
  } else {
    // Constant factors become the weight, so `(x * 2) * n` and `x * n` are like terms.
    int64_t weight = 1;
    auto bare = [&](const Sum &factor) {
      if (factor.weights.size() != 1 || factor.constant != 0)
        return operand(factor);
      auto [term, own] = *factor.weights.begin();
      int64_t earlier = std::exchange(weight, 0);
      accumulate(weight, own, earlier);
      return operand(single(term.kind, term.position));
    };
    Expr left = bare(lhs);
    Expr right = bare(rhs);
    add(result, local(left * right), weight);
  }
  return result;
}

Sum Flattener::quotient(ExprKind kind, Sum dividend, int64_t divisor) {
  auto common = static_cast<int64_t>(std::gcd(
      std::gcd(dividend.commonDivisor(), magnitudeOf(dividend.constant)), magnitudeOf(divisor)));
  for (auto &[term, weight] : dividend.weights)
    weight /= common;
  dividend.constant /= common;
  if (common == divisor)
    return dividend;
  return local(combine(kind, operand(dividend), context.constant(divisor / common)));
}

/// The division is exact if the divisor is a factor of every term. Nothing else is known of it.
Sum Flattener::divideBySymbols(ExprKind kind, const Sum &dividend, const Sum &divisor) {
  Expr lhs = operand(dividend);
  Expr rhs = operand(divisor);
  if (lhs == rhs)
    return {.constant = kind == ExprKind::Mod ? 0 : 1};
  bool isExact = dividend.constant == 0 && llvm::all_of(dividend.weights, [&](auto entry) {
                   return static_cast<bool>(withoutFactor(exprOf(entry.first), rhs));
                 });
  if (!isExact)
    return local(combine(kind, lhs, rhs));
  Sum result;
  if (kind != ExprKind::Mod)
    for (auto [term, weight] : dividend.weights)
      add(result, flatten(withoutFactor(exprOf(term), rhs)), weight);
  return result;
}

Sum Flattener::local(Expr expr) {
  if (std::optional<int64_t> value = expr.constant())
    return {.constant = *value};
  auto [entry, isNew] = localPositions.try_emplace(expr.get(), locals.size());
  if (isNew)
    locals.push_back(expr);
  return single(Term::Kind::Local, entry->second);
}

Expr Flattener::exprOf(Term term) const {
  if (term.kind == Term::Kind::Local)
    return locals[term.position];
  return term.kind == Term::Kind::Dim ? context.dim(term.position) : context.symbol(term.position);
}

/// Rebuilds a sum that goes into a local, and pays for its size.
Expr Flattener::operand(const Sum &sum) {
  Expr expr = rebuild(sum);
  spend(sizeOf(expr, budget));
  return expr;
}

void Flattener::add(Sum &sum, const Sum &addend, int64_t scale) {
  spend(addend.weights.size());
  accumulate(sum.constant, addend.constant, scale);
  for (auto [term, weight] : addend.weights) {
    auto entry = sum.weights.try_emplace(term, 0).first;
    accumulate(entry->second, weight, scale);
    if (entry->second == 0)
      sum.weights.erase(entry);
  }
}

void Flattener::accumulate(int64_t &total, int64_t value, int64_t scale) {
  std::optional<int64_t> result = llvm::checkedMulAdd(value, scale, total);
  hasFailed |= !result;
  total = result.value_or(0);
}

void Flattener::spend(size_t steps) {
  hasFailed |= steps > budget;
  budget -= std::min(steps, budget);
}

} // namespace alsp::affine
