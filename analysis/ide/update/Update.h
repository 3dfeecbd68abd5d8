#pragma once

// Brings the directives of a lit test up to date with what its tools print now.
//
// FileCheck decides what fails. The first failure after each label is mended, FileCheck is asked
// again, and so on until the draft passes. Then the functions that have no directives get them.

#include "document/Snapshot.h"
#include "lit/script/FileCheckOptions.h"

#include "llvm/Support/Error.h"

namespace alsp::ide {

/// What one call of FileCheck was given.
struct CheckedOutput {
  lit::FileCheckOptions options;
  std::string output;
};

/// Returns the new text, or why the test must be left as it is. `folders` are where the test lay
/// when it ran. Like `lit::matchDirectives`, this is only for a child process with a time limit.
llvm::Expected<text::Text> updateDirectives(const document::Snapshot &test,
                                            ArrayRef<CheckedOutput> outputs,
                                            ArrayRef<std::string> folders);

/// Says how the directives differ, as in "2 directives rewritten and 1 added".
std::string describeUpdate(const text::Text &before, const text::Text &after);

/// Whether both have the same code, and the same commands for lit.
bool differOnlyInDirectives(const text::Text &before, const text::Text &after);

} // namespace alsp::ide
