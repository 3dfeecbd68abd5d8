#pragma once

// Hover on a loop's bounds, steps and variables.

#include "ide/hover/Hover.h"
#include "ide/query/Site.h"

namespace alsp::ide {

/// Describes the bound group or step at `offset`, which is in the statement's own coordinates.
/// False if there is none.
bool describeLoopPart(Hover &hover, const document::Snapshot &snapshot, const Site &site,
                      Offset offset);

/// Gives the range, step and trip count of one induction variable; or of all, with the loop's
/// dependences.
void describeIterations(Hover &hover, const document::Snapshot &snapshot, const Site &site,
                        const ir::Value *variable = nullptr);

} // namespace alsp::ide
