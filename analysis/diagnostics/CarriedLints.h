#pragma once

// Keeps the last lints on show while the user types, by moving them along with the edits until new
// ones are ready.

#include "diagnostics/Review.h"

namespace alsp::diagnostics {

/// The lints of an earlier version of a document, moved along with each edit so that they can be
/// shown until new ones are ready. A copy costs only their positions.
class CarriedLints {
public:
  /// An edit moves each lint that is kept, and an editor shows only so many.
  static constexpr size_t kMostHints = 5000;
  static constexpr size_t kMostOfOtherCodes = 1000;

  CarriedLints() = default;
  /// Keeps the hints that are nearest to `focus`, and the first lints of each other code. They must
  /// be in the order of the text.
  CarriedLints(std::vector<ir::Diagnostic> lints, const Policy &policy, Offset focus);

  size_t size() const { return ranges.size(); }
  /// Whether some lints were not kept, and not only hints.
  bool lacksProblems() const { return found && found->lacksProblems; }

  void follow(text::Damage edit);

  struct Shown {
    std::vector<ir::Diagnostic> lints;
    bool lacksHints = false;
  };
  /// The lints at today's positions, with only the `mostHints` hints that are nearest to `focus`. A
  /// lint that has been through an edit has no fixes, and one whose text is gone is left out.
  Shown place(const Policy &policy, Offset focus = 0, size_t mostHints = SIZE_MAX) const;

private:
  struct Found {
    std::vector<ir::Diagnostic> lints;
    /// For each lint, its code and the place of its first note in `noteRanges`.
    std::vector<std::pair<ir::Code, uint32_t>> heads;
    bool lacksProblems = false;
  };

  ir::Diagnostic placeOne(size_t index) const;

  std::shared_ptr<const Found> found;
  std::vector<Range> ranges;
  std::vector<Range> noteRanges;
  bool hasMoved = false;
};

} // namespace alsp::diagnostics
