#include "transforms/EditSequence.h"

#include <algorithm>
#include <cstdint>

namespace alsp::transforms {

void EditSequence::apply(ArrayRef<text::Edit> edits) {
  // A changed part of the present text, with how much it grew before this round and grows in it.
  struct Part {
    Range range;
    int64_t grew = 0;
    int64_t grows = 0;
  };
  std::vector<Part> parts;
  parts.reserve(replacements.size() + edits.size());
  for (const Replacement &each : replacements)
    parts.push_back(
        {.range = each.latest, .grew = int64_t{each.latest.size()} - each.first.size()});
  for (const text::Edit &edit : edits)
    parts.push_back(
        {.range = edit.range, .grows = static_cast<int64_t>(edit.text.size()) - edit.range.size()});
  std::ranges::sort(parts, {}, [](const Part &each) { return each.range.begin; });

  replacements.clear();
  int64_t grew = 0;
  int64_t grows = 0;
  Offset end = 0;
  for (const Part &part : parts) {
    if (replacements.empty() || part.range.begin > end)
      replacements.push_back({Range::at(static_cast<Offset>(part.range.begin - grew)),
                              Range::at(static_cast<Offset>(part.range.begin + grows))});
    grew += part.grew;
    grows += part.grows;
    end = std::max(end, part.range.end);
    replacements.back().first.end = static_cast<Offset>(end - grew);
    replacements.back().latest.end = static_cast<Offset>(end + grows);
  }
  latest = latest.update(latest.text().apply(edits));
}

Range EditSequence::follow(Range first) const {
  Range moved = first;
  for (const Replacement &each : replacements) {
    if (each.first.begin <= first.begin)
      moved.begin = each.first.end < first.begin ? each.latest.end + (first.begin - each.first.end)
                                                 : each.latest.begin;
    if (each.first.begin <= first.end)
      moved.end = each.latest.end + (std::max(first.end, each.first.end) - each.first.end);
  }
  return moved;
}

std::vector<text::Edit> EditSequence::edits() const {
  std::vector<text::Edit> all;
  all.reserve(replacements.size());
  for (const Replacement &each : replacements)
    all.push_back({each.first, latest.text().slice(each.latest)});
  return all;
}

} // namespace alsp::transforms
