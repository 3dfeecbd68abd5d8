#pragma once

// What came of a transform of one function or loop. A pass makes remarks of it, and the transform
// of one loop a plan.

#include "transforms/memory/MemoryModel.h"

#include "llvm/ADT/MapVector.h"

namespace alsp::transforms {

struct MemoryReport {
  bool hasChanged = false;
  /// For each loop, the first thing that had to stay in it, and why.
  llvm::MapVector<const Op *, std::string> refusals;
  /// What would have let more be done, and the first operation that it would have helped.
  polyhedral::Premise withheld;
  const Op *firstWithheld = nullptr;

  void withhold(const Op &op, const polyhedral::Premise &premise) {
    withheld.merge(premise);
    if (!firstWithheld || op.range.begin < firstWithheld->range.begin)
      firstWithheld = &op;
  }
};

/// The transforms of an operation and all within it. `finishChanges` is left to the caller.
MemoryReport hoistWithin(MemoryModel &model, Op &root);
MemoryReport replaceScalarsWithin(MemoryModel &model, Op &root);

} // namespace alsp::transforms
