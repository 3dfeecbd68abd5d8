#include "ide/actions/Tidy.h"

#include "affine/MakeMap.h"
#include "affine/Simplify.h"
#include "affine/Walk.h"
#include "ide/query/Tokens.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/MathExtras.h"

namespace alsp::ide {
namespace {

/// The multiplications in some expressions, apart from those that only negate.
struct Products {
  explicit Products(ArrayRef<affine::Expr> exprs) {
    forEachPart(exprs, [&](affine::Expr part) {
      if (part.kind() == affine::ExprKind::Mul && part.rhs().constant() != -1)
        ++count;
      if (!llvm::isInt<32>(part.constant().value_or(0)))
        hugeConstants.insert(part.get());
    });
  }

  size_t count = 0;
  llvm::SmallDenseSet<const affine::ExprNode *> hugeConstants;
};

/// A product was multiplied out if there are more of them, or if a huge constant came of it, as of
/// `(d0 - 2305843009213693952) * 2`.
bool mayOverflowSooner(ArrayRef<affine::Expr> before, ArrayRef<affine::Expr> after) {
  Products old(before);
  Products now(after);
  return now.count > old.count ||
         (now.count > 0 && llvm::any_of(now.hugeConstants, [&](const affine::ExprNode *constant) {
            return !old.hugeConstants.contains(constant);
          }));
}

size_t countOperators(StringRef spelling) {
  text::Text text(spelling);
  return llvm::count_if(tokensIn(text, {0, text.size()}), [](const Token &token) {
    return token.is("+") || token.is("-") || token.is("*") ||
           llvm::is_contained(kAffineOperators, token.text);
  });
}

} // namespace

affine::Map tidy(affine::Map map) {
  return transformResults(map, [](affine::Expr result) {
    affine::Expr shorter = shorten(result);
    return mayOverflowSooner(result, shorter) ? result : shorter;
  });
}

affine::IntegerSet tidy(const affine::IntegerSet &set) {
  affine::IntegerSet simpler = simplify(set);
  return mayOverflowSooner(set.constraints.results(), simpler.constraints.results()) ? set
                                                                                     : simpler;
}

bool savesOperators(StringRef before, StringRef after) {
  return countOperators(after) < countOperators(before);
}

} // namespace alsp::ide
