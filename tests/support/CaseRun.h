#pragma once

// Runs the steps of a file test through the real binary, on the command line and over LSP.

#include "support/CaseFile.h"

namespace alsp::test {

struct CaseRun {
  /// Each step and all that it printed.
  std::string output;
  /// The text that each `Apply:` left, unless it was refused.
  std::vector<std::string> applied;
};

/// Throws if the binary crashes or has an internal error, or if an action to apply is not offered.
/// The result of each pass and each refactoring goes through `requireSameMeaning`.
CaseRun runSteps(const CaseFile &file);

/// Throws if `compare` finds a function that differs. It is given few steps, to keep tests quick.
void requireSameMeaning(const std::string &before, const std::string &after);

/// Runs `affine-lsp ARGUMENTS` on `text`, with the case's configuration.
Finished runOn(const CaseFile &file, const std::string &arguments, const std::string &text);

/// Runs `opt` with the case's `Passes:` on its input.
Finished runClaimedPasses(const CaseFile &file);

/// Returns the programs that the case's claims are about: the text after each `Apply:`, and the
/// output of `Passes:`. With neither, it is the input as `opt` prints it.
std::vector<std::string> claimedPrograms(const CaseFile &file);

} // namespace alsp::test
