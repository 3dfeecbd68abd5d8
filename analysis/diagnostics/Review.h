#pragma once

// Decides what the user sees of a document's diagnostics, and with which severity.

#include "document/Snapshot.h"

#include <map>

namespace alsp::diagnostics {

/// A project's choices about what is reported.
struct Policy {
  /// A code that maps to no severity is turned off.
  std::map<ir::Code, std::optional<ir::Severity>> severities;
  bool warningsAreErrors = false;
  /// A lit test fails wherever it would under mlir-opt's `--verify-diagnostics`.
  bool verifiesExpectations = false;
  /// Checking FileCheck's directives reads the whole text, which is too slow for a keystroke in a
  /// large file. The editor then has it done with the lints.
  bool checksDirectives = true;
  document::FileFixes fileFixes = document::FileFixes::Gather;

  std::optional<ir::Severity> severityOf(ir::Code code) const;
};

/// A diagnostic as the user is to see it.
struct Problem : ir::Diagnostic {
  ir::Severity severity = ir::Severity::Error;
  /// A lit test expects it, or expects an error at which mlir-opt stops before it.
  bool isExpected = false;
};

/// A document's diagnostics, after the policy, the lit expectations and the `ignore` comments. The
/// editor and `check` both show this. The `lints` are merged in by position.
std::vector<Problem> review(const document::Snapshot &snapshot, const Policy &policy = {},
                            ArrayRef<ir::Diagnostic> lints = {});

} // namespace alsp::diagnostics
