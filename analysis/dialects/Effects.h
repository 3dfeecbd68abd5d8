#pragma once

// The effects of any operation, and the answers that many definitions share.

#include "ir/Interfaces.h"

namespace alsp::dialects {

/// `isTensor` says whether an operand is known to be a tensor, which some operations take in place
/// of a memref.
ir::Effects effectsOf(const ir::Operation &op, llvm::function_ref<bool(size_t)> isTensor = {});

ir::Effects noEffects(const ir::Operation &op);
/// The effects of a transfer that goes on after the operation that starts it has returned.
ir::Effects asynchronousEffects(const ir::Operation &op);

/// The access of an operation whose operand "memref" is followed by its indices, and by nothing
/// else.
ir::ElementAccess indexedAccess(const ir::Operation &op, ir::EffectKind kind);
template <ir::EffectKind Kind>
ir::ElementAccess indexedAccess(const ir::Operation &op) {
  return indexedAccess(op, Kind);
}

/// Describes a view of the first operand that needs no numbers.
template <ir::Provenance::Kind Kind>
ir::Provenance viewOfSource(const ir::Operation &op, size_t /*result*/) {
  return {Kind, op.operands.data()};
}

/// Reads a predicate such as `slt`.
ir::Comparison comparisonNamed(StringRef predicate);

} // namespace alsp::dialects
