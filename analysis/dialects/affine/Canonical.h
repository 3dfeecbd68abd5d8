#pragma once

// Rewrites of a map together with its operands, which passes and code actions share.

#include "dialects/affine/MapUse.h"

namespace alsp::dialects {

struct OwnedUse {
  affine::Map map;
  SmallVector<ir::Operand> operands;

  OwnedUse(affine::Map map, ArrayRef<ir::Operand> operands) : map(map), operands(operands) {}
  OwnedUse(const MapUse &use) : OwnedUse(use.map, use.operands) {}
  MapUse view() const { return {map, operands}; }
  bool operator==(const OwnedUse &other) const;
};

/// What is known of the values that operands use.
class ValueOracle {
public:
  virtual ~ValueOracle() = default;
  /// The map and operands of the `affine.apply` that defines it, if one does.
  virtual std::optional<MapUse> applyOf(const ir::Operand &operand) = 0;
  virtual std::optional<int64_t> constantOf(const ir::Operand &operand) = 0;
  virtual bool isSymbol(const ir::Operand &operand) = 0;

  SmallVector<std::optional<int64_t>> constantsOf(ArrayRef<ir::Operand> operands);
};

/// Merges repeated operands, and drops unused ones.
OwnedUse withoutSpareInputs(const OwnedUse &use);
OwnedUse withConstantsFolded(const OwnedUse &use, ValueOracle &oracle);
/// Puts the map of each `affine.apply` among the operands in its place, and so on along the chain.
OwnedUse withAppliesComposed(const OwnedUse &use, ValueOracle &oracle);
/// As MLIR leaves it: a dimension that is a valid symbol becomes one, and then constants are folded
/// and spare inputs dropped.
OwnedUse canonical(const OwnedUse &use, ValueOracle &oracle);

} // namespace alsp::dialects
