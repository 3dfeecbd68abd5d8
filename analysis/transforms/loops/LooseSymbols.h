#pragma once

// `affine.apply` takes any index for a symbol, except a valid dimension. So a change that makes a
// loaded or carried index known can turn a valid program into an invalid one.

#include "module/Module.h"

namespace alsp::transforms {

/// Returns the symbol operands of `affine.apply` that are no valid symbols, and the values from
/// which they are computed. The operations are in the order of the text.
llvm::DenseSet<const ir::Value *> sourcesOfLooseSymbols(const module::Module &module,
                                                        ArrayRef<module::Op *> ops);

} // namespace alsp::transforms
