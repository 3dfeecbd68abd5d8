#include "text/Lines.h"

namespace alsp::text {

Range withItsLines(const Text &text, Range range) {
  constexpr Offset kLongestMargin = 1000;
  uint32_t last = text.lineOf(range.end);
  Range before{text.lineRange(text.lineOf(range.begin)).begin, range.begin};
  Range after{range.end, text.lineRange(last).end};
  auto isBlank = [&](Range margin) {
    return margin.size() < kLongestMargin && trimmed(text, margin).empty();
  };
  return isBlank(before) && isBlank(after) ? Range{before.begin, text.lineRange(last + 1).begin}
                                           : range;
}

Range trimmed(const Text &text, Range range) {
  auto isBlank = [&](Offset at) {
    return llvm::StringRef(text.slice({at, at + 1})).trim().empty();
  };
  while (!range.empty() && isBlank(range.begin))
    ++range.begin;
  while (!range.empty() && isBlank(range.end - 1))
    --range.end;
  return range;
}

} // namespace alsp::text
