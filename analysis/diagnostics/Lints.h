#pragma once

// Runs the lints over a document, and remembers their results so that an edit repeats little of the
// work.

#include "document/Snapshot.h"

namespace alsp::diagnostics {

/// Finds the faults of loops, and what is unused, in one version of a document after another. It
/// serves one thread at a time.
class Linter {
public:
  struct Result {
    /// They are in the order of the text.
    std::vector<ir::Diagnostic> diagnostics;
    bool isComplete = true;
    /// How many nests no earlier call had analysed.
    size_t analysedNests = 0;
  };

  /// It reports at most so many unused values, and as many aliases: those nearest to the focus.
  explicit Linter(size_t mostUnused = SIZE_MAX);
  ~Linter();

  /// Starts with the nests near `focus`. Once `shouldStop` is true it takes up no new piece, and a
  /// later call goes on from there. Without it, a large document is linted on all cores.
  Result lint(const document::Snapshot &snapshot, Offset focus = 0,
              llvm::function_ref<bool()> shouldStop = {});

private:
  struct Memory;
  class Walker;

  size_t recordInParallel(const document::Snapshot &snapshot);

  size_t mostUnused;
  std::unique_ptr<Memory> memory;
};

} // namespace alsp::diagnostics
