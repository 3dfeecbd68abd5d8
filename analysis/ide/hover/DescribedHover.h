#pragma once

// Hover for the operations, types and attributes that TableGen describes.

#include "ide/hover/Hover.h"
#include "ide/query/Site.h"

namespace alsp::ide {

/// Adds the summary, the syntax and the type of each value, for an operation that is not written by
/// hand. Returns false if it has no description.
bool describeFromTableGen(Hover &hover, const document::Snapshot &snapshot, const Site &site);

/// On the name of a dialect's type or attribute.
std::optional<Hover> hoverOnDefinition(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
