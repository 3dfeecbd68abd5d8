#pragma once

// Typed views of operations, for the passes that must tell them apart. A view names an operation's
// operands and attributes, and holds nothing but a reference. The operation must have no error.
//
//   if (std::optional<ForOp> loop = dynCast<ForOp>(op))
//     use(loop->step(), loop->inits());

#include "dialects/ReductionKind.h"
#include "dialects/affine/MapUse.h"

namespace alsp::dialects {

template <typename... Views>
bool isOp(const ir::Operation &op) {
  return (op.is(Views::kName) || ...);
}

template <typename View>
std::optional<View> dynCast(const ir::Operation &op) {
  return isOp<View>(op) ? std::optional(View{op}) : std::nullopt;
}

inline bool isAffine(const ir::Operation &op) {
  return op.isModelled() && ir::dialectOf(op.name.text()) == "affine";
}

struct ForOp {
  static constexpr llvm::StringLiteral kName = "affine.for";
  const ir::Operation &op;

  int64_t step() const { return op.attribute("step").integer(); }
  ArrayRef<ir::Operand> inits() const { return op.operands.take_back(op.results.size()); }
  /// The arguments that `iter_args` binds.
  ArrayRef<ir::Value> carried() const { return op.regions[0].arguments.drop_front(); }
};

struct ParallelOp {
  static constexpr llvm::StringLiteral kName = "affine.parallel";
  const ir::Operation &op;

  SmallVector<ReductionKind> reductions() const;
};

struct IfOp {
  static constexpr llvm::StringLiteral kName = "affine.if";
  const ir::Operation &op;

  affine::IntegerSet set() const { return op.attribute("condition").set(); }
  MapUse constraints() const { return {op.attribute("condition").map(), op.operands}; }
};

/// An operation that computes one index from the results of a map.
struct MapOp {
  const ir::Operation &op;

  MapUse use() const { return {op.attribute("map").map(), op.operands}; }
};

struct ApplyOp : MapOp {
  static constexpr llvm::StringLiteral kName = "affine.apply";
};
struct MinOp : MapOp {
  static constexpr llvm::StringLiteral kName = "affine.min";
};
struct MaxOp : MapOp {
  static constexpr llvm::StringLiteral kName = "affine.max";
};

struct LinalgIndexOp {
  static constexpr llvm::StringLiteral kName = "linalg.index";
  const ir::Operation &op;

  size_t loop() const { return op.attribute("dim").integer(); }
};

// The rest need only be recognised.
#define ALSP_PLAIN_VIEW(View, name)                                                                \
  struct View {                                                                                    \
    static constexpr llvm::StringLiteral kName = name;                                             \
  };
ALSP_PLAIN_VIEW(YieldOp, "affine.yield")
ALSP_PLAIN_VIEW(LoadOp, "affine.load")
ALSP_PLAIN_VIEW(StoreOp, "affine.store")
ALSP_PLAIN_VIEW(PrefetchOp, "affine.prefetch")
ALSP_PLAIN_VIEW(VectorLoadOp, "affine.vector_load")
ALSP_PLAIN_VIEW(VectorStoreOp, "affine.vector_store")
ALSP_PLAIN_VIEW(DmaStartOp, "affine.dma_start")
ALSP_PLAIN_VIEW(DmaWaitOp, "affine.dma_wait")
ALSP_PLAIN_VIEW(LinearizeOp, "affine.linearize_index")
ALSP_PLAIN_VIEW(DelinearizeOp, "affine.delinearize_index")
ALSP_PLAIN_VIEW(LinalgYieldOp, "linalg.yield")
ALSP_PLAIN_VIEW(MemRefCastOp, "memref.cast")
ALSP_PLAIN_VIEW(ModuleOp, "builtin.module")
#undef ALSP_PLAIN_VIEW

/// A `min` or `max` of arith.
struct Extremum {
  bool isMax = false;
  enum class Of : uint8_t { Signed, Unsigned, FloatsWithNaN, FloatsWithoutNaN } of = Of::Signed;
};

std::optional<Extremum> asExtremum(const ir::Operation &op);

/// A division of arith that does not round towards zero.
struct RoundingDivision {
  bool roundsUp = false;
  bool isSigned = false;
};

std::optional<RoundingDivision> asRoundingDivision(const ir::Operation &op);

} // namespace alsp::dialects
