#include "affine/Simplify.h"

#include "affine/Context.h"
#include "affine/Flatten.h"
#include "affine/MakeMap.h"
#include "affine/Walk.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace alsp::affine {
namespace {

/// States that `terms + constant` is zero, or that it is at least zero.
struct Constraint {
  Expr terms;
  /// This is `-terms` in the form that another constraint would have it, or null if that is not
  /// known.
  Expr opposite;
  int64_t constant = 0;
  bool isEquality = false;
  bool isImplied = false;
};

/// Divides by the common factor of the terms. With no terms left, the constraint is a plain fact.
Constraint normalize(Expr expr, bool isEquality) {
  Flattener flattener(expr);
  if (!flattener.sum())
    return {.terms = expr, .isEquality = isEquality};
  Sum sum = *flattener.sum();
  uint64_t common = sum.commonDivisor();
  int64_t divisor = common == 0 || common > INT64_MAX ? 1 : static_cast<int64_t>(common);
  if (isEquality && sum.constant % divisor != 0)
    return {.terms = expr.context().constant(0), .constant = 1, .isEquality = true};

  int64_t constant = llvm::divideFloorSigned(std::exchange(sum.constant, 0), divisor);
  for (auto &[term, weight] : sum.weights)
    weight /= divisor;
  Constraint result{flattener.rebuild(sum), {}, constant, isEquality};
  for (auto &[term, weight] : sum.weights) {
    if (weight == INT64_MIN)
      return result;
    weight = -weight;
  }
  result.opposite = flattener.rebuild(sum);
  return result;
}

/// Marks the constraints that others imply. Returns false if they contradict each other.
bool reconcile(llvm::MutableArrayRef<Constraint> constraints) {
  // For each sum of terms, this holds the least `c` for which `terms + c >= 0` is known.
  llvm::SmallDenseMap<const ExprNode *, std::pair<int64_t, Constraint *>> tightest;
  auto tightens = [&](Expr terms, int64_t constant, Constraint &source) {
    auto [entry, isNew] = tightest.try_emplace(terms.get(), constant, &source);
    auto &[bound, owner] = entry->second;
    if (isNew || constant >= bound)
      return isNew;
    owner->isImplied = !owner->isEquality;
    entry->second = {constant, &source};
    return true;
  };
  for (Constraint &constraint : constraints) {
    if (constraint.terms.constant() == 0) {
      if (constraint.isEquality ? constraint.constant != 0 : constraint.constant < 0)
        return false;
      constraint.isImplied = true;
      continue;
    }
    constraint.isImplied = !tightens(constraint.terms, constraint.constant, constraint);
    // An equality is a bound from each side.
    if (constraint.isEquality && (!constraint.opposite || constraint.constant == INT64_MIN ||
                                  tightens(constraint.opposite, -constraint.constant, constraint)))
      constraint.isImplied = false;
  }
  return llvm::none_of(constraints, [&](const Constraint &constraint) {
    auto other = tightest.find(constraint.opposite.get());
    return other != tightest.end() &&
           llvm::checkedAdd(constraint.constant, other->second.first).value_or(0) < 0;
  });
}

} // namespace

Expr simplify(Expr expr) {
  if (!expr.isBinary())
    return expr;
  Flattener flattener(expr);
  return flattener.sum() ? flattener.rebuild(*flattener.sum()) : expr;
}

Map simplify(Map map) {
  return transformResults(map, [](Expr result) { return simplify(result); });
}

IntegerSet simplify(const IntegerSet &set) {
  Context &context = set.constraints.context();
  auto plainFact = [&](int64_t value) {
    return IntegerSet{withResults(set.constraints, context.constant(value)), {true}};
  };
  llvm::SmallVector<Constraint> constraints;
  for (bool wantsEquality : {true, false})
    for (auto [expr, isEquality] : llvm::zip_equal(set.constraints.results(), set.isEquality))
      if (isEquality == wantsEquality)
        constraints.push_back(normalize(expr, isEquality));
  if (!reconcile(constraints))
    return plainFact(1);

  llvm::SmallVector<Expr> exprs;
  llvm::SmallVector<bool> isEquality;
  for (const Constraint &constraint : constraints) {
    if (constraint.isImplied)
      continue;
    exprs.push_back(constraint.terms + context.constant(constraint.constant));
    isEquality.push_back(constraint.isEquality);
  }
  return exprs.empty() ? plainFact(0) : IntegerSet{withResults(set.constraints, exprs), isEquality};
}

Expr shorten(Expr expr) {
  Expr simple = simplify(expr);
  if (simple == expr)
    return expr;
  size_t size = sizeOf(expr, Flattener::kMaxSize);
  return sizeOf(simple, size) <= size ? simple : expr;
}

Map shorten(Map map) {
  return transformResults(map, [](Expr result) { return shorten(result); });
}

} // namespace alsp::affine
