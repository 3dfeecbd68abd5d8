#pragma once

#include "document/Snapshot.h"

namespace alsp::ide {

/// The fixes that depend on what is in scope at a diagnostic. A piece cannot keep them with its
/// findings, so they are found when they are asked for.
std::vector<ir::Fix> repairsFor(const document::Snapshot &snapshot, const ir::Diagnostic &problem);

} // namespace alsp::ide
