#pragma once

// The common primitives of two floats, for `llvm::APFloat` and for the host's `float` and `double`.
// A caller that names the primitive as a constant gets only that primitive's code.

#include "dialects/evaluate/Primitive.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>
#include <concepts>

namespace alsp::dialects {

inline bool isNaN(const llvm::APFloat &value) { return value.isNaN(); }
inline bool isNaN(std::floating_point auto value) { return std::isnan(value); }
inline bool hasSignBit(const llvm::APFloat &value) { return value.isNegative(); }
inline bool hasSignBit(std::floating_point auto value) { return std::signbit(value); }

/// Takes the primitives from `AddF` to `MinNumF`. All four extrema put -0.0 below +0.0, which two
/// of them need not.
template <typename Float>
inline Float combineFloats(Primitive primitive, const Float &a, const Float &b) {
  using enum Primitive;
  switch (primitive) {
  case AddF:
    return a + b;
  case SubF:
    return a - b;
  case MulF:
    return a * b;
  case DivF:
    return a / b;
  default:
    break;
  }
  if (isNaN(a) || isNaN(b))
    return isNaN(a) == (primitive == MaximumF || primitive == MinimumF) ? a : b;
  bool isBelow = a < b || (hasSignBit(a) && !hasSignBit(b));
  return isBelow == (primitive == MaximumF || primitive == MaxNumF) ? b : a;
}

template <typename Float>
bool compareFloats(uint16_t outcomes, const Float &a, const Float &b) {
  using namespace outcome;
  return (outcomes & (a < b ? kLess : b < a ? kGreater : a == b ? kEqual : kUnordered)) != 0;
}

} // namespace alsp::dialects
