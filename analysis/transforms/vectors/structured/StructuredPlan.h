#pragma once

// Decides how a structured operation of linalg becomes vector operations: which of its loops run as
// lanes, and which in turn. A loop that cannot run as lanes, such as the window of a convolution,
// stays a loop, so the operation is refused only if no lanes are left.

#include "dialects/ReductionKind.h"
#include "dialects/linalg/OperandVector.h"
#include "dialects/linalg/Structured.h"
#include "transforms/vectors/structured/Definitions.h"

namespace alsp::transforms {

struct VectorOptions {
  /// The lanes of each loop, from the first. A loop that has 0 or no entry gets its whole range.
  SmallVector<int64_t> sizes;
  /// Float sums and products may change their order.
  bool reassociates = false;
};

struct StructuredPlan {
  struct Loop {
    /// The length of the vectors in it, or 0 if they have no dimension for it.
    int64_t lanes = 0;
    /// Its range may exceed one vector, so it is still a loop.
    bool isRepeated = false;
    /// A vector may reach past the end of its range.
    bool isMasked = false;
  };
  struct Reduction {
    const module::Op *combiner = nullptr;
    dialects::ReductionKind kind = dialects::ReductionKind::AddI;
  };

  /// Why the operation must stay as it is.
  std::string refusal;
  /// What the user asked for and does not get.
  std::string remark;

  dialects::Structured structured;
  SmallVector<Loop> loops;
  /// The body with its arguments. Where none is written, it is made for the plan.
  module::Block *body = nullptr;
  ArrayRef<ir::Value> arguments;
  SmallVector<ir::Operand> yielded;
  /// For each operand, its vector. That of an input which the body does not use is missing.
  SmallVector<std::optional<dialects::OperandVector>> vectors;
  /// For each output, how lanes are combined into one of its elements, if they are.
  SmallVector<std::optional<Reduction>> reductions;
  /// How often the body uses each value, and which values become vectors.
  llvm::DenseMap<const ir::Value *, unsigned> useCounts;
  llvm::DenseSet<const ir::Value *> varying;
};

/// It changes nothing, and takes it that no output overlaps another operand.
StructuredPlan planVectors(module::Module &module, const Definitions &definitions,
                           const module::Op &op, const VectorOptions &options);

/// Puts vector operations in the place of `op`.
void emitVectors(module::Module &module, Definitions &definitions, module::Op &op,
                 const StructuredPlan &plan);

struct TensorExtractOp {
  static constexpr llvm::StringLiteral kName = "tensor.extract";
};

} // namespace alsp::transforms
