#pragma once

// A typed view of `vector.transfer_read` and `vector.transfer_write`, on memrefs and on tensors.

#include "ir/Interfaces.h"

namespace alsp::dialects {

/// A transfer whose map suits its types.
struct Transfer {
  /// The memref or tensor, and the subscripts of the vector's first lane.
  const ir::Operand *base = nullptr;
  ArrayRef<ir::Operand> indices;
  ir::Type vector;
  /// A write has the first, and a read the second, which it gives for each lane that it leaves out.
  const ir::Operand *stored = nullptr;
  const ir::Operand *padding = nullptr;
  /// As in `ir::ElementAccess`. A `vector.mask` around the operation may give the mask instead.
  const ir::Operand *mask = nullptr;
  /// For each dimension of the vector, the dimension of the base along which it runs, or 0 for a
  /// broadcast. If the base's elements are vectors, their dimensions come last and have no entry.
  affine::Map permutation;
  /// For each entry, whether its lanes are promised to be within the base. Otherwise those past the
  /// end are left out.
  SmallVector<bool, 4> isInBounds;
};

std::optional<Transfer> asTransfer(const ir::Operation &op);

/// The type of the mask of a transfer that has this vector and this map.
ir::Type maskTypeOf(ir::Context &context, ir::Type vector, affine::Map permutation);

} // namespace alsp::dialects
