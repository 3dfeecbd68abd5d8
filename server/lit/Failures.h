#pragma once

// Puts into words why a test's RUN line failed, and finds the place in the test that is to blame.

#include "server/lit/Execution.h"

namespace alsp::server {

/// Whether the last step failed for a reason other than what FileCheck made of its input.
bool hasToolFailed(const Execution &execution);

/// The last step of `execution` must have failed.
std::vector<ir::Diagnostic> explainFailure(const Test &test, const lit::Script &script,
                                           const Execution &execution);

/// The errors in a tool's output that name a line of `file`, each over that line of `text`.
std::vector<ir::Note> errorsAbout(StringRef file, const text::Text &text, StringRef output);

/// The line of FileCheck's input that is most to the point, without its indentation.
Range outputAtFault(const text::Text &input, const lit::Mismatch &mismatch);

/// The directive on a line from its prefix on, or else the whole line.
Range directiveRange(const text::Text &text, uint32_t line, const lit::FileCheckOptions &options);

} // namespace alsp::server
