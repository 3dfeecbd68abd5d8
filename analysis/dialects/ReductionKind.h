#pragma once

// The kinds of reduction that `affine.parallel` and `memref.atomic_rmw` name, and what each means.

#include "ir/Operation.h"

namespace alsp::dialects {

/// Numbered as the generic form numbers them.
enum class ReductionKind : uint8_t {
  AddF,
  AddI,
  AndI,
  Assign,
  MaximumF,
  MaxNumF,
  MaxS,
  MaxU,
  MinimumF,
  MinNumF,
  MinS,
  MinU,
  MulF,
  MulI,
  OrI,
  XOrI,
};

/// The keyword of each kind, in order.
inline constexpr llvm::StringLiteral kReductionKeywords[] = {
    "addf",     "addi",    "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
    "minimumf", "minnumf", "mins", "minu",   "mulf",     "muli",    "ori",  "xori"};

inline StringRef keywordOf(ReductionKind kind) {
  return kReductionKeywords[static_cast<size_t>(kind)];
}
inline ReductionKind reductionKindOf(ir::Attribute value) {
  return static_cast<ReductionKind>(value.integer());
}

/// The operation of arith that combines two values, without its dialect. `Assign` has none.
StringRef combinerOf(ReductionKind kind);
/// The kind that an operation combines by, if its uses may be grouped and ordered in any way.
std::optional<ReductionKind> reductionKindCombinedBy(const ir::Operation &op);

/// Whether another order may round differently.
inline bool rounds(ReductionKind kind) {
  return kind == ReductionKind::AddF || kind == ReductionKind::MulF;
}

/// Whether mlir-opt 22 accepts it in an `affine.parallel` over a type that arith can combine. Its
/// verifier forgets some kinds, and asks for signed or unsigned types with others.
bool isAcceptedByMlir(ReductionKind kind);

/// The value that leaves any other unchanged. It is null for `Assign`, and for a type that arith
/// cannot combine.
ir::Attribute identityOf(ir::Context &context, ReductionKind kind, ir::Type type);

} // namespace alsp::dialects
