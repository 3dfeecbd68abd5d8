#pragma once

// Subscripts and the bound groups of `affine.parallel` are written inline, as in `%A[%i + 1]`. That
// notation cannot say all that a map and its operands can, so operations are adjusted before they
// are printed.

#include "transforms/Module.h"

namespace alsp::transforms {

/// Makes a value that is both a dimension and a symbol of one map a symbol throughout, since its
/// first mention decides for all. Where mlir-opt 22 would mistake one result of an operation for
/// another, an `affine.apply` gives the result a name of its own. Returns whether it added any.
bool prepareInlineMaps(Module &module);

} // namespace alsp::transforms
