#pragma once

// Subscripts and the bound groups of `affine.parallel` are written inline, as in `%A[%i + 1]`. That
// notation cannot say all that a map and its operands can, so operations are adjusted before they
// are printed.

#include "module/Module.h"

namespace alsp::module {

/// Makes a value that is both a dimension and a symbol of one group a symbol throughout, since its
/// first mention decides for all. Where mlir-opt 22 would mistake one result of an operation for
/// another, an `affine.apply` gives the result a name of its own. Returns whether it added any.
/// With `onlyChanged` it leaves alone what the user wrote and no pass has changed.
bool prepareInlineMaps(Module &module, bool onlyChanged);

} // namespace alsp::module
