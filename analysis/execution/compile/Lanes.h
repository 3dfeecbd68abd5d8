#pragma once

// Counts through the lanes of a vector, which are in row-major order.

#include "ir/Type.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace alsp::execution {

using Point = SmallVector<int64_t>;

/// A scalar has the shape of a vector with no dimensions.
inline ArrayRef<int64_t> shapeOf(ir::Type type) {
  return type.is(ir::TypeKind::Vector) ? type.shape() : ArrayRef<int64_t>();
}

inline size_t laneAt(ArrayRef<int64_t> shape, ArrayRef<int64_t> point) {
  size_t lane = 0;
  for (auto [size, index] : llvm::zip(shape, point))
    lane = (lane * size) + index;
  return lane;
}

/// Each size must be positive.
inline void forEachPoint(ArrayRef<int64_t> shape, llvm::function_ref<void(const Point &)> visit) {
  Point point(shape.size());
  for (size_t moved = 1; moved > 0;) {
    visit(point);
    for (moved = shape.size(); moved > 0 && ++point[moved - 1] == shape[moved - 1]; --moved)
      point[moved - 1] = 0;
  }
}

} // namespace alsp::execution
