#pragma once

// The strides and offsets of memref types, and the checks that the view operations share.

#include "dialects/Common.h"

namespace alsp::dialects {

/// Where a memref's elements lie. Any number may be `kDynamic`.
struct Strides {
  SmallVector<int64_t> strides;
  int64_t offset = 0;

  bool operator==(const Strides &) const = default;
};

/// Whether the memref has no layout, or one that MLIR takes for none.
bool hasIdentityLayout(Type memref);

/// Nothing unless the layout is known to be strided.
std::optional<Strides> stridesOf(Type memref);

/// Dynamic if an operand is, or on overflow. Zero times anything is zero.
int64_t sizeProduct(int64_t a, int64_t b);
int64_t sizeSum(int64_t a, int64_t b);

/// Whether two sizes could be equal at run time.
inline bool mayBeEqual(int64_t a, int64_t b) { return a == b || a == kDynamic || b == kDynamic; }

/// The memref with another shape and a strided layout.
Type withLayout(Context &context, Type memref, ArrayRef<int64_t> shape, const Strides &layout);

/// Reports that the operation's result should be `wanted`, and offers that.
void reportResultType(Verifier &v, const Operation &op, Type wanted, std::string mlirMessage);

/// Checks that the result has the element type and memory space of the first operand.
bool checkSameElementAndSpace(Verifier &v, const Operation &op);
bool checkSameSpace(Verifier &v, const Operation &op);
bool checkIdentityLayout(Verifier &v, const Operation &op, Type memref);
constexpr llvm::StringLiteral kNotStrided = "must be strided memref of any type values";
/// Reports a layout only if it is known to have no strides.
bool checkStrided(Verifier &v, const Operation &op, Type memref, LocalRange range,
                  StringRef mlirMessage = kNotStrided);
/// Checks the first operand and the first result.
bool checkBothStrided(Verifier &v, const Operation &op, StringRef mlirMessage = kNotStrided);

/// Checks the lengths of the offsets, sizes and strides of a slice, and their signs.
bool checkWindowLists(Verifier &v, const Operation &op, size_t offsetCount, size_t rank);
/// Checks that the constants among them stay within `whole`.
bool checkWindowBounds(Verifier &v, const Operation &op, Type whole, StringRef noun, Code code);
/// The dimensions that remain when some of size 1 are dropped to give `type`, if that can be done.
/// With `strides`, theirs must match too.
std::optional<SmallVector<size_t>> keptDimensions(ArrayRef<int64_t> sizes, Type type,
                                                  const Strides *strides = nullptr,
                                                  const Strides *wanted = nullptr);

using Groups = SmallVector<SmallVector<int64_t>>;
/// The groups of the expanded type's dimensions, if they give the collapsed type's shape.
std::optional<Groups> checkReassociation(Verifier &v, const Operation &op, Type collapsed,
                                         Type expanded);

/// Checks that each `?` in the result's shape has an operand.
bool checkDynamicSizes(Verifier &v, const Operation &op, ArrayRef<Operand> sizes,
                       std::string mlirMessage);

/// Records which of the result's sizes are symbols, given the operands for the dynamic ones.
void describeSizes(Verifier &v, const Operation &op, ArrayRef<Operand> sizes, ValueFacts &facts);

} // namespace alsp::dialects
