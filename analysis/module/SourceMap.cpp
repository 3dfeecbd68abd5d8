#include "module/SourceMap.h"

namespace alsp::module {

void SourceMap::add(Offset offset, Range source, bool isCopy) {
  while (!spans.empty() && spans.back().begin >= offset)
    spans.pop_back();
  spans.push_back({offset, source, isCopy});
}

void SourceMap::add(Offset offset, const SourceMap &part) {
  for (const Segment &span : part.spans)
    add(offset + span.begin, span.source, span.isCopy);
}

Range SourceMap::sourceOf(Range range) const {
  auto sourceAt = [&](Offset offset) {
    auto after = std::ranges::upper_bound(spans, offset, {}, &Segment::begin);
    if (after == spans.begin())
      return Range();
    const Segment &span = *std::prev(after);
    Offset copied = std::min(span.source.begin + (offset - span.begin), span.source.end);
    return span.isCopy ? Range{copied, std::min(copied + 1, span.source.end)} : span.source;
  };
  Range first = sourceAt(range.begin);
  if (range.empty())
    return Range::at(first.begin);
  Range last = sourceAt(range.end - 1);
  return first.begin < last.end ? first.through(last) : first;
}

} // namespace alsp::module
