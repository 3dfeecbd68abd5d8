#pragma once

// Names for functions that hold across edits, so that a view can follow one wherever it moves.

#include "document/Snapshot.h"

namespace alsp::ide {

struct NamedFunction {
  /// The symbol after those of the modules around it, as in `@kernels::@blur`. The sections of a
  /// lit test or a dump repeat names, so the second such function is `@blur#2`, and so on.
  std::string name;
  Range range;
  Range nameRange;
  bool hasBody = false;
};

/// Lists the functions of every dialect, in the order of the text.
std::vector<NamedFunction> functionsOf(const document::Snapshot &snapshot);

} // namespace alsp::ide
