// Each rewrite of random maps is held against an evaluator that shares nothing with the library.

#include "affine/Compose.h"
#include "affine/Context.h"
#include "affine/Fold.h"
#include "affine/MakeMap.h"
#include "affine/MapInputs.h"
#include "affine/MapResults.h"
#include "affine/Print.h"
#include "affine/Simplify.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>

using namespace alsp::affine;

namespace {

__extension__ using Wide = __int128;
/// Dimensions, then symbols; or results.
using Point = std::vector<Wide>;
using Operands = llvm::SmallVector<std::optional<int64_t>>;

/// Nothing for a divisor below 1, or if a step needs more than `bits` bits.
std::optional<Wide> valueOf(Expr expr, const Point &point, unsigned dimCount, int bits) {
  if (expr.kind() == ExprKind::Constant)
    return *expr.constant();
  if (!expr.isBinary())
    return point.at(expr.position() + (expr.kind() == ExprKind::Symbol ? dimCount : 0));
  std::optional<Wide> lhs = valueOf(expr.lhs(), point, dimCount, bits);
  std::optional<Wide> rhs = valueOf(expr.rhs(), point, dimCount, bits);
  if (!lhs || !rhs)
    return std::nullopt;
  Wide value = 0;
  if (expr.kind() == ExprKind::Add) {
    value = *lhs + *rhs;
  } else if (expr.kind() == ExprKind::Mul) {
    if (__builtin_mul_overflow(*lhs, *rhs, &value))
      return std::nullopt;
  } else {
    if (*rhs < 1)
      return std::nullopt;
    Wide rest = (*lhs % *rhs + *rhs) % *rhs;
    Wide roundedUp = expr.kind() == ExprKind::CeilDiv && rest != 0 ? 1 : 0;
    value = expr.kind() == ExprKind::Mod ? rest : (*lhs - rest) / *rhs + roundedUp;
  }
  Wide bound = Wide{1} << (bits - 1);
  return value >= -bound && value < bound ? std::optional(value) : std::nullopt;
}

std::optional<Point> valuesOf(Map map, const Point &point, int bits = 126) {
  REQUIRE(point.size() == map.inputCount());
  Point values;
  for (Expr result : map.results()) {
    std::optional<Wide> value = valueOf(result, point, map.dimCount(), bits);
    if (!value)
      return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

Point pick(const Point &point, llvm::ArrayRef<unsigned> positions) {
  Point picked;
  for (unsigned position : positions)
    picked.push_back(point.at(position));
  return picked;
}

Point joined(Point front, const Point &back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

class Trial {
public:
  /// A test whose points all overflow would prove nothing.
  ~Trial() { CHECK(comparisons >= 200); }

  unsigned below(unsigned bound) { return random() % bound; }

  int64_t number() {
    static constexpr int64_t kEdges[] = {INT64_MAX,     INT64_MIN,     INT64_MAX - 1,
                                         INT64_MIN + 1, INT64_MAX / 2, INT64_MIN / 2,
                                         1LL << 32,     3'037'000'500};
    return below(16) == 0 ? kEdges[below(std::size(kEdges))] : int64_t{below(25)} - 12;
  }

  int64_t positive() {
    int64_t value = number();
    return value < 1 ? 1 + below(8) : value;
  }

  /// No simplification is made, not even those of `combine`.
  Expr expr(unsigned dimCount, unsigned symbolCount, unsigned depth) {
    if (depth == 0) {
      unsigned input = below(dimCount + symbolCount + 1);
      if (input == dimCount + symbolCount)
        return context.constant(number());
      return input < dimCount ? context.dim(input) : context.symbol(input - dimCount);
    }
    auto part = [&](unsigned dims) { return expr(dims, symbolCount, below(depth)); };
    Expr lhs = expr(dimCount, symbolCount, depth - 1);
    unsigned choice = below(10);
    if (choice < 4)
      return context.binary(ExprKind::Add, lhs, part(dimCount));
    Expr rhs = below(3) == 0 ? part(0) : context.constant(choice < 6 ? number() : positive());
    if (choice < 6)
      return context.binary(ExprKind::Mul, lhs, rhs);
    // Rules look for a divisor that is also a factor, which chance seldom gives.
    if (below(4) == 0)
      lhs = context.binary(ExprKind::Mul, lhs, rhs);
    static constexpr ExprKind kDivisions[] = {ExprKind::FloorDiv, ExprKind::CeilDiv, ExprKind::Mod};
    if (choice < 9)
      return context.binary(kDivisions[choice - 6], lhs, rhs);
    // A remainder that is spelled out, or something close to one.
    Expr multiple =
        context.binary(ExprKind::Mul, context.binary(kDivisions[below(2)], lhs, rhs), rhs);
    Expr sign = context.constant(int64_t{below(4)} - 2);
    return context.binary(ExprKind::Add, lhs, context.binary(ExprKind::Mul, multiple, sign));
  }

  Map map(unsigned dimCount, unsigned symbolCount, unsigned resultCount, unsigned depth = 3) {
    llvm::SmallVector<Expr> results;
    while (results.size() < resultCount)
      results.push_back(expr(dimCount, symbolCount, 1 + below(depth)));
    return context.map(dimCount, symbolCount, results);
  }

  /// Most symbols are fit to divide by.
  Point point(unsigned dimCount, unsigned symbolCount) {
    Point values;
    while (values.size() < dimCount + symbolCount)
      values.push_back(values.size() < dimCount || below(6) == 0 ? number() : positive());
    return values;
  }

  /// Wherever `before` has values in 64 bits, `after` has the same. Its own steps may be wider.
  void same(Map before, const Point &from, Map after, const Point &to) {
    if (std::optional<Point> expected = valuesOf(before, from, 64))
      gives(after, to, *expected, before);
  }

  void gives(Map map, const Point &at, const Point &expected, Map origin) {
    ++comparisons;
    if (valuesOf(map, at) != expected)
      FAIL(toString(origin), " became ", toString(map));
  }

  Context context;
  std::mt19937 random{1};
  unsigned comparisons = 0;
};

} // namespace

TEST_CASE_FIXTURE(Trial, "building and simplifying keep values") {
  unsigned changes = 0;
  for (int round = 0; round < 8000; ++round) {
    Map raw = map(2, 2, 1, 5);
    Map built = transformResults(raw, [](Expr result) { return replace(result, {}); });
    changes += simplify(built) != built;
    for (Map after : {built, simplify(raw), simplify(built), shorten(built)})
      for (int sample = 0; sample < 3; ++sample) {
        Point at = point(2, 2);
        same(raw, at, after, at);
      }
  }
  CHECK(changes > 1000);
}

TEST_CASE_FIXTURE(Trial, "the known divisor divides every result") {
  for (int round = 0; round < 3000; ++round) {
    Map subject = map(2, 1, 1 + below(2));
    Wide divisor = knownDivisor(subject);
    for (Wide value : valuesOf(subject, point(2, 1)).value_or(Point())) {
      comparisons += divisor != 1;
      if (divisor == 0 ? value != 0 : value % divisor != 0)
        FAIL(toString(subject));
    }
  }
}

TEST_CASE_FIXTURE(Trial, "simplifying keeps the points of a set") {
  auto holds = [](const IntegerSet &set, const Point &values) {
    for (size_t index = 0; index < values.size(); ++index)
      if (set.isEquality[index] ? values[index] != 0 : values[index] < 0)
        return false;
    return true;
  };
  for (int round = 0; round < 2000; ++round) {
    // Constraints interact only if they are parallel.
    Expr shapes[] = {expr(2, 1, below(3)), expr(2, 1, below(3))};
    llvm::SmallVector<Expr> exprs;
    IntegerSet set;
    for (unsigned count = 1 + below(4); count > 0; --count) {
      Expr shape = shapes[below(2)];
      Expr scaled = shape * context.constant(int64_t{below(7)} - 3);
      exprs.push_back(scaled + context.constant(number()));
      set.isEquality.push_back(below(5) == 0);
    }
    set.constraints = context.map(2, 1, exprs);
    IntegerSet simple = simplify(set);
    for (int sample = 0; sample < 10; ++sample) {
      Point at = point(2, 1);
      std::optional<Point> before = valuesOf(set.constraints, at, 64);
      if (!before)
        continue;
      comparisons += holds(set, *before);
      std::optional<Point> after = valuesOf(simple.constraints, at);
      if (!after || holds(set, *before) != holds(simple, *after))
        FAIL(toString(set), " became ", toString(simple));
    }
  }
}

TEST_CASE_FIXTURE(Trial, "a composition is one map after the other") {
  for (int round = 0; round < 1500; ++round) {
    Map f = map(2, 1, 2);
    Map g = map(3, 2, 2);
    Point at = point(3, 3);
    if (std::optional<Point> middle = valuesOf(g, pick(at, {0, 1, 2, 4, 5}), 64))
      same(f, joined(*middle, {at[3]}), compose(f, g), at);
  }
}

TEST_CASE_FIXTURE(Trial, "a concatenation gives each map's results") {
  for (int round = 0; round < 1000; ++round) {
    Map first = map(3, 1, 1);
    Map second = map(2, 2, 2);
    Map both = concat(context, {first, second});
    Point at = point(3, 3);
    same(first, pick(at, {0, 1, 2, 3}), sliceMap(both, 0, 1), at);
    same(second, pick(at, {0, 1, 4, 5}), sliceMap(both, 1, 2), at);
  }
}

TEST_CASE_FIXTURE(Trial, "shifting and dropping inputs keep values") {
  for (int round = 0; round < 1000; ++round) {
    Map subject = map(3, 2, 2);
    Point at = point(3, 2);
    same(subject, at, shiftSymbols(subject, 1), pick(at, {0, 1, 2, 0, 3, 4}));
    Narrowed used = dropUnusedInputs(subject);
    same(subject, at, used.map, pick(at, used.kept));

    Point noDim = at;
    noDim[1] = 0;
    same(subject, noDim, dropDims(subject, {1}), pick(at, {0, 2, 3, 4}));

    Expr d0 = context.dim(0);
    Expr d2 = context.dim(2);
    same(subject, at, replace(subject, {{d0, d2}, {d2, d0}}, 3, 2), pick(at, {2, 1, 0, 3, 4}));
  }
}

TEST_CASE_FIXTURE(Trial, "folding gives the values") {
  for (int round = 0; round < 3000; ++round) {
    Map subject = map(2, 2, 2);
    Point at = point(2, 2);
    Operands all(at.begin(), at.end());
    Operands some = all;
    for (std::optional<int64_t> &operand : some)
      if (below(2) == 0)
        operand.reset();
    Narrowed folded = foldOperands(subject, some);
    same(subject, at, folded.map, pick(at, folded.kept));
    same(subject, at, foldPartly(subject, some), at);

    auto values = foldWholly(subject, all);
    if (std::optional<Point> expected = valuesOf(subject, at, 64))
      REQUIRE((values && Point(values->begin(), values->end()) == *expected));
    else if (valuesOf(subject, at))
      REQUIRE_MESSAGE(!values, "an overflow was missed in ", toString(subject));
  }
}

TEST_CASE_FIXTURE(Trial, "an inverse undoes its map") {
  for (int round = 0; round < 500; ++round) {
    unsigned rank = 1 + below(5);
    Positions order(rank);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    llvm::SmallVector<Expr> dims;
    for (unsigned dim : order)
      dims.push_back(context.dim(dim));
    Map permutation = context.map(rank, 0, dims);
    Map padded = concat(context, {map(rank, 0, 1), permutation, permutation});
    Point at = point(rank, 0);
    if (std::optional<Point> image = valuesOf(padded, at))
      gives(inversePermutation(padded).value(), *image, at, padded);

    Map projection = sliceMap(permutation, 0, rank - 1);
    Point image = valuesOf(projection, at).value();
    at[order.back()] = 0;
    gives(inverseWithBroadcasts(projection).value(), image, at, projection);
  }
}
