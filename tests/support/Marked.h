#pragma once

// Sources in which marks stand for positions and ranges.

#include "support/Support.h"

namespace alsp::test {

/// A fixture in which `$0` marks the cursor, and `«` and `»` mark ranges.
struct Marked {
  explicit Marked(const std::string &fixture);

  /// The marks are removed from this text.
  std::string text;
  Offset cursor = 0;
  document::Snapshot snapshot;
  /// With the marks of its ranges, for comparing with what `mark` gives.
  std::string expected;

  std::string mark(ArrayRef<Range> ranges) const;
  std::string slice(Range range) const { return text.substr(range.begin, range.size()); }
  std::string apply(ArrayRef<text::Edit> edits) const { return snapshot.text().apply(edits).str(); }
};

/// `body` within a function that has values of several types.
std::string inFunction(const std::string &body);

} // namespace alsp::test
