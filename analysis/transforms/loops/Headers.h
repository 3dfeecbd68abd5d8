#pragma once

// The bounds that the loops of a band need when they are nested in another order.

#include "transforms/loops/ParameterClamps.h"

namespace alsp::transforms {

struct Headers {
  MapInputs inputs;
  ParameterClamps clamps;
  /// There is one for each new depth, unless the variable there keeps its bounds.
  SmallVector<std::optional<Extent>> extents;
  /// The body runs where one of these holds. They say what no bound can.
  std::vector<Condition> guards;
};

/// `order` has the old depth of the variable at each new one. Returns nothing if the bounds cannot
/// be written as affine ones, or could overflow.
std::optional<Headers> headersInOrder(const Band &band, ArrayRef<size_t> order);

} // namespace alsp::transforms
