#pragma once

// What an operation does when it is executed, where neither its interfaces nor a primitive say all
// of it. The interpreter asks this, and so need not know the names of operations.

#include "ir/Operation.h"

namespace alsp::dialects {

enum class Action : uint8_t {
  Unknown,
  /// It only gives a hint, as a prefetch does.
  Nothing,
  Poison,
  IndexWidth,
  /// It gives its operands back, if its results have their types.
  Forward,

  If,
  IndexSwitch,
  Branch,
  ConditionalBranch,
  Switch,
  Unreachable,
  IndirectCall,

  StackAllocate,
  AllocationScope,
  Reallocate,
  Free,
  Copy,
  Rank,
  TransferStart,
  TransferWait,
  LoopIndex,

  // The rest are of the vector dialect. These access memory.
  VectorTransfer,
  MaskedAccess,
  IndexedAccess,
  PackedAccess,
  TypeCast,
  // These combine lanes.
  Reduction,
  MultiReduction,
  Contraction,
  OuterProduct,
  Scan,
  // These move lanes, or make them.
  Broadcast,
  /// Its results have the lanes of its operands, in the same order.
  Regroup,
  Extract,
  Insert,
  ExtractSlice,
  InsertSlice,
  Shuffle,
  Interleave,
  Deinterleave,
  Transpose,
  BitCast,
  Step,
  Print,
};

Action actionOf(const ir::Operation &op);

} // namespace alsp::dialects
