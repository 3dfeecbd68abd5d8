#pragma once

// Leads from a place in changed text back to the place in the old text that it came from.

#include "ir/Basics.h"

#include <vector>

namespace alsp::module {

class SourceMap {
public:
  /// The new text from `offset` up to the next such offset comes from `source`. With `isCopy` it
  /// is the same bytes. Offsets must not decrease.
  void add(Offset offset, Range source, bool isCopy);
  /// Adds the spans of a text that stands at `offset` within this one.
  void add(Offset offset, const SourceMap &part);

  Range sourceOf(Range range) const;

private:
  struct Segment {
    Offset begin = 0;
    Range source;
    bool isCopy = false;
  };

  std::vector<Segment> spans;
};

} // namespace alsp::module
