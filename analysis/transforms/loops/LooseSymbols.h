#pragma once

// `affine.apply` takes any index for a symbol, except a valid dimension. So a change that makes a
// loaded or carried index known can turn a valid program into an invalid one. So can a change
// to a loop or an `affine.if` whose result MLIR takes for a symbol, whatever its body reads.

#include "module/Module.h"
#include "polyhedral/model/Nest.h"

namespace alsp::transforms {

/// Returns the symbol operands of `affine.apply` that are no valid symbols, and the values from
/// which they are computed. The operations are in the order of the text.
llvm::DenseSet<const ir::Value *> sourcesOfLooseSymbols(const module::Module &module,
                                                        ArrayRef<module::Op *> ops);

/// Whether the result of an inner loop or branch, which is this loop or stands in it, leads to a
/// subscript, a bound or a condition of an affine operation.
bool hasRegionResultInMap(const polyhedral::Nest &nest, polyhedral::Index loop);

} // namespace alsp::transforms
