#pragma once

#include "transforms/Rewrite.h"

#include "transforms/loops/Rewriter.h"

namespace alsp::transforms {

/// A transform, with the loops that it takes when it runs as a pass.
struct LoopPass {
  enum class Takes : uint8_t { EveryLoop, EveryFor, OutermostFor, InnermostFor };

  Takes takes = Takes::EveryLoop;
  /// Completes "the loop is not ...".
  StringRef done;
  std::function<Plan(const Subject &)> plan;
};

/// How many bytes the passes of one run may add to a document by copying the bodies of loops.
inline size_t mostGrowthOf(const text::Text &text) {
  return (size_t{16} << 20) + (size_t{8} * text.size());
}

/// A document, as passes change it.
class Stages {
public:
  /// `selected` is what passes take.
  Stages(document::Snapshot original, Range selected)
      : snapshot(std::move(original)), selected(selected),
        growthLeft(mostGrowthOf(snapshot.text())) {}

  document::Snapshot snapshot;
  Range selected;
  /// Why loops were left alone, at their places in the original.
  std::vector<ir::Note> remarks;
  /// The internal error that stopped the passes, if one did.
  std::vector<ir::Diagnostic> errors;

  /// Goes on to another version. `back` leads from it to the present one.
  void advance(document::Snapshot next, Range nextSelected, std::function<Range(Range)> back);
  /// Where a range of the present version came from.
  Range originOf(Range range) const;

  /// The selected loops must be in their custom form, in functions that have no error. Returns
  /// whether it changed any.
  bool run(const LoopPass &pass);
  void noteIdle(const std::string &why) {
    if (!why.empty())
      remarks.push_back({Range::at(originOf(selected).begin), why});
  }

  /// How many more bytes unrolling may add.
  size_t growthLeft;

private:
  std::vector<std::function<Range(Range)>> waysBack;
};

/// Carries out a plan that has something to write.
Rewrite editsFor(const Subject &subject, const Plan &plan);

} // namespace alsp::transforms
