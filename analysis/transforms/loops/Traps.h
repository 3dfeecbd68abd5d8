#pragma once

// What may trap, and so must not come to run where it did not. MLIR calls some operations pure that
// its own lowering lets trap, such as a division by zero.

#include "polyhedral/model/Nest.h"

namespace alsp::transforms {

/// Whether some divisor is not a positive constant.
bool dividesByVariable(ArrayRef<affine::Expr> exprs);

/// Such an operation cannot trap if its second operand is 1. A negative power divides too.
bool dividesIntegers(const ir::Operation &op);

/// `operands` has what is known of its operands, or is empty. Its regions are not looked into.
bool mayTrap(const ir::Operation &op, ArrayRef<polyhedral::Statement::Use> operands);

} // namespace alsp::transforms
