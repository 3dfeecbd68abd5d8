#include "dialects/evaluate/Library.h"

#include "llvm/ADT/APFloat.h"

#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace alsp::dialects {

using llvm::APFloat;
using llvm::APInt;

namespace {

/// A function of one operand ignores the second.
struct LibraryFunction {
  template <typename Generic>
  constexpr LibraryFunction(llvm::StringLiteral name, Generic function)
      : name(name), ofFloats(function), ofDoubles(function), ofLongDoubles(function) {}

  llvm::StringLiteral name;
  float (*ofFloats)(float, float);
  double (*ofDoubles)(double, double);
  long double (*ofLongDoubles)(long double, long double);
};

#define ALSP_UNARY(name) LibraryFunction(#name, [](auto x, auto) { return std::name(x); })
constexpr std::array kLibraryFunctions{
    ALSP_UNARY(acos),
    ALSP_UNARY(acosh),
    ALSP_UNARY(asin),
    ALSP_UNARY(asinh),
    ALSP_UNARY(atan),
    ALSP_UNARY(atanh),
    ALSP_UNARY(cbrt),
    ALSP_UNARY(cos),
    ALSP_UNARY(cosh),
    ALSP_UNARY(erf),
    ALSP_UNARY(erfc),
    ALSP_UNARY(exp),
    ALSP_UNARY(exp2),
    ALSP_UNARY(expm1),
    ALSP_UNARY(log),
    ALSP_UNARY(log10),
    ALSP_UNARY(log1p),
    ALSP_UNARY(log2),
    ALSP_UNARY(sin),
    ALSP_UNARY(sinh),
    ALSP_UNARY(sqrt),
    ALSP_UNARY(tan),
    ALSP_UNARY(tanh),
    LibraryFunction("rsqrt", [](auto x, auto) { return 1 / std::sqrt(x); }),
    LibraryFunction("atan2", [](auto y, auto x) { return std::atan2(y, x); }),
    LibraryFunction("powf", [](auto x, auto y) { return std::pow(x, y); }),
};
#undef ALSP_UNARY

APInt convertedBits(const APInt &bits, const llvm::fltSemantics &from,
                    const llvm::fltSemantics &to) {
  if (&from == &to)
    return bits;
  APFloat value(from, bits);
  bool losesInformation = false;
  value.convert(to, APFloat::rmNearestTiesToEven, &losesInformation);
  return value.bitcastToAPInt();
}

/// The operands have the format of the host's `long double`.
APInt callOnLongDoubles(const LibraryFunction &function, ArrayRef<APInt> operands) {
  unsigned width = operands[0].getBitWidth();
  auto read = [&](const APInt &bits) {
    long double value = 0;
    std::memcpy(&value, bits.getRawData(), width / 8);
    return value;
  };
  long double result = function.ofLongDoubles(read(operands.front()), read(operands.back()));
  std::array<uint64_t, 2> words{};
  std::memcpy(words.data(), &result, width / 8);
  return {width, words};
}

} // namespace

std::optional<uint16_t> findLibraryFunction(StringRef name) {
  const auto *found = std::ranges::find(kLibraryFunctions, name, &LibraryFunction::name);
  if (found == kLibraryFunctions.end())
    return std::nullopt;
  return found - kLibraryFunctions.begin();
}

Evaluated callLibraryFunction(uint16_t number, Format format, ArrayRef<APInt> operands) {
  const LibraryFunction &function = kLibraryFunctions[number];
  if (format.width == 64)
    return {APInt::doubleToBits(
        function.ofDoubles(operands.front().bitsToDouble(), operands.back().bitsToDouble()))};
  if (format.width > 64) {
    if (APFloat::semanticsPrecision(*format.semantics) != std::numeric_limits<long double>::digits)
      return {APInt(), Validity::Unavailable};
    return {callOnLongDoubles(function, operands)};
  }
  auto widened = [&](const APInt &bits) {
    return convertedBits(bits, *format.semantics, APFloat::IEEEsingle()).bitsToFloat();
  };
  float result = function.ofFloats(widened(operands.front()), widened(operands.back()));
  if (std::isnan(result) && !APFloat::semanticsHasNaN(*format.semantics))
    return {APInt(), Validity::Poison};
  return {convertedBits(APInt::floatToBits(result), APFloat::IEEEsingle(), *format.semantics)};
}

} // namespace alsp::dialects
