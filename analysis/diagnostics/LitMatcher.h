#pragma once

// Holds a document's problems against the `expected-error` comments of a lit test.
//
// Verifying follows mlir-opt: each error and note that it would report must be expected, in its
// words and on its line, and each expectation must be met by one of them. Without verifying, our
// own words and lines will do too, and an expectation may stay unmet.

#include "diagnostics/Review.h"

namespace alsp::diagnostics {

/// Marks the problems that are expected, and lowers their severity. When verifying, it adds an
/// error for each difference that would fail mlir-opt. With a `reach`, it reads only the comments
/// within so many lines of a problem. Returns how many expectations it read.
size_t matchExpectations(const document::Snapshot &snapshot, bool verifies,
                         std::optional<uint32_t> reach, std::vector<Problem> &problems);

/// The fix that adds the comments which make mlir-opt expect `problem`, one of `problems`. There is
/// none outside a lit test, or for an error that mlir-opt would not report.
std::optional<ir::Fix> expectationFix(const document::Snapshot &snapshot,
                                      ArrayRef<Problem> problems, const Problem &problem);

} // namespace alsp::diagnostics
