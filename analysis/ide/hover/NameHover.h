#pragma once

#include "ide/hover/Hover.h"

namespace alsp::ide {

/// Of a symbol, a label or an alias.
std::optional<Hover> hoverOnName(const document::Snapshot &snapshot, Offset offset);

/// Of the innermost memref type that is written around `offset`.
std::optional<Hover> hoverOnType(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
