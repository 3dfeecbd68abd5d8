#pragma once

// Runs a loop transform, as a pass over a module or as a refactoring of one loop.
//
// A plan may rest on the premise that some buffers are distinct. It is never carried out as it is:
// a pass refuses it, and a refactoring also marks the buffers `llvm.noalias`.

#include "polyhedral/Premise.h"
#include "transforms/Rewrite.h"
#include "transforms/loops/Transforms.h"

namespace alsp::transforms {

/// A transform, with the loops that it takes when it runs as a pass.
struct LoopPass {
  enum class Takes : uint8_t { EveryLoop, EveryFor, OutermostFor, InnermostFor };

  Takes takes = Takes::EveryLoop;
  /// Completes "the loop is not ...".
  StringRef done;
  LoopTransform transform;
};

/// How many bytes the passes of one run may add to a document by copying the bodies of loops.
size_t mostGrowthOf(const text::Text &text);

/// Transforms the loops of `range`, which the module must have just imported. All plans are made
/// from that one snapshot, inner loops first. Returns whether any loop changed.
bool runLoopPass(module::Module &module, Range range, const LoopPass &pass, size_t &growthLeft);

/// What a refactoring would come to, as far as can be told without making it.
struct Verdict {
  std::string refusal;
  /// The buffers that it would mark, as in "%A and %C". It is empty if there are none.
  std::string marked;
};

Verdict judge(const LoopView &loop, const LoopTransform &transform);

/// Transforms statement `index` of the nest, and returns the edits.
Rewrite refactorLoop(const document::Snapshot &snapshot, const polyhedral::Nest &nest, Index index,
                     const LoopTransform &transform);

} // namespace alsp::transforms
