#pragma once

// What a structured operation computes from one element of each operand, where its text has no body
// to say so. `linalg.matmul` on f32 gives `3 = arith.mulf 0, 1` and `4 = arith.addf 2, 3`, and
// yields 4.

#include "ir/Operation.h"

namespace alsp::dialects {

/// A body as a list of steps. The values are numbered: first the element of each operand, and then
/// the result of each step.
struct Payload {
  /// An operation with one result and no region. Most are of arith or math. There may also be
  /// `linalg.index`, one of complex, or whatever a short `linalg.map` or `linalg.reduce` names.
  struct Step {
    StringRef name;
    SmallVector<unsigned, 3> operands;
    ir::Type type;
    SmallVector<ir::NamedAttribute, 1> attributes;
  };

  SmallVector<Step, 4> steps;
  /// The value that becomes the element of the only output.
  unsigned yielded = 0;
};

/// Whether a structured operation has its body in its region. If not, the region has no block.
inline bool hasWrittenBody(const ir::Operation &op) { return op.regions[0].blockCount > 0; }

/// Nothing if the body is written, or if the operation is not defined for its types of element.
/// `whyNot` is set only in the second case, and only if that is certain.
std::optional<Payload> payloadOf(ir::Context &context, const ir::Operation &op,
                                 std::string *whyNot = nullptr);

} // namespace alsp::dialects
