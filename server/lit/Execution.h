#pragma once

// Executes the RUN lines of a test in one bash, as lit does, until one fails. FileCheck, `not` and
// `count` are built in, so a test needs only the project's own tools.

#include "lit/script/Script.h"
#include "server/lit/Bash.h"
#include "server/lit/Test.h"

namespace alsp::server {

struct Execution {
  struct Step {
    /// Its exit status, and then that of each program of its last pipeline. It has none if the
    /// shell ended within it.
    std::vector<int> statuses;
    std::string errors;

    bool hasFailed() const { return statuses.empty() || statuses[0] != 0; }
  };

  /// One for each RUN line that was started.
  std::vector<Step> steps;
  std::vector<FileCheckRecord> calls;
  Ending ending = Ending::Finished;
  /// The first program that the last step did not find.
  std::string missingTool;
  /// The file that `%s` stood for.
  std::string sourcePath;
};

/// An update needs the output of every RUN line, so it goes on where FileCheck fails.
enum class OnMismatch : uint8_t { Stop, GoOn };

Execution execute(const Test &test, const lit::Script &script, const ScratchFolder &scratch,
                  OnMismatch onMismatch);

/// Whether the test's file has the test's text.
bool isSaved(const Test &test);

/// The bash lines that put the test's tools on `PATH`, and go to its folder.
std::string enterFolderOf(const Test &test);

} // namespace alsp::server
