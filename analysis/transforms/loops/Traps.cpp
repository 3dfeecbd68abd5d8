#include "transforms/loops/Traps.h"

#include "affine/Walk.h"
#include "dialects/Views.h"
#include "ir/Interfaces.h"

namespace alsp::transforms {

using namespace ir;

namespace {

struct IPowIOp {
  static constexpr llvm::StringLiteral kName = "math.ipowi";
};

} // namespace

bool dividesByVariable(ArrayRef<affine::Expr> exprs) {
  bool divides = false;
  affine::forEachPart(exprs, [&](affine::Expr part) {
    divides |= affine::isDivision(part) && part.rhs().constant() < 1;
  });
  return divides;
}

bool dividesIntegers(const Operation &op) {
  using enum Computation;
  return dialects::isOp<IPowIOp>(op) || llvm::is_contained({FloorDivide, CeilDivide, NaturalDivide,
                                                            NaturalRemainder, NaturalCeilDivide},
                                                           computationOf(op));
}

bool mayTrap(const Operation &op, ArrayRef<polyhedral::Statement::Use> operands) {
  if (llvm::any_of(dialects::mapUsesOf(op), [](const dialects::MapUse &use) {
        return dividesByVariable(use.map.results());
      }))
    return true;
  if (dividesIntegers(op)) {
    Attribute divisor = operands.empty() ? Attribute() : operands[1].constant;
    // Of the divisors that fit any type, only 0 and -1 trap. In `i1`, 1 is -1.
    return !divisor || !divisor.is(AttributeKind::Integer) || divisor.integer() < 2 ||
           (op.results[0].type.isInteger() && op.results[0].type.width() < 64 &&
            divisor.integer() >= (int64_t{1} << op.results[0].type.width()) - 1);
  }
  if (computationOf(op) == Computation::Delinearize)
    return op.operands.size() > 1;
  if (dialects::isAffine(op) || op.has(trait::kTerminator) == Proof::Yes)
    return false;
  // A view, a size or an element may lie outside its memref or tensor.
  return !isSpeculatable(op) || llvm::any_of(op.operands, [](const Operand &each) {
    return each.type.isMemRef() || each.type.is(TypeKind::Tensor);
  });
}

} // namespace alsp::transforms
