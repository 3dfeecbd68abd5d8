#include "affine/Compose.h"
#include "affine/Context.h"
#include "affine/Describe.h"
#include "affine/Fold.h"
#include "affine/MakeMap.h"
#include "affine/MapInputs.h"
#include "affine/MapResults.h"
#include "affine/Print.h"
#include "affine/Simplify.h"

#include <doctest/doctest.h>

using namespace alsp::affine;

namespace {

using Lines = std::vector<std::string>;
using Numbers = llvm::SmallVector<int64_t>;

Expr operator+(Expr lhs, int64_t rhs) { return lhs + lhs.context().constant(rhs); }
Expr operator-(Expr lhs, int64_t rhs) { return lhs + -rhs; }
Expr operator*(Expr lhs, int64_t rhs) { return lhs * lhs.context().constant(rhs); }
Expr floorDiv(Expr lhs, Expr rhs) { return combine(ExprKind::FloorDiv, lhs, rhs); }
Expr ceilDiv(Expr lhs, Expr rhs) { return combine(ExprKind::CeilDiv, lhs, rhs); }
Expr mod(Expr lhs, Expr rhs) { return combine(ExprKind::Mod, lhs, rhs); }
std::string simplified(Expr expr) { return toString(simplify(expr)); }

struct Algebra {
  Expr n(int64_t value) { return context.constant(value); }
  Map map(unsigned dimCount, llvm::ArrayRef<Expr> results, unsigned symbolCount = 0) {
    return context.map(dimCount, symbolCount, results);
  }

  Context context;
  Expr d0 = context.dim(0), d1 = context.dim(1), d2 = context.dim(2), d3 = context.dim(3);
  Expr s0 = context.symbol(0), s1 = context.symbol(1);
  Expr zero = n(0);
};

} // namespace

TEST_CASE_FIXTURE(Algebra, "a constant map has no inputs") {
  CHECK(constantMap(context, {3, -4}) == map(0, {n(3), n(-4)}));
}

TEST_CASE_FIXTURE(Algebra, "a map's kind") {
  auto kind = [](Map subject) { return describe(subject).front(); };
  CHECK(kind(map(0, {})) == "kind: empty");
  CHECK(kind(map(1, {})) == "kind: no results");
  CHECK(kind(map(1, {n(4)})) == "kind: constant");
  CHECK(kind(map(2, {d0, d1})) == "kind: identity");
  CHECK(kind(map(0, {s0, s1}, 2)) == "kind: symbol identity");
  CHECK(kind(map(0, {s1, s0}, 2)) == "kind: affine");
  CHECK(kind(map(2, {d1, d0})) == "kind: permutation");
  CHECK(kind(map(3, {d1, d2})) == "kind: minor identity, projected permutation");
  CHECK(kind(map(3, {d2, d1})) == "kind: permuted minor identity, projected permutation");
  CHECK(kind(map(3, {d2, d0})) == "kind: projected permutation");
  CHECK(kind(map(2, {d1, d1})) == "kind: affine");
  CHECK(kind(map(1, {mod(d0, n(2)) * 3})) == "kind: affine");
  CHECK(kind(map(1, {d0 * s0}, 1)) == "kind: semi-affine");
  CHECK(kind(map(1, {mod(d0, s0)}, 1)) == "kind: semi-affine");

  CHECK(isProjectedPermutation(map(3, {d2, d0})));
  CHECK(!isProjectedPermutation(map(3, {d2, zero})));
  CHECK(!isProjectedPermutationWithZeros(map(1, {d0, zero})));
  CHECK(permutationToMinorIdentity(map(4, {zero, d1, d3})) == Positions{1, 0, 2});
  CHECK(permutationToMinorIdentity(map(2, {d1, zero, zero, d0})) == Positions{3, 0, 1, 2});
  CHECK(!permutationToMinorIdentity(map(3, {d0, zero})));
}

TEST_CASE_FIXTURE(Algebra, "a description has only the lines that apply") {
  CHECK(describe(map(2, {d1, d0})) == Lines{"kind: permutation", "inverse: (d0, d1) -> (d1, d0)"});
  CHECK(describe(map(3, {zero, d2})) ==
        Lines{"kind: minor identity with broadcasts, projected permutation with broadcasts",
              "inverse with broadcasts: (d0, d1) -> (0, 0, d1)", "unused inputs: d0, d1",
              "broadcast dimensions: 0"});
  CHECK(describe(map(2, {d0 * 4 + d1 * 8 + d0 * 8}, 1)) ==
        Lines{"kind: affine", "simplified: (d0, d1)[s0] -> (d0 * 12 + d1 * 8)", "unused inputs: s0",
              "results are multiples of: 4"});
  CHECK(describe(map(2, {mod(d0, n(4)) + d1})) == Lines{"kind: affine"});
}

TEST_CASE_FIXTURE(Algebra, "a composition has the outer map's symbols first") {
  CHECK(toString(compose(map(2, {d0 + 1 + s1, d1 - 1 - s0}, 2), map(1, {d0 + s0, d0 - s0}, 1))) ==
        "(d0)[s0, s1, s2] -> (d0 + s1 + s2 + 1, d0 - s0 - s2 - 1)");
  CHECK(compose(map(0, {}, 1), map(2, {})) == map(2, {}, 1));
}

TEST_CASE_FIXTURE(Algebra, "an inverse takes each dimension's first occurrence") {
  CHECK(inversePermutation(map(3, {d1, d1, d0, d2, d1, d2, d1, d0})) == map(8, {d2, d0, d3}));
  CHECK(inversePermutation(map(2, {d0 + d1, d1, d0})) == map(3, {d2, d1}));
  CHECK(!inversePermutation(map(2, {d0, d1 + 1})));
  CHECK(!inversePermutation(map(1, {d0}, 1)));
  CHECK(!inverseWithBroadcasts(map(2, {d0, d0})));
  CHECK(whyNoInverse(map(2, {d0, d1 + 1})) ==
        "each dimension must be a result on its own, and d1 is not");
}

TEST_CASE_FIXTURE(Algebra, "results are chosen and dropped") {
  Map whole = map(3, {d2, zero, d0, d2}, 1);
  CHECK(subMap(whole, {2, 0}) == map(3, {d0, d2}, 1));
  CHECK(sliceMap(whole, 1, 2) == map(3, {zero, d0}, 1));
  CHECK(sliceMap(whole, 9, 2) == map(3, {}, 1));
  CHECK(dropResults(whole, {3, 0}) == map(3, {zero, d0}, 1));
  CHECK(dropRepeatedResults(whole) == map(3, {d2, zero, d0}, 1));
}

TEST_CASE_FIXTURE(Algebra, "inputs are replaced and dropped") {
  Expr half = floorDiv(d0, n(2));
  CHECK(replace(map(1, {half + d0}), {{d0, d1}, {half, s0}}, 2, 1) == map(2, {d1 + s0}, 1));
  CHECK(dropUnusedDims({map(4, {d3}), map(2, {d1})}) ==
        llvm::SmallVector<Map>{map(2, {d1}), map(1, {d0})});
  CHECK(dropUnusedSymbols({map(1, {s1}, 2), map(1, {d0}, 2)}) ==
        llvm::SmallVector<Map>{map(1, {s0}, 1), map(1, {d0}, 1)});
  Narrowed used = dropUnusedInputs(map(3, {d2 + s1}, 2));
  CHECK(used.map == map(1, {d0 + s0}, 1));
  CHECK(used.kept == Positions{2, 4});
}

TEST_CASE_FIXTURE(Algebra, "folding an operand never writes a divisor below 1") {
  Narrowed folded = foldOperands(map(2, {mod(d1, s0) + d0 + s1}, 2), {3, {}, 0, 4});
  CHECK(toString(folded.map) == "(d0)[s0] -> (d0 mod s0 + 7)");
  CHECK(folded.kept == Positions{1, 2});
}

TEST_CASE_FIXTURE(Algebra, "folding rounds as documented, and reports poison and overflow") {
  Map divisions = map(1, {floorDiv(d0, s0), ceilDiv(d0, s0), mod(d0, s0)}, 1);
  CHECK(foldWholly(divisions, {-7, 2}) == Numbers{-4, -3, 1});
  CHECK(foldPartly(divisions, {7, -2}) == map(1, {n(-4), n(-3), mod(d0, s0)}, 1));
  auto statuses = [&](std::optional<int64_t> dividend, std::optional<int64_t> divisor) {
    std::string letters;
    for (const Folded &folded : foldResults(divisions, {dividend, divisor}))
      letters += "KUOP"[static_cast<size_t>(folded.status)];
    return letters;
  };
  CHECK(statuses(1, 0) == "PPP");
  CHECK(statuses({}, 0) == "PPP");
  CHECK(statuses({}, -1) == "UUP");
  CHECK(statuses(INT64_MIN, -1) == "OOP");
  CHECK(statuses(1, {}) == "UUU");
}

TEST_CASE_FIXTURE(Algebra, "pure affine expressions simplify to MLIR's form") {
  CHECK(simplified(d1 + s0 + floorDiv(d0, n(2)) + d0 + 3) == "d0 + d1 + s0 + d0 floordiv 2 + 3");
  CHECK(simplified(ceilDiv(d0 * 4 + 6, n(8))) == "(d0 * 2 + 3) ceildiv 4");
  CHECK(simplified(mod(d0 * 9 + d1, n(8))) == "(d0 * 9 + d1) mod 8");
  CHECK(simplified(mod(d1, n(4)) + d0) == "d0 + d1 mod 4");
  CHECK(simplified(mod(d0, n(4)) + s0) == "d0 + (d0 floordiv 4) * -4 + s0");
  CHECK(simplified(mod(d0, n(4)) + d1) == "d0 + d1 - (d0 floordiv 4) * 4");
  CHECK(simplified(floorDiv(d0, n(4)) * 4 + d1 + mod(d0, n(4))) == "d0 + d1");
}

TEST_CASE_FIXTURE(Algebra, "a symbol divides only what it is a factor of") {
  CHECK(simplified(floorDiv(d0 * s0 * 2 + d1 * s0 + s0, s0)) == "d0 * 2 + d1 + 1");
  CHECK(simplified(mod(d0 * s0 + d1 * s0, s0)) == "0");
  CHECK(simplified(ceilDiv(s0 + s1, s0 + s1)) == "1");
  CHECK(simplified(d0 * s0 + d0 * s1 - d0 * s0) == "d0 * s1");
}

TEST_CASE_FIXTURE(Algebra, "simplifying is right where MLIR 22 is wrong") {
  auto valueOf = [&](Expr expr, int64_t dim, int64_t symbol) {
    return foldWholly(simplify(map(1, {expr}, 1)), {dim, symbol});
  };
  CHECK(valueOf(d0 + (floorDiv(d0, s0) * s0 - 1), 23, 5) == Numbers{42});
  CHECK(valueOf(mod(floorDiv(d0 - (d0 + 3), n(5)), n(5)), 17, 1) == Numbers{4});
  CHECK(valueOf(ceilDiv(ceilDiv(s0 * 3, n(8)) * 7, s0), 0, 10) == Numbers{3});
}

TEST_CASE_FIXTURE(Algebra, "what overflows or divides by zero is not simplified") {
  for (Expr expr : {d1 + d0 * INT64_MAX + d0, d1 + floorDiv(d0, s0 + s1 - s0 - s1) + d0})
    CHECK(simplify(expr) == expr);
}

TEST_CASE_FIXTURE(Algebra, "a sum of 100,000 terms simplifies") {
  Expr sum = zero;
  Expr distinct = zero;
  for (int term = 0; term < 50'000; ++term) {
    sum = sum + d1 + d0 * 2;
    distinct = distinct + floorDiv(d0, n(term + 2));
  }
  CHECK(simplified(sum) == "d0 * 100000 + d1 * 50000");
  CHECK(simplify(d1 + distinct - d1) == distinct);
}

TEST_CASE_FIXTURE(Algebra, "what is too deep or would grow too large is not simplified") {
  Expr deep = d1 + d0 + d1;
  Expr doubling = deep;
  Expr shared = deep;
  for (int link = 0; link < 20'000; ++link)
    deep = floorDiv(deep + d1, n(3));
  for (int link = 0; link < 100; ++link) {
    doubling = mod(doubling * 3 + d1, n(1000 - link));
    shared = floorDiv(shared, n(2)) + floorDiv(shared, n(3));
  }
  for (Expr expr : {deep, doubling, shared})
    CHECK(simplify(expr) == expr);
}

TEST_CASE_FIXTURE(Algebra, "a set loses the constraints that say nothing") {
  auto simplifiedSet = [&](llvm::ArrayRef<Expr> exprs, llvm::ArrayRef<bool> isEquality) {
    return toString(simplify(IntegerSet{map(2, exprs), llvm::SmallVector<bool>(isEquality)}));
  };
  CHECK(simplifiedSet({d0 * 2 - 3, n(3), d0 - 1, d1 - d0}, {false, false, false, true}) ==
        "(d0, d1) : (-d0 + d1 == 0, d0 - 2 >= 0)");
  CHECK(simplifiedSet({d0 - 1, -d0 + 9, d0 - 4}, {false, false, true}) ==
        "(d0, d1) : (d0 - 4 == 0)");
  CHECK(simplifiedSet({d0 + d1 - d0 - d1}, {false}) == "(d0, d1) : (0 == 0)");
  CHECK(simplifiedSet({d0 * 2 - 1}, {true}) == "(d0, d1) : (1 == 0)");
  CHECK(simplifiedSet({d0 - 5, -d0 + 3}, {false, false}) == "(d0, d1) : (1 == 0)");
}
