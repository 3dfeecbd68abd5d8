#pragma once

// The one check of all that we write. The result of every pass, fix and refactoring goes through
// `verifyChange`, most easily by way of `verified`. A result that fails is a bug of ours: users get
// a refusal that says so, and tests fail.

#include "document/Snapshot.h"
#include "transforms/Rewrite.h"

namespace alsp::transforms {

/// Finds an error that `after` has and `before` has not, or an inline map that `after` spells so
/// that mlir-opt 22 misreads it. Its range is in `after`. If `after` is an update of `before`, the
/// cost depends on the changed text and on the number of diagnostics, not on the size of the file.
///
/// `mended` is the diagnostic that a fix is for. Mending an error may uncover others that it hid,
/// so then only that error itself counts.
std::optional<ir::Diagnostic> findFault(const document::Snapshot &before,
                                        const document::Snapshot &after,
                                        const ir::Diagnostic *mended = nullptr);

/// Returns an `internal-error`, with its range in `after`, if `findFault` finds anything.
std::optional<ir::Diagnostic> verifyChange(const document::Snapshot &before,
                                           const document::Snapshot &after,
                                           const ir::Diagnostic *mended = nullptr);

/// Returns the edits if their result passes `verifyChange`, and otherwise a refusal. The edits must
/// not overlap.
Rewrite verified(const document::Snapshot &snapshot, std::vector<text::Edit> edits,
                 const ir::Diagnostic *mended = nullptr);

/// Has `handler` called with the message of every internal error, so that no test can overlook one.
/// It must be set before other threads start.
void onInternalError(void (*handler)(const std::string &message));

} // namespace alsp::transforms
