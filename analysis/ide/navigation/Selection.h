#pragma once

// The ranges through which an editor expands a selection.

#include "document/Snapshot.h"

namespace alsp::ide {

/// The ranges that a selection grows through from `offset`: the token, each item and list around
/// it, the statement, the region, and so on to the section. Each lies within the next.
std::vector<Range> selectionsAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
