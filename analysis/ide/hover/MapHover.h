#pragma once

// Hover on affine maps and sets, and on the indexing maps of linalg.

#include "ide/hover/Hover.h"
#include "ide/query/MapSite.h"

namespace alsp::ide {

/// What the algebra knows of the map or set. If `site` applies it, also its results there.
void describeMap(Hover &hover, const MapSite &map, const Site &site);

/// Gives the ranges of the loops of a structured operation, and the types that vectorizing each
/// operand needs.
void describeStructured(Hover &hover, ir::Context &context, const ir::Operation &op);

} // namespace alsp::ide
