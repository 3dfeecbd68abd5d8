#pragma once

// What the operations of arith, math and index compute from scalars. Each has one primitive for
// each result, and `evaluate` is the only definition of a primitive. The interpreter and folding
// both use it, or the templates of Integers.h and Floats.h that it is made of.

#include "dialects/ReductionKind.h"
#include "ir/Operation.h"

#include "llvm/ADT/APInt.h"

namespace alsp::dialects {

enum class Primitive : uint8_t {
  // These take two integers of the result's width.
  AddI,
  SubI,
  MulI,
  And,
  Or,
  Xor,
  MinS,
  MinU,
  MaxS,
  MaxU,
  ShiftLeft,
  ShiftRightS,
  ShiftRightU,
  // These also do, and have undefined behaviour for some divisors.
  DivS,
  DivU,
  CeilDivS,
  CeilDivU,
  FloorDivS,
  RemS,
  RemU,
  /// The remainder that goes with `FloorDivS`, as `mod` in an affine map.
  Mod,

  CompareI,
  MulHighS,
  MulHighU,
  Carry,
  Borrow,
  PowI,
  AbsI,
  LeadingZeros,
  TrailingZeros,
  Population,
  /// These two widen or narrow, and the first also serves for a cast that keeps the bits.
  ResizeS,
  ResizeU,
  Select,

  // These take two floats of the result's type.
  AddF,
  SubF,
  MulF,
  DivF,
  MaximumF,
  MinimumF,
  MaxNumF,
  MinNumF,

  CompareF,
  RemF,
  CopySign,
  NegF,
  AbsF,
  Fma,
  Clamp,
  PowFI,
  RoundToWhole,
  FlushDenormal,
  /// Whether the float is in one of the `llvm::FPClassTest` classes of `detail`.
  Classify,
  /// The function of the C library whose number is `detail`.
  Library,
  ConvertF,
  ScaleUp,
  ScaleDown,
  SignedToFloat,
  UnsignedToFloat,
  FloatToSigned,
  FloatToUnsigned,
};

inline bool isDivision(Primitive primitive) {
  return primitive >= Primitive::DivS && primitive <= Primitive::Mod;
}

/// A comparison's `detail` is the set of outcomes for which it is true.
namespace outcome {
constexpr uint16_t kLess = 1;
constexpr uint16_t kEqual = 2;
constexpr uint16_t kGreater = 4;
constexpr uint16_t kUnordered = 8;
/// This is no outcome. It says that integers are read as unsigned.
constexpr uint16_t kUnsigned = 16;
} // namespace outcome

/// What an operation promises of its operands. Its result is poison if they break the promise.
namespace promise {
constexpr uint8_t kNoSignedWrap = 1;
constexpr uint8_t kNoUnsignedWrap = 2;
constexpr uint8_t kExact = 4;
constexpr uint8_t kNoNaN = 8;
constexpr uint8_t kNoInfinity = 16;
/// This is no promise. Other fast-math flags let a compiler give another result than ours.
constexpr uint8_t kApproximate = 32;
} // namespace promise

/// An integer, index or float type, apart from any context. An index has 64 bits.
struct Format {
  unsigned width = 64;
  /// It is null for an integer.
  const llvm::fltSemantics *semantics = nullptr;

  bool operator==(const Format &) const = default;
};

/// Nothing for any other type, and for an integer of no bits.
std::optional<Format> formatOf(ir::Type type);

/// A primitive, with all that its result depends on apart from the operands' values.
struct ScalarOp {
  Primitive primitive = Primitive::AddI;
  /// The formats of the result, of the first operand, and of the last.
  Format result;
  Format first;
  Format last;
  /// The outcomes of a comparison, an `llvm::RoundingMode`, or what the primitive says.
  uint16_t detail = 0;
  uint8_t promises = 0;
};

/// The primitive on operands that have the format of its result.
inline ScalarOp uniformOp(Primitive primitive, Format format = {}, uint8_t promises = 0) {
  return {primitive, format, format, format, 0, promises};
}

enum class Validity : uint8_t {
  Defined,
  Poison,
  // These two are undefined behaviour.
  DivisionByZero,
  DivisionOverflow,
  /// The host cannot compute it in this format.
  Unavailable,
};

struct Evaluated {
  llvm::APInt bits;
  Validity validity = Validity::Defined;
};

/// Each operand is given as its bits.
Evaluated evaluate(const ScalarOp &op, ArrayRef<llvm::APInt> operands);

/// Evaluates a primitive of two indices. Returns nothing unless the result is defined.
std::optional<int64_t> evaluateIndex(Primitive primitive, int64_t lhs, int64_t rhs,
                                     uint8_t promises = 0);

/// What an elementwise operation computes for each of its results, given the types of single
/// elements. It is empty for any other operation.
SmallVector<ScalarOp, 2> scalarOpsOf(StringRef name, ArrayRef<ir::NamedAttribute> attributes,
                                     ArrayRef<ir::Type> operands, ArrayRef<ir::Type> results);
SmallVector<ScalarOp, 2> scalarOpsOf(const ir::Operation &op);

/// `Assign` has none.
std::optional<Primitive> primitiveOf(ReductionKind kind);

/// Whether the operation has fast-math flags, which let a compiler change its result.
bool allowsFastMath(const ir::Operation &op);

} // namespace alsp::dialects
