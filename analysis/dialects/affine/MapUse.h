#pragma once

// Views of affine operations, for the layers above.

#include "ir/Operation.h"

namespace alsp::dialects {

/// A map, applied to one operand for each of its inputs.
struct MapUse {
  affine::Map map;
  ArrayRef<ir::Operand> operands;

  /// Spells expressions of the map in the user's names, as in `%i + 32, %N`.
  std::string spell(ArrayRef<affine::Expr> exprs) const;
  /// Spells them as source for one list of subscripts or one bound of `affine.parallel`, as in
  /// `%i + 32, symbol(%N)`. There the first mention of a value decides whether it is a dimension,
  /// so a value that is both a dimension and a symbol is written as a symbol throughout.
  std::string spellInline(ArrayRef<affine::Expr> exprs) const;
  /// Whether mlir-opt 22 reads `spellInline` rightly. Within one list it looks a value up without
  /// its `#1`, so it misreads or rejects any other mention of `%p` beside `%p#1`.
  bool canSpellInline(ArrayRef<affine::Expr> exprs) const;
};

/// One side of a loop: a flat map, whose results are divided into a group for each variable.
struct Bounds : MapUse {
  SmallVector<int64_t> groupSizes;
  /// Where each group starts among the results, and where the last ends.
  SmallVector<size_t> groupStarts;

  size_t groupCount() const { return groupSizes.size(); }
  ArrayRef<affine::Expr> group(size_t index) const {
    return map.results().slice(groupStarts[index], groupSizes[index]);
  }
};

/// An `affine.for` or `affine.parallel`. Its lists differ in length if it has an error.
struct Loop {
  ArrayRef<ir::Value> variables;
  Bounds lower;
  Bounds upper;
  SmallVector<int64_t> steps;
};

/// The values of `lowerBoundsGroups` or `upperBoundsGroups`.
SmallVector<int64_t> groupSizesOf(ir::Attribute groups);

/// Nothing for another operation, or one whose maps do not suit their operands and groups.
std::optional<Loop> asLoop(const ir::Operation &op);

/// A memref with its subscripts.
struct Access {
  const ir::Operand *memref = nullptr;
  MapUse subscripts;
};

/// The accesses of a verified load, store, prefetch or DMA operation, in the order of its operands.
SmallVector<Access, 3> accessesOf(const ir::Operation &op);

/// Each map or set of a verified affine operation, with its operands. Others have none.
SmallVector<MapUse, 3> mapUsesOf(const ir::Operation &op);

} // namespace alsp::dialects
