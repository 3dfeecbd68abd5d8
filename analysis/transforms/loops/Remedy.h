#pragma once

// Finds the step that clears the refusal of a loop transform, such as distributing a loop before
// it is interchanged. A step is a remedy only if it was tried on a copy of the document, and the
// transform then succeeded. Passes name it in their remark, and editors offer both as one action.

#include "transforms/loops/LoopPass.h"

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace alsp::transforms {

struct Remedy {
  /// The first step, as in "Distribute %j".
  std::string step;
  /// The flags of `opt` that make it.
  std::string flags;
  /// What the two steps need to know of the function's buffers.
  polyhedral::Premise premise;
  /// Returns the edits of both steps, which mark those buffers.
  std::function<Rewrite()> build;
};

/// It tries each step on one loop at most once, for any number of transforms.
class RemedyFinder {
public:
  /// The loop's snapshot must outlive the finder and its remedies.
  explicit RemedyFinder(const LoopView &loop);

  /// A step may turn the loop into several. The transform must then succeed in full on those with
  /// the deepest nests, and is made on any other that allows it.
  std::optional<Remedy> find(const LoopTransform &transform);

private:
  struct Trial;
  static constexpr size_t kSteps = 3;

  const document::Snapshot &snapshot;
  /// The loop and the `affine.for` loops perfectly nested in it. It is empty if the nest is too
  /// large.
  SmallVector<std::pair<Range, ir::Name>> band;
  /// A step that was tried and refused has a null pointer.
  std::array<std::optional<std::shared_ptr<const Trial>>, kSteps> trials;
};

/// Names remedies in the remarks of one pass. Trials cost more than the pass does, so it looks only
/// at the first loops that it is asked about.
class Adviser {
public:
  /// Returns the words that follow the refusal, or nothing if there is no remedy.
  std::string adviceFor(const LoopView &loop, const LoopTransform &transform);

private:
  size_t trialsLeft = 32;
};

} // namespace alsp::transforms
