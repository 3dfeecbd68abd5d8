#pragma once

// Which part of a nest a picture shows.

#include "polyhedral/model/Nest.h"

namespace alsp::polyhedral {

/// How an outer loop cuts the range of a variable into pieces that lie end to end.
struct Tiles {
  Id loop = kNone;
  LinearForm start;
  int64_t size = 0;
};

std::optional<Tiles> tilesOf(const Nest &nest, Id variable);

struct Axes {
  /// The region whose iterations are shown.
  Index place = 0;
  /// One or two loop variables, the outer first. None if the statement is in no loop and holds
  /// none.
  SmallVector<Id, 2> variables;
};

/// A loop is shown with the next one in it, and any other statement with the two loops around it. A
/// loop over tiles stands for the loop within them.
Axes axesFor(const Nest &nest, Index statement);

} // namespace alsp::polyhedral
