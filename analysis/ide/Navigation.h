#pragma once

#include "document/Snapshot.h"

namespace alsp::ide {

/// Where the value at `offset` is defined.
std::optional<Range> definitionAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
