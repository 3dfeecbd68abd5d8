#pragma once

// Several rounds of edits, each made to the result of the one before, as one list of edits to the
// first text. A refactoring of two steps can then be previewed and undone as one.

#include "document/Snapshot.h"

#include <vector>

namespace alsp::transforms {

class EditSequence {
public:
  explicit EditSequence(document::Snapshot first) : latest(std::move(first)) {}

  const document::Snapshot &snapshot() const { return latest; }
  /// The edits refer to `snapshot`, and must not overlap.
  void apply(ArrayRef<text::Edit> edits);

  /// Returns where a range of the first text is now, with all that replaced or touched it.
  Range follow(Range first) const;
  /// Returns the edits that turn the first text into the latest, in the order of the text.
  std::vector<text::Edit> edits() const;

private:
  /// A part of the first text, and what stands in its place in the latest.
  struct Replacement {
    Range first;
    Range latest;
  };

  document::Snapshot latest;
  std::vector<Replacement> replacements;
};

} // namespace alsp::transforms
