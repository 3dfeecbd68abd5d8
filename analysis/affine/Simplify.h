#pragma once

// Simplifies expressions, maps and sets by flattening them. Values over the integers are preserved
// wherever each divisor is at least 1.

#include "affine/Map.h"

namespace alsp::affine {

/// Collects like terms, and writes dimensions by position, then symbols, then quotients and
/// products as they were met, then the constant. For pure affine expressions that is MLIR's form.
///
/// The expression comes back unchanged if a coefficient would overflow, a divisor is a constant
/// below 1, it has over 2,000,000 nodes or divisions nested 256 deep, or flattening takes more than
/// 4096 steps and 16 for each node.
Expr simplify(Expr expr);
Map simplify(Map map);

/// Simplifies each constraint, divides it by its common factor, puts equalities first, and drops
/// those that always hold or that a parallel one implies. It gives `0 == 0` if none is left, and `1
/// == 0` if one or two of them show that the set is empty. It is not a full test for emptiness.
IntegerSet simplify(const IntegerSet &set);

/// Simplifies an expression unless that makes it longer, as it would `d0 mod 4 + d1`. Use this for
/// anything that people will read.
Expr shorten(Expr expr);
Map shorten(Map map);

} // namespace alsp::affine
