#pragma once

// Turns the loads and stores of elements within a loop into values, which pass through the
// `iter_args` of that loop and of those in it, and through the results of `affine.if`.

#include "transforms/loops/LoopBuilder.h"
#include "transforms/memory/LoopContents.h"

namespace alsp::transforms {

/// All the accesses of one location within a loop, in the order of the text.
using Accumulator = SmallVector<MemoryUse *, 2>;

struct CarriedElement {
  Accumulator uses;
  /// The two of those that go before and after the loop. Their addresses are already outside it.
  MemoryUse *load = nullptr;
  MemoryUse *store = nullptr;
};

void threadValues(LoopBuilder &b, MemoryModel &model, Op &loop, const LoopContents &contents,
                  ArrayRef<CarriedElement> elements);

} // namespace alsp::transforms
