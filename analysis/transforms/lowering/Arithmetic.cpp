#include "transforms/lowering/Arithmetic.h"

#include "dialects/Rules.h"
#include "dialects/evaluate/Linearization.h"
#include "transforms/lowering/Lowering.h"

namespace alsp::transforms {

using namespace ir;
using namespace dialects;
using affine::Expr;
using affine::ExprKind;

namespace {

/// `remsi` has the sign of the dividend, and `mod` is never negative.
Operand remainder(PatternBuilder &b, Operand lhs, Operand rhs, std::optional<Operand> zero = {},
                  Attribute overflow = {}) {
  Operand rest = b.arith("remsi", {lhs, rhs});
  Operand isNegative = b.compare("slt", rest, zero ? *zero : b.index(0));
  return b.arith("select", {isNegative, b.arith("addi", {rest, rhs}, overflow), rest});
}

/// `divsi` rounds towards zero. For a negative a, floor(a / b) is -1 - (-1 - a) / b.
Operand floorQuotient(PatternBuilder &b, Operand lhs, Operand rhs) {
  Operand zero = b.index(0);
  Operand minusOne = b.index(-1);
  Operand isNegative = b.compare("slt", lhs, zero);
  Operand dividend = b.arith("select", {isNegative, b.arith("subi", {minusOne, lhs}), lhs});
  Operand quotient = b.arith("divsi", {dividend, rhs});
  return b.arith("select", {isNegative, b.arith("subi", {minusOne, quotient}), quotient});
}

/// ceil(a / b) is -(-a / b) up to zero, and (a - 1) / b + 1 above it.
Operand ceilingQuotient(PatternBuilder &b, Operand lhs, Operand rhs) {
  Operand zero = b.index(0);
  Operand one = b.index(1);
  Operand isLow = b.compare("sle", lhs, zero);
  Operand dividend =
      b.arith("select", {isLow, b.arith("subi", {zero, lhs}), b.arith("subi", {lhs, one})});
  Operand quotient = b.arith("divsi", {dividend, rhs});
  return b.arith("select",
                 {isLow, b.arith("subi", {zero, quotient}), b.arith("addi", {quotient, one})});
}

Operand combine(PatternBuilder &b, Expr expr, Operand lhs, Operand rhs) {
  if (expr.kind() == ExprKind::Add)
    return b.arith("addi", {lhs, rhs});
  if (expr.kind() == ExprKind::Mul)
    return b.arith("muli", {lhs, rhs}, overflowFlags(b.context(), "nsw"));
  if (expr.rhs().constant().value_or(1) < 1)
    b.refuse(b.source, "a divisor here is below 1");
  return expr.kind() == ExprKind::Mod        ? remainder(b, lhs, rhs)
         : expr.kind() == ExprKind::FloorDiv ? floorQuotient(b, lhs, rhs)
                                             : ceilingQuotient(b, lhs, rhs);
}

/// For each of `count` indices but the last, the product of the sizes after it.
SmallVector<Operand> stridesOf(PatternBuilder &b, const Op &op, size_t count, bool isNonNegative) {
  Attribute overflow = overflowFlags(b.context(), isNonNegative ? "nsw, nuw" : "nsw");
  ArrayRef<Operand> values = op.group("basis");
  SmallVector<Operand> strides;
  std::optional<Operand> variable;
  uint64_t constant = 1;
  for (int64_t size : llvm::reverse(op.attribute("static_basis").values().take_back(count - 1))) {
    std::optional<int64_t> known = size == kDynamic ? b.constantOf(values.back()) : size;
    if (known)
      constant *= *known;
    else
      variable = variable ? b.arith("muli", {*variable, values.back()}, overflow) : values.back();
    values = values.drop_back(size == kDynamic ? 1 : 0);
    if (variable && constant == 1) {
      strides.push_back(*variable);
      continue;
    }
    Operand factor = b.index(static_cast<int64_t>(constant));
    strides.push_back(variable ? b.arith("muli", {*variable, factor}, overflow) : factor);
  }
  std::ranges::reverse(strides);
  return strides;
}

using MaybeConstant = std::optional<int64_t>;

/// The sizes after the outermost, if they and all the indices are constants.
std::optional<SmallVector<MaybeConstant>> constantSizes(PatternBuilder &b, const Op &op,
                                                        size_t count) {
  if (count == 0 || !llvm::all_of(b.constantsOf(op.operands),
                                  [](MaybeConstant each) { return each.has_value(); }))
    return std::nullopt;
  SmallVector<MaybeConstant> sizes;
  const Operand *next = op.group("basis").begin();
  for (int64_t size : op.attribute("static_basis").values())
    sizes.push_back(size == kDynamic ? b.constantOf(*next++) : size);
  sizes.erase(sizes.begin(), sizes.end() - (count - 1));
  return llvm::all_of(sizes, [](MaybeConstant size) { return size > 0; }) ? std::optional(sizes)
                                                                          : std::nullopt;
}

/// What overflows is not folded.
MaybeConstant foldPrimitive(Primitive primitive, MaybeConstant a, MaybeConstant b) {
  return a && b ? evaluateIndex(primitive, *a, *b, promise::kNoSignedWrap) : std::nullopt;
}

bool foldLinearize(PatternBuilder &b, const Op &op) {
  ArrayRef<Operand> indices = op.group("indices");
  std::optional<SmallVector<MaybeConstant>> sizes = constantSizes(b, op, indices.size());
  if (!sizes || sizes->empty())
    return false;
  auto sum = linearized<MaybeConstant>(b.constantsOf(indices), *sizes, foldPrimitive);
  if (sum)
    b.replace(op.results[0], b.index(*sum));
  return sum.has_value();
}

bool foldDelinearize(PatternBuilder &b, const Op &op) {
  std::optional<SmallVector<MaybeConstant>> sizes = constantSizes(b, op, op.results.size());
  if (!sizes)
    return false;
  for (auto [result, digit] :
       llvm::zip(op.results,
                 delinearized<MaybeConstant>(b.constantOf(op.operands[0]), *sizes, foldPrimitive)))
    b.replace(result, b.index(*digit));
  return true;
}

void linearize(PatternBuilder &b, const Op &op) {
  if (foldLinearize(b, op))
    return;
  SmallVector<Operand> terms(op.group("indices"));
  if (terms.empty())
    terms.push_back(b.index(0));
  Attribute overflow = overflowFlags(b.context(), "nsw");
  SmallVector<Operand> strides = stridesOf(b, op, terms.size(), isSet(op.attribute("disjoint")));
  for (auto [term, stride] : llvm::zip(terms, strides))
    term = b.arith("muli", {term, stride}, overflow);
  Operand sum = terms[0];
  for (Operand term : llvm::drop_begin(terms))
    sum = b.arith("addi", {sum, term}, overflow);
  b.replace(op.results[0], sum);
}

void delinearize(PatternBuilder &b, const Op &op) {
  Operand index = op.operands[0];
  if (op.results.size() <= 1) {
    for (const Value &result : op.results)
      b.replace(result, index);
    return;
  }
  if (foldDelinearize(b, op))
    return;
  SmallVector<Operand> strides = stridesOf(b, op, op.results.size(), /*isNonNegative=*/true);
  Operand zero = b.index(0);
  b.replace(op.results[0], b.arith("floordivsi", {index, strides[0]}));
  for (auto [i, stride] : llvm::enumerate(strides)) {
    Operand rest = remainder(b, index, stride, zero, overflowFlags(b.context(), "nsw"));
    b.replace(op.results[i + 1],
              i + 1 < strides.size() ? b.arith("divsi", {rest, strides[i + 1]}) : rest);
  }
}

} // namespace

Operand expand(PatternBuilder &builder, const MapUse &use, Expr expr) {
  return affine::fold<Operand>(
      expr,
      [&](Expr leaf) {
        return leaf.constant() ? builder.index(*leaf.constant())
                               : use.operands[use.map.inputPosition(leaf)];
      },
      [&](Expr node, Operand lhs, Operand rhs) { return combine(builder, node, lhs, rhs); });
}

SmallVector<Operand> expand(PatternBuilder &builder, const MapUse &use) {
  SmallVector<Operand> values;
  for (Expr result : use.map.results())
    values.push_back(expand(builder, use, result));
  return values;
}

Operand chain(PatternBuilder &builder, StringRef operation, ArrayRef<Operand> values) {
  Operand result = values[0];
  for (Operand next : values.drop_front())
    result = builder.arith(operation, {result, next});
  return result;
}

bool expandIndexOperation(PatternBuilder &builder, Op &op) {
  if (!isOp<LinearizeOp, DelinearizeOp>(op))
    return false;
  if (!op.results.empty() && !op.results[0].type.isIndex())
    builder.refuse(op.nameRange,
                   say(op.name, " of vectors is newer than MLIR 22, and is not lowered"));
  else if (isOp<LinearizeOp>(op))
    linearize(builder, op);
  else
    delinearize(builder, op);
  return true;
}

bool expandIndexOperations(Module &module) {
  return PatternBuilder::rewriteAll(module, expandIndexOperation);
}

} // namespace alsp::transforms
