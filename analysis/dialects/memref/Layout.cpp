#include "dialects/memref/Layout.h"

#include "affine/Simplify.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::dialects {
namespace {

using affine::Expr;
using affine::ExprKind;

/// Reads a sum of dimensions, each times a constant or a symbol, and of an offset.
std::optional<Strides> stridesOfMap(affine::Map map) {
  if (map.results().size() != 1)
    return std::nullopt;
  Strides layout{SmallVector<int64_t>(map.dimCount(), 0)};
  SmallVector<std::pair<Expr, int64_t>> work{{map.results()[0], 1}};
  while (!work.empty()) {
    auto [expr, factor] = work.pop_back_val();
    if (!expr.usesDims()) {
      layout.offset =
          sizeSum(layout.offset, sizeProduct(factor, expr.constant().value_or(kDynamic)));
    } else if (expr.kind() == ExprKind::Dim) {
      layout.strides[expr.position()] = sizeSum(layout.strides[expr.position()], factor);
    } else if (expr.kind() == ExprKind::Add) {
      work.append({{expr.lhs(), factor}, {expr.rhs(), factor}});
    } else if (expr.kind() == ExprKind::Mul) {
      work.emplace_back(expr.lhs(), sizeProduct(factor, expr.rhs().constant().value_or(kDynamic)));
    } else {
      return std::nullopt;
    }
  }
  return layout;
}

} // namespace

int64_t sizeProduct(int64_t a, int64_t b) {
  if (a == 0 || b == 0)
    return 0;
  return a == kDynamic || b == kDynamic ? kDynamic : llvm::checkedMul(a, b).value_or(kDynamic);
}

int64_t sizeSum(int64_t a, int64_t b) {
  return a == kDynamic || b == kDynamic ? kDynamic : llvm::checkedAdd(a, b).value_or(kDynamic);
}

bool hasIdentityLayout(Type memref) {
  Attribute layout = memref.layout();
  if (layout.is(AttributeKind::Strided))
    return layout.strides() == ArrayRef<int64_t>{1} && layout.offset() == 0;
  return !layout || (layout.is(AttributeKind::AffineMap) && layout.map().isIdentity());
}

std::optional<Strides> stridesOf(Type memref) {
  Attribute layout = memref.layout();
  if (layout.is(AttributeKind::Strided))
    return Strides{SmallVector<int64_t>(layout.strides()), layout.offset()};
  if (layout.is(AttributeKind::AffineMap) && !layout.map().isIdentity()) {
    std::optional<Strides> direct = stridesOfMap(layout.map());
    return direct ? direct : stridesOfMap(affine::simplify(layout.map()));
  }
  // The strides of an empty memref mean nothing.
  if (!hasIdentityLayout(memref) || !memref.isRanked() || llvm::is_contained(memref.shape(), 0))
    return std::nullopt;
  Strides rowMajor{SmallVector<int64_t>(memref.rank(), 1)};
  for (size_t i = memref.rank(); i > 1; --i)
    rowMajor.strides[i - 2] = sizeProduct(rowMajor.strides[i - 1], memref.shape()[i - 1]);
  return rowMajor;
}

Type withLayout(Context &context, Type memref, ArrayRef<int64_t> shape, const Strides &layout) {
  return Type::memref(context, shape, memref.element(),
                      Attribute::strided(context, layout.strides, layout.offset),
                      memref.memorySpace());
}

void reportResultType(Verifier &v, const Operation &op, Type wanted, std::string mlirMessage) {
  std::string spelling;
  Speller(spelling).write(wanted);
  LocalDiagnostic &error =
      v.report(Code::InvalidType, resultRange(op),
               say("this ", op.name, " gives ", wanted, ", not ", op.results[0].type))
          .inMlir(std::move(mlirMessage));
  if (op.form == Form::Custom)
    error.fix(say("Change to ", wanted), resultRange(op), spelling);
}

bool checkSameSpace(Verifier &v, const Operation &op) {
  Attribute from = op.operands[0].type.memorySpace();
  Attribute to = op.results[0].type.memorySpace();
  bool mayBeSame = from == to || (from.is(AttributeKind::Dialect) && to.is(AttributeKind::Dialect));
  if (!mayBeSame)
    v.report(Code::InvalidType, resultRange(op), say(op.name, " cannot change the memory space"))
        .inMlir("different memory spaces specified");
  return mayBeSame;
}

bool checkSameElementAndSpace(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type.element();
  Type to = op.results[0].type.element();
  if (!differ(from, to))
    return checkSameSpace(v, op);
  v.report(Code::InvalidType, resultRange(op),
           say(op.name, " cannot change the element type from ", from, " to ", to));
  return false;
}

bool checkIdentityLayout(Verifier &v, const Operation &op, Type memref) {
  if (!hasIdentityLayout(memref))
    v.report(Code::InvalidType, op.nameRange,
             say(op.name, " needs memrefs without a layout, but ", memref, " has one"));
  return hasIdentityLayout(memref);
}

bool checkStrided(Verifier &v, const Operation &op, Type memref, LocalRange range,
                  StringRef mlirMessage) {
  Attribute layout = memref.layout();
  // With symbols, MLIR may simplify a quotient that we do not.
  if (!layout.is(AttributeKind::AffineMap) || hasIdentityLayout(memref) || stridesOf(memref) ||
      (layout.map().symbolCount() > 0 && layout.map().results().size() == 1))
    return true;
  v.report(
       Code::InvalidType, range.orElse(op.nameRange),
       say(op.name, " needs a layout with a stride for each dimension, but ", memref, " has none"))
      .inMlir(mlirMessage.str());
  return false;
}

bool checkBothStrided(Verifier &v, const Operation &op, StringRef mlirMessage) {
  return checkStrided(v, op, op.operands[0].type, op.operands[0].typeRange(), mlirMessage) &&
         checkStrided(v, op, op.results[0].type, resultRange(op), mlirMessage);
}

bool checkDynamicSizes(Verifier &v, const Operation &op, ArrayRef<Operand> sizes,
                       std::string mlirMessage) {
  Type type = op.results[0].type;
  if (sizes.size() != type.dynamicSizeCount())
    v.report(Code::OperandCountMismatch, rangeOf(op, sizes),
             say(type, " has ", counted(type.dynamicSizeCount(), "dynamic size"), ", but ", op.name,
                 " is given ", sizes.size()))
        .inMlir(std::move(mlirMessage));
  return sizes.size() == type.dynamicSizeCount();
}

void describeSizes(Verifier &v, const Operation &op, ArrayRef<Operand> sizes, ValueFacts &facts) {
  facts.varyingSizes = 0;
  if (sizes.size() != op.results[0].type.dynamicSizeCount())
    return;
  const Operand *next = sizes.begin();
  for (auto [i, size] : llvm::enumerate(op.results[0].type.shape().take_front(kDescribedSizes))) {
    Proof isSymbol = size == kDynamic ? v.facts(*next++).isSymbol : Proof::Yes;
    if (isSymbol != Proof::Unknown)
      (isSymbol == Proof::Yes ? facts.symbolicSizes : facts.varyingSizes) |= 1U << i;
  }
}

} // namespace alsp::dialects
