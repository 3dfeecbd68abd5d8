#pragma once

// Decides whether a fix or an action may be given out, and whether its failing is a bug of ours.

#include "document/Snapshot.h"

namespace alsp::ide {

/// Returns the error that keeps the change from `before` to `after` from being made, if there is
/// one. `mended` is the problem that a fix is for.
///
/// The result is an `internal-error`, unless the change is a guess at what a mistake meant, or
/// `before` has errors. Around an error the parser guesses too, and a sound change may upset that.
std::optional<ir::Diagnostic> findObstacle(const document::Snapshot &before,
                                           const document::Snapshot &after,
                                           const ir::Diagnostic *mended = nullptr,
                                           bool isGuess = false);

} // namespace alsp::ide
