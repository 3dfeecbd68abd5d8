#pragma once

// The vector that holds the elements of one operand of a structured operation, when some of its
// loops run as lanes. Hover shows it, and the vectorizer reads and writes it.

#include "affine/Map.h"
#include "ir/Basics.h"

namespace alsp::dialects {

/// It has a dimension for each subscript that differs between lanes, in the order of the operand.
/// So a constant subscript has none. Its mask has the same shape.
struct OperandVector {
  SmallVector<int64_t> shape;
  /// For each of its dimensions, that of the operand and the loop along which it runs.
  SmallVector<unsigned> dimensions;
  SmallVector<unsigned> loops;
};

/// `lanes` has the length of the vector in each loop, or 0 for a loop that runs in turn. There is
/// no such vector unless each subscript counts up with at most one of the others, and no two share
/// one.
std::optional<OperandVector> vectorOfOperand(affine::Map map, ArrayRef<int64_t> lanes);

/// The loops that a subscript mentions.
SmallVector<unsigned> loopsIn(affine::Expr subscript);
/// Whether the subscript grows by 1 whenever the loop's variable does.
bool countsUpWith(affine::Map map, affine::Expr subscript, unsigned loop);

} // namespace alsp::dialects
