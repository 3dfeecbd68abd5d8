#pragma once

// Recognises a loop over one tile that lacks the `min` which would end it at the end of the buffer.

#include "ir/Diagnostic.h"
#include "polyhedral/solve/Set.h"
#include "text/Text.h"

namespace alsp::polyhedral {

struct PartialTile {
  Index loop = 0;
  Id variable = 0;
  /// Its upper bound, in the document.
  Range bound;
  /// The dimension of the memref that it runs past, and when it does not, if that is short.
  size_t dimension = 0;
  std::string condition;
  std::optional<ir::Fix> fix;
};

/// Set if ending an inner loop where the loop over its tiles ends keeps a subscript of the access
/// within its dimension, which it now leaves.
std::optional<PartialTile> partialTileOf(Solver &solver, const Access &access,
                                         const text::Text &text);

} // namespace alsp::polyhedral
