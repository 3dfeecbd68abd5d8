#pragma once

// The notes that an editor shows within the code, such as trip counts and applied maps.

#include "document/Snapshot.h"

namespace alsp::ide {

/// Which hints the user wants.
struct HintKinds {
  bool maps = true;
  bool parameterNames = true;
  bool closingBraces = true;
  bool tripCounts = true;
  bool parallel = true;
};

struct InlayHint {
  Offset offset = 0;
  std::string label;
  /// It names what follows it. Any other hint tells of what comes before it.
  bool isParameter = false;
};

/// The hints that stand within `range`, in the order of the text.
std::vector<InlayHint> inlayHints(const document::Snapshot &snapshot, Range range,
                                  const HintKinds &kinds = {});

} // namespace alsp::ide
