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
/// `lints` are merged in by position.
std::vector<Problem> review(const document::Snapshot &snapshot, const Policy &policy = {},
                            ArrayRef<ir::Diagnostic> lints = {});

/// How much of a document a review looks at.
struct ReviewLimits {
  /// Of each code, only the first so many reports count, with those that repeat another.
  size_t mostOfEachCode = SIZE_MAX;
  /// An expectation counts only within so many lines of a problem. Verifying needs them all.
  std::optional<uint32_t> expectationReach;
};

struct LimitedReview {
  std::vector<Problem> problems;
  /// Some reports were left out, and not only hints.
  bool lacksProblems = false;
  /// How many reports and expectations were looked at.
  size_t work = 0;
};

/// A review for an editor, whose cost does not grow with the findings beyond the limits. As with
/// `review`, the result does not depend on the edits that led to the snapshot.
LimitedReview reviewWithin(const ReviewLimits &limits, const document::Snapshot &snapshot,
                           const Policy &policy = {}, ArrayRef<ir::Diagnostic> lints = {});

} // namespace alsp::diagnostics
