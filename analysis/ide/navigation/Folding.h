#pragma once

// The ranges that an editor can fold.

#include "document/Snapshot.h"

namespace alsp::ide {

/// Folding hides the lines after the first.
struct Fold {
  enum class Kind : uint8_t { Code, Comment, Aliases, Section };
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  Kind kind = Kind::Code;
};

/// Regions, long statements, sections, and runs of aliases or comments, by their first line. Of
/// more than `most`, the longest are kept.
std::vector<Fold> folds(const document::Snapshot &snapshot, size_t most = SIZE_MAX);

} // namespace alsp::ide
