#pragma once

#include "document/Snapshot.h"

#include <map>

namespace alsp::diagnostics {

/// A project's choices about what is reported.
struct Policy {
  /// Nothing turns the code off.
  std::map<ir::Code, std::optional<ir::Severity>> severities;
  bool warningsAreErrors = false;
  /// An expectation of a lit test that nothing meets is an error.
  bool verifiesExpectations = false;
  document::FileFixes fileFixes = document::FileFixes::Gather;

  std::optional<ir::Severity> severityOf(ir::Code code) const;
};

/// A diagnostic as the user is to see it.
struct Problem : ir::Diagnostic {
  ir::Severity severity = ir::Severity::Error;
  /// A lit test expects it, or an earlier error of its section.
  bool isExpected = false;
};

/// A document's diagnostics, after the policy, the lit expectations and the `ignore` comments. The
/// editor and `check` both show this. The `lints` are merged in by position.
std::vector<Problem> review(const document::Snapshot &snapshot, const Policy &policy = {},
                            ArrayRef<ir::Diagnostic> lints = {});

} // namespace alsp::diagnostics
