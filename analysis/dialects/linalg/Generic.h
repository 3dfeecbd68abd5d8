#pragma once

// A typed view of `linalg.generic`, for hover and for the passes.

#include "ir/Operation.h"

namespace alsp::dialects {

/// A `linalg.generic` whose maps suit its operands.
struct Generic {
  /// There is one map for each operand.
  SmallVector<affine::Map> maps;

  struct Loop {
    /// The first dimension of an operand that is indexed by this loop alone.
    size_t operand = 0;
    size_t dimension = 0;
    /// `kDynamic` if it is not known.
    int64_t range = 0;
    bool isReduction = false;
  };
  SmallVector<Loop> loops;
};

std::optional<Generic> asGeneric(const ir::Operation &op);

/// A vector is one element, as a scalar is.
inline bool isIndexed(ir::Type operand) {
  return operand.isMemRef() || operand.is(ir::TypeKind::Tensor);
}
inline ir::Type elementOfOperand(ir::Type operand) {
  return isIndexed(operand) ? operand.element() : operand;
}

} // namespace alsp::dialects
