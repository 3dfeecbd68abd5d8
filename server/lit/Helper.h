#pragma once

// The work that uses LLVM's FileCheck library, which can end its process or run for very long. A
// test's script has it done by a child, `affine-lsp test --helper -- JOB ARGUMENT...`.

#include "ir/Basics.h"

#include <string>

namespace alsp::server {

constexpr const char *kHelperFlag = "helper";

/// The files in the scratch folder in which the `update` job leaves the new text, or its refusal.
constexpr const char *kUpdatedFile = "updated";
constexpr const char *kRefusalFile = "refusal";

/// Does one job, and returns whether it succeeded:
///
///   filecheck SCRATCH TEST STEP NEGATED ARGUMENT...   stands in for FileCheck, and leaves a record
///   update SCRATCH TEST FOLDER...                     updates TEST to fit the records
bool runHelper(ArrayRef<std::string> arguments);

/// The start of a bash command that does a job.
std::string helperCommand(StringRef job);

} // namespace alsp::server
