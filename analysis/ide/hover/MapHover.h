#pragma once

#include "ide/hover/Hover.h"
#include "ide/query/MapSite.h"

namespace alsp::ide {

/// What the algebra knows of the map or set. If `site` applies it, also its results there.
void describeMap(Hover &hover, const MapSite &map, const Site &site);

/// For `linalg.generic`: the ranges of its loops, and the types that vectorizing each operand
/// needs.
void describeGeneric(Hover &hover, const ir::Operation &op);

} // namespace alsp::ide
