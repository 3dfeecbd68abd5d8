#include "dialects/evaluate/Action.h"

#include "llvm/ADT/StringMap.h"

namespace alsp::dialects {

Action actionOf(const ir::Operation &op) {
  using enum Action;
  static const llvm::StringMap<Action> actions{
      {"affine.dma_start", TransferStart},
      {"affine.dma_wait", TransferWait},
      {"affine.prefetch", Nothing},
      {"builtin.unrealized_conversion_cast", Forward},
      {"cf.br", Branch},
      {"cf.cond_br", ConditionalBranch},
      {"cf.switch", Switch},
      {"func.call_indirect", IndirectCall},
      {"index.sizeof", IndexWidth},
      {"linalg.index", LoopIndex},
      {"memref.alloca", StackAllocate},
      {"memref.alloca_scope", AllocationScope},
      {"memref.copy", Copy},
      {"memref.dealloc", Free},
      {"memref.dma_start", TransferStart},
      {"memref.dma_wait", TransferWait},
      {"memref.prefetch", Nothing},
      {"memref.rank", Rank},
      {"memref.realloc", Reallocate},
      {"scf.if", If},
      {"scf.index_switch", IndexSwitch},
      {"ub.poison", Poison},
      {"ub.unreachable", Unreachable},
      {"vector.bitcast", BitCast},
      {"vector.broadcast", Broadcast},
      {"vector.compressstore", PackedAccess},
      {"vector.contract", Contraction},
      {"vector.deinterleave", Deinterleave},
      {"vector.expandload", PackedAccess},
      {"vector.extract", Extract},
      {"vector.extract_strided_slice", ExtractSlice},
      {"vector.from_elements", Regroup},
      {"vector.gather", IndexedAccess},
      {"vector.insert", Insert},
      {"vector.insert_strided_slice", InsertSlice},
      {"vector.interleave", Interleave},
      {"vector.maskedload", MaskedAccess},
      {"vector.maskedstore", MaskedAccess},
      {"vector.multi_reduction", MultiReduction},
      {"vector.outerproduct", OuterProduct},
      {"vector.print", Print},
      {"vector.reduction", Reduction},
      {"vector.scan", Scan},
      {"vector.scatter", IndexedAccess},
      {"vector.shape_cast", Regroup},
      {"vector.shuffle", Shuffle},
      {"vector.step", Step},
      {"vector.to_elements", Regroup},
      {"vector.transfer_read", VectorTransfer},
      {"vector.transfer_write", VectorTransfer},
      {"vector.transpose", Transpose},
      {"vector.type_cast", TypeCast},
  };
  return op.isModelled() ? actions.lookup(op.name.text()) : Unknown;
}

} // namespace alsp::dialects
