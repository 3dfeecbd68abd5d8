#pragma once

// Runs a loop transform, as a pass over a module or as a refactoring of one loop.
//
// A plan may rest on the premise that some buffers are distinct. It is never carried out as it is:
// a pass refuses it, and a refactoring also marks the buffers `llvm.noalias`.

#include "polyhedral/Premise.h"
#include "transforms/Passes.h"
#include "transforms/Rewrite.h"
#include "transforms/loops/Transforms.h"

namespace alsp::transforms {

/// A transform, with the loops that it takes when it runs as a pass.
struct LoopPass {
  /// Each is meant of the loops that `--at` covers. A loop that it names counts as innermost.
  /// `OutermostBand` passes over a lone loop that holds perfect nests, such as a time loop, unless
  /// it is named.
  enum class Takes : uint8_t {
    EveryLoop,
    EveryFor,
    OutermostLoop,
    OutermostBand,
    OutermostFor,
    InnermostFor
  };

  Takes takes = Takes::EveryLoop;
  /// Completes "the loop is not ...".
  StringRef done;
  LoopTransform transform;
};

constexpr const char *kGrowsTooMuch = "its copies would take the program past the limit on growth, "
                                      "which is 16 MB and 8 times the size of the input";

/// The user has asked for a pass and waits for it, so it may think longer than a hover.
constexpr size_t kPassBudgetScale = 10;

/// "that is safe only if ...", and what the user can do about it.
std::string explainPremise(const polyhedral::Premise &premise);

/// The loops of one function that are refused only because buffers may overlap.
struct Withheld {
  polyhedral::Premise premise;
  Range first;
  size_t count = 0;

  void add(const polyhedral::Premise &more, Range name);
  std::string explain(StringRef done) const;
};

/// How many bytes the passes of one run may add to a document by copying the bodies of loops.
size_t mostGrowthOf(const text::Text &text);

/// Transforms the loops of a module that has just been imported. All plans are made from that one
/// snapshot, inner loops first. Returns whether any loop changed.
bool runLoopPass(module::Module &module, PassScope &scope, const LoopPass &pass);

/// The pass that does that.
Pass onLoops(LoopPass::Takes takes, StringRef done, LoopTransform transform);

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
