#pragma once

// Explains a loop bound that uses a variable of the same loop. To the checker that is only an
// undefined name, since the variables exist in the body alone.

#include "ir/Diagnostic.h"
#include "ir/Operation.h"

namespace alsp::dialects {

/// A place where the bound of one variable names another, or itself. Both are positions.
struct OwnVariableUse {
  size_t bounded = 0;
  size_t used = 0;
  LocalRange range;
  bool isInUpperBound = false;
};

/// Each such place in the custom form of an affine loop, in the order of the text.
SmallVector<OwnVariableUse> ownVariableUses(const ir::Operation &op);

/// Whether the operand names one of the loop's own variables, as an earlier one does. The error
/// about the earlier one covers both.
bool repeatsOwnVariable(const ir::Operation &op, const ir::Operand &operand);

/// Rewords the error about an undefined operand if that is one of the loop's own variables. Where
/// the bounds look like a tile's, it adds a fix that names the tile's start instead.
void explainOwnVariable(const ir::Operation &op, const ir::Operand &operand,
                        ir::LocalDiagnostic &error);

} // namespace alsp::dialects
