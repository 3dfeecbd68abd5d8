// Evaluates a primitive on numbers of any width and any float format.

#include "dialects/evaluate/Floats.h"
#include "dialects/evaluate/Integers.h"
#include "dialects/evaluate/Library.h"

#include "llvm/ADT/APSInt.h"

namespace alsp::dialects {

using llvm::APFloat;
using llvm::APInt;

namespace {

constexpr llvm::RoundingMode kNearest = llvm::RoundingMode::NearestTiesToEven;

Evaluated poison() { return {APInt(), Validity::Poison}; }
Evaluated truth(bool holds) { return {APInt(1, holds ? 1 : 0)}; }

Evaluated evaluateBinaryInteger(const ScalarOp &op, const APInt &a, const APInt &b) {
  if (Validity validity = validityOf(op.primitive, a, b); validity != Validity::Defined)
    return {APInt(), validity};
  APInt result = combineIntegers(op.primitive, a, b);
  if (op.promises != 0 && !keepsPromises(op.primitive, op.promises, a, b, result))
    return poison();
  return {result};
}

/// Multiplies by repeated squaring, in the order that compiled programs use.
template <typename T>
T raised(T base, APInt exponent, T one) {
  T result = std::move(one);
  for (; !exponent.isZero(); exponent.lshrInPlace(1)) {
    if (exponent[0])
      result = result * base;
    base = base * base;
  }
  return result;
}

Evaluated integerPower(const APInt &base, const APInt &exponent) {
  if (exponent.isNegative() && base.isZero())
    return {APInt(), Validity::DivisionByZero};
  if (exponent.isNegative() && !base.isOne() && !base.isAllOnes())
    return {APInt::getZero(base.getBitWidth())};
  return {raised(base, exponent, APInt(base.getBitWidth(), 1))};
}

Evaluated resize(const ScalarOp &op, const APInt &value) {
  unsigned width = op.result.width;
  if (((op.promises & promise::kNoSignedWrap) != 0 && !value.isSignedIntN(width)) ||
      ((op.promises & promise::kNoUnsignedWrap) != 0 && !value.isIntN(width)))
    return poison();
  return {op.primitive == Primitive::ResizeS ? value.sextOrTrunc(width) : value.zextOrTrunc(width)};
}

Evaluated evaluateInteger(const ScalarOp &op, ArrayRef<APInt> operands) {
  const APInt &a = operands.front();
  const APInt &b = operands.back();
  switch (op.primitive) {
    using enum Primitive;
  case CompareI:
    return truth(compareIntegers(op.detail, a, b));
  case MulHighS:
    return {llvm::APIntOps::mulhs(a, b)};
  case MulHighU:
    return {llvm::APIntOps::mulhu(a, b)};
  case Carry:
    return truth((a + b).ult(a));
  case Borrow:
    return truth(a.ult(b));
  case PowI:
    return integerPower(a, b);
  case AbsI:
    return {a.abs()};
  case LeadingZeros:
    return {APInt(a.getBitWidth(), a.countl_zero())};
  case TrailingZeros:
    return {APInt(a.getBitWidth(), a.countr_zero())};
  case Population:
    return {APInt(a.getBitWidth(), a.popcount())};
  case ResizeS:
  case ResizeU:
    return resize(op, a);
  case Select:
    return {a.isZero() ? b : operands[1]};
  default:
    return evaluateBinaryInteger(op, a, b);
  }
}

/// Whether LLVM's library has a zero, a sign and a NaN for every result that needs one.
bool isOrdinary(const llvm::fltSemantics &semantics) {
  return APFloat::semanticsHasZero(semantics) && APFloat::semanticsHasNaN(semantics);
}

Evaluated convertFloat(APFloat value, const llvm::fltSemantics &to,
                       llvm::RoundingMode mode = kNearest) {
  if ((!value.isFinite() && !APFloat::semanticsHasNaN(to)) ||
      (value.isNegative() && !APFloat::semanticsHasSignedRepr(to)))
    return poison();
  bool losesInformation = false;
  value.convert(to, mode, &losesInformation);
  return {value.bitcastToAPInt()};
}

APFloat inFormat(APFloat value, const llvm::fltSemantics &to) {
  bool losesInformation = false;
  value.convert(to, kNearest, &losesInformation);
  return value;
}

/// Only the exponent of a scale counts. The product is exact in f128, and is rounded once.
Evaluated scale(const ScalarOp &op, const APFloat &value, const APFloat &factor) {
  const llvm::fltSemantics &quad = APFloat::IEEEquad();
  APFloat scaled = factor.isFiniteNonZero() || factor.isZero()
                       ? scalbn(inFormat(value, quad),
                                std::clamp(ilogb(inFormat(factor, quad)), -127, 127) *
                                    (op.primitive == Primitive::ScaleUp ? 1 : -1),
                                kNearest)
                       : APFloat::getNaN(quad);
  return convertFloat(scaled, *op.result.semantics, static_cast<llvm::RoundingMode>(op.detail));
}

Evaluated integerToFloat(const ScalarOp &op, const APInt &value) {
  bool isSigned = op.primitive == Primitive::SignedToFloat;
  const llvm::fltSemantics &to = *op.result.semantics;
  // The host does this many times faster.
  if (isSigned && value.getBitWidth() <= 64 && &to == &APFloat::IEEEsingle())
    return {APInt::floatToBits(static_cast<float>(value.getSExtValue()))};
  if (isSigned && value.getBitWidth() <= 64 && &to == &APFloat::IEEEdouble())
    return {APInt::doubleToBits(static_cast<double>(value.getSExtValue()))};
  APFloat result(isOrdinary(to) ? to : APFloat::IEEEquad());
  result.convertFromAPInt(value, isSigned, kNearest);
  return convertFloat(result, to);
}

Evaluated floatToInteger(const ScalarOp &op, const APFloat &value) {
  llvm::APSInt result(op.result.width, op.primitive == Primitive::FloatToUnsigned);
  bool isExact = false;
  if (value.convertToInteger(result, APFloat::rmTowardZero, &isExact) == APFloat::opInvalidOp)
    return poison();
  return {result};
}

/// Takes the primitives whose result has the format of `a`.
APFloat floatArithmetic(const ScalarOp &op, APFloat a, ArrayRef<APInt> operands) {
  auto operand = [&](size_t index) {
    return inFormat(APFloat(*op.first.semantics, operands[index]), a.getSemantics());
  };
  switch (op.primitive) {
    using enum Primitive;
  case RemF:
    a.mod(operand(1));
    return a;
  case CopySign:
    return APFloat::copySign(a, operand(1));
  case NegF:
    return -a;
  case AbsF:
    return abs(a);
  case Fma:
    a.fusedMultiplyAdd(operand(1), operand(2), kNearest);
    return a;
  case Clamp:
    return combineFloats(MaximumF, combineFloats(MinimumF, a, operand(2)), operand(1));
  case PowFI: {
    APFloat one = APFloat::getOne(a.getSemantics());
    APFloat power = raised(a, operands[1].abs(), one);
    return operands[1].isNegative() ? one / power : power;
  }
  case RoundToWhole:
    a.roundToIntegral(static_cast<llvm::RoundingMode>(op.detail));
    return a;
  case FlushDenormal:
    return APFloat(*op.first.semantics, operands[0]).isDenormal()
               ? APFloat::getZero(a.getSemantics(), a.isNegative())
               : a;
  default:
    return combineFloats(op.primitive, a, operand(1));
  }
}

Evaluated evaluateFloat(const ScalarOp &op, ArrayRef<APInt> operands) {
  using enum Primitive;
  if (op.primitive == SignedToFloat || op.primitive == UnsignedToFloat)
    return integerToFloat(op, operands[0]);
  if (op.primitive == Library)
    return callLibraryFunction(op.detail, op.result, operands);
  APFloat a(*op.first.semantics, operands[0]);
  switch (op.primitive) {
  case CompareF:
    return truth(compareFloats(op.detail, a, APFloat(*op.last.semantics, operands[1])));
  case Classify:
    return truth((a.classify() & op.detail) != 0);
  case ConvertF:
    return convertFloat(a, *op.result.semantics, static_cast<llvm::RoundingMode>(op.detail));
  case ScaleUp:
  case ScaleDown:
    return scale(op, a, APFloat(*op.last.semantics, operands[1]));
  case FloatToSigned:
  case FloatToUnsigned:
    return floatToInteger(op, a);
  default:
    break;
  }
  if (isOrdinary(a.getSemantics()))
    return {floatArithmetic(op, a, operands).bitcastToAPInt()};
  // These formats have at most 8 bits, so a second rounding from f64 changes nothing.
  return convertFloat(floatArithmetic(op, inFormat(a, APFloat::IEEEdouble()), operands),
                      *op.result.semantics);
}

bool breaksPromise(uint8_t promises, const Format &format, const APInt &bits) {
  if (!format.semantics)
    return false;
  APFloat value(*format.semantics, bits);
  return (promises & (value.isNaN()        ? promise::kNoNaN
                      : value.isInfinity() ? promise::kNoInfinity
                                           : 0)) != 0;
}

} // namespace

Evaluated evaluate(const ScalarOp &op, ArrayRef<APInt> operands) {
  if (op.primitive < Primitive::AddF)
    return evaluateInteger(op, operands);
  Evaluated result = evaluateFloat(op, operands);
  if (op.promises == 0 || result.validity != Validity::Defined)
    return result;
  bool isBroken = breaksPromise(op.promises, op.result, result.bits);
  for (const APInt &operand : operands)
    isBroken |=
        breaksPromise(op.promises, &operand == &operands.back() ? op.last : op.first, operand);
  return isBroken ? poison() : result;
}

std::optional<int64_t> evaluateIndex(Primitive primitive, int64_t lhs, int64_t rhs,
                                     uint8_t promises) {
  Evaluated result = evaluate(uniformOp(primitive, {}, promises), {APInt(64, lhs), APInt(64, rhs)});
  if (result.validity != Validity::Defined)
    return std::nullopt;
  return result.bits.getSExtValue();
}

} // namespace alsp::dialects
