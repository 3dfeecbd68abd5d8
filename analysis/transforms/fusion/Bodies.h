#pragma once

// What must be done to statements that move from the body of one loop to that of another.

#include "transforms/loops/LoopBuilder.h"

namespace alsp::transforms {

/// Visits an operation, and then all that its regions hold.
void walkWith(Op &op, llvm::function_ref<void(Op &)> visit);

/// Has the operation, and all within it, use what the map has for each value.
void remapUses(LoopBuilder &b, Op &op, const module::ValueMap &map);

/// Has a loop's body compute with its variable less `shift`. The maps of affine operations take the
/// difference in, and any other use gets it from an `affine.apply` at the start of `home`.
void shiftBody(LoopBuilder &b, Op &loop, int64_t shift, module::Block &home);

/// Inserts a copy that lacks the comments before and after the original.
Op &cloneBare(LoopBuilder &b, const Op &op, module::ValueMap &map);

/// Gives a loop other `iter_args`, and keeps its bounds. `arguments` starts with its variable.
void setCarried(LoopBuilder &b, Op &loop, ArrayRef<ir::Value> arguments,
                ArrayRef<ir::Operand> inits);

/// Renames each value that is defined where another of its name has come into sight. The
/// operations are siblings, in their order.
void renameClashes(ir::Context &context, ArrayRef<Op *> ops);

} // namespace alsp::transforms
