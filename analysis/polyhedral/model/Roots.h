#pragma once

// Which statements start a nest. The finders of nests and of sequences share this.

#include "polyhedral/model/Callers.h"

namespace alsp::polyhedral {

bool isModelledLoop(const ir::Operation &op);

/// Whether the statement starts a nest if it is in none, and has at most `largest` bytes.
bool isRoot(const ir::Operation &op, Offset largest);

/// The range together with the nests that it touches.
Range widened(const document::Snapshot &snapshot, Range range, Offset largest);

/// Keeps what is known of a function's calls for as long as the scope stays in that function.
void updateCallers(std::shared_ptr<Callers> &callers, const document::Snapshot &snapshot,
                   const document::Scope &scope);

} // namespace alsp::polyhedral
