#pragma once

// Hover on names other than values, and on memref types.

#include "ide/hover/Hover.h"

namespace alsp::ide {

/// The hover on a symbol, a label or an alias.
std::optional<Hover> hoverOnName(const document::Snapshot &snapshot, Offset offset);

/// The hover on the innermost memref type that is written around `offset`.
std::optional<Hover> hoverOnType(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
