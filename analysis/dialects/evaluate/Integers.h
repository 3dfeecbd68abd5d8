#pragma once

// The primitives of two integers, for `llvm::APInt` and for `Word`. A caller that names the
// primitive as a constant gets only that primitive's code.

#include "dialects/evaluate/Primitive.h"

namespace alsp::dialects {

/// Whether `result`, which a primitive made of `a` and `b`, is as its operation promised.
template <typename Int>
bool keepsPromises(Primitive primitive, uint8_t promises, const Int &a, const Int &b,
                   const Int &result) {
  using enum Primitive;
  bool wrapsSigned = false;
  bool wrapsUnsigned = false;
  bool isInexact = false;
  if (primitive == AddI || primitive == SubI) {
    bool signsAgree = a.isNegative() == b.isNegative();
    wrapsSigned = signsAgree == (primitive == AddI) && result.isNegative() != a.isNegative();
    wrapsUnsigned = primitive == AddI ? result.ult(a) : a.ult(b);
  } else if (primitive == MulI) {
    (void)a.smul_ov(b, wrapsSigned);
    (void)a.umul_ov(b, wrapsUnsigned);
  } else if (primitive == ShiftLeft) {
    wrapsSigned = result.ashr(b) != a;
    wrapsUnsigned = result.lshr(b) != a;
  } else {
    isInexact = (isDivision(primitive) ? result * b : result.shl(b)) != a;
  }
  return (promises & ((wrapsSigned ? promise::kNoSignedWrap : 0) |
                      (wrapsUnsigned ? promise::kNoUnsignedWrap : 0) |
                      (isInexact ? promise::kExact : 0))) == 0;
}

template <typename Int>
LLVM_ATTRIBUTE_ALWAYS_INLINE Validity validityOf(Primitive primitive, const Int &a, const Int &b) {
  using enum Primitive;
  if (primitive == ShiftLeft || primitive == ShiftRightS || primitive == ShiftRightU)
    return b.uge(b.getBitWidth()) ? Validity::Poison : Validity::Defined;
  if (isDivision(primitive) && b.isZero())
    return Validity::DivisionByZero;
  bool isSignedQuotient = primitive == DivS || primitive == CeilDivS || primitive == FloorDivS;
  return isSignedQuotient && b.isAllOnes() && a.isMinSignedValue() ? Validity::DivisionOverflow
                                                                   : Validity::Defined;
}

/// Takes the primitives from `AddI` to `Mod`. Their `validityOf` must be `Defined`.
template <typename Int>
inline Int combineIntegers(Primitive primitive, const Int &a, const Int &b) {
  auto isNegativeFraction = [&] { return a.isNegative() != b.isNegative() && !a.srem(b).isZero(); };
  switch (primitive) {
    using enum Primitive;
  case AddI:
    return a + b;
  case SubI:
    return a - b;
  case MulI:
    return a * b;
  case And:
    return a & b;
  case Or:
    return a | b;
  case Xor:
    return a ^ b;
  case MinS:
    return b.slt(a) ? b : a;
  case MinU:
    return b.ult(a) ? b : a;
  case MaxS:
    return a.slt(b) ? b : a;
  case MaxU:
    return a.ult(b) ? b : a;
  case ShiftLeft:
    return a.shl(b);
  case ShiftRightS:
    return a.ashr(b);
  case ShiftRightU:
    return a.lshr(b);
  case DivS:
    return a.sdiv(b);
  case DivU:
    return a.udiv(b);
  case CeilDivS:
    return a.isNegative() == b.isNegative() && !a.srem(b).isZero() ? a.sdiv(b) + 1 : a.sdiv(b);
  case CeilDivU:
    return a.urem(b).isZero() ? a.udiv(b) : a.udiv(b) + 1;
  case FloorDivS:
    return isNegativeFraction() ? a.sdiv(b) - 1 : a.sdiv(b);
  case RemS:
    return a.srem(b);
  case RemU:
    return a.urem(b);
  default:
    return isNegativeFraction() ? a.srem(b) + b : a.srem(b);
  }
}

template <typename Int>
bool compareIntegers(uint16_t outcomes, const Int &a, const Int &b) {
  bool isLess = (outcomes & outcome::kUnsigned) != 0 ? a.ult(b) : a.slt(b);
  return (outcomes & (a == b ? outcome::kEqual : isLess ? outcome::kLess : outcome::kGreater)) != 0;
}

} // namespace alsp::dialects
