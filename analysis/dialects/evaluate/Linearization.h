#pragma once

// What `affine.linearize_index` and `affine.delinearize_index` compute, in terms of primitives.
// Folding gives these templates numbers, and the interpreter gives them registers.

#include "dialects/evaluate/Primitive.h"

namespace alsp::dialects {

/// There is a size for each index but the first. `apply(primitive, a, b)` combines two indices.
template <typename T, typename Apply>
T linearized(ArrayRef<T> indices, ArrayRef<T> sizes, Apply apply) {
  T sum = indices[0];
  for (auto [size, index] : llvm::zip(sizes, indices.drop_front()))
    sum = apply(Primitive::AddI, apply(Primitive::MulI, sum, size), index);
  return sum;
}

/// There is a size for each result but the first, and each must be positive.
template <typename T, typename Apply>
SmallVector<T> delinearized(T index, ArrayRef<T> sizes, Apply apply) {
  SmallVector<T> digits;
  for (const T &size : llvm::reverse(sizes)) {
    digits.push_back(apply(Primitive::Mod, index, size));
    index = apply(Primitive::FloorDivS, index, size);
  }
  digits.push_back(index);
  std::ranges::reverse(digits);
  return digits;
}

} // namespace alsp::dialects
