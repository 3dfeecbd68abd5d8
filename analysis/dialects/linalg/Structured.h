#pragma once

// A typed view of the structured operations of linalg: `linalg.generic` and all that abbreviate it,
// such as `linalg.matmul`, `linalg.reduce` and the convolutions. Each is a perfect loop nest whose
// body combines one element of each operand. `Payload.h` gives the body where none is written.

#include "ir/Diagnostic.h"
#include "ir/Interfaces.h"

namespace alsp::dialects {

/// A structured operation whose maps suit its operands.
struct Structured : ir::Indexing {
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

/// Nothing for any other operation, or if the maps do not suit the operands. `faults` is then told
/// why.
std::optional<Structured> asStructured(ir::Context &context, const ir::Operation &op,
                                       ir::Reporter *faults = nullptr);

/// Whether the static sizes of the operands agree with the ranges of the loops. As in MLIR, the
/// subscripts are tried only in the first iteration and in the last.
bool hasFittingSizes(const ir::Operation &op, const Structured &structured,
                     ir::Reporter *faults = nullptr);

/// A vector is one element, as a scalar is.
inline bool isIndexed(ir::Type operand) {
  return operand.isMemRef() || operand.is(ir::TypeKind::Tensor);
}
inline ir::Type elementOfOperand(ir::Type operand) {
  return isIndexed(operand) ? operand.element() : operand;
}
inline size_t rankOfOperand(ir::Type operand) { return isIndexed(operand) ? operand.rank() : 0; }

} // namespace alsp::dialects
