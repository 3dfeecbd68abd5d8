#include "diagnostics/CarriedLints.h"

#include "diagnostics/Nearest.h"

namespace alsp::diagnostics {

using namespace ir;

namespace {

/// Text that is typed at either end stays outside the range.
Range moved(Range range, text::Damage edit) {
  Offset shift = edit.newEnd - edit.oldEnd;
  if (range.begin >= edit.oldEnd)
    return range.shifted(shift);
  if (range.end <= edit.begin)
    return range;
  return {std::min(range.begin, edit.newEnd),
          range.end >= edit.oldEnd ? range.end + shift : std::min(range.end, edit.newEnd)};
}

/// The severity of each code, by its number.
SmallVector<std::optional<Severity>, 64> severitiesOf(const Policy &policy) {
  SmallVector<std::optional<Severity>, 64> severities;
  for (const CodeInfo &info : allCodes())
    severities.push_back(policy.severityOf(info.code));
  return severities;
}

} // namespace

CarriedLints::CarriedLints(std::vector<Diagnostic> lints, const Policy &policy, Offset focus) {
  auto severities = severitiesOf(policy);
  SmallVector<size_t, 64> counts(severities.size());
  Found made;
  std::vector<uint32_t> kept;
  std::vector<uint32_t> hints;
  for (uint32_t i = 0; i < lints.size(); ++i) {
    auto code = static_cast<size_t>(lints[i].code);
    if (severities[code] == Severity::Hint)
      hints.push_back(i);
    else if (severities[code] && ++counts[code] <= kMostOfOtherCodes)
      kept.push_back(i);
    made.lacksProblems |= counts[code] > kMostOfOtherCodes;
  }
  llvm::append_range(kept, nearestTo(focus, kMostHints, ArrayRef(hints),
                                     [&](uint32_t i) { return lints[i].range.begin; }));
  llvm::sort(kept);
  for (uint32_t index : kept)
    made.lints.push_back(std::move(lints[index]));

  for (const Diagnostic &lint : made.lints) {
    made.heads.emplace_back(lint.code, noteRanges.size());
    ranges.push_back(lint.range);
    for (const Note &note : lint.notes)
      noteRanges.push_back(note.range);
  }
  found = std::make_shared<const Found>(std::move(made));
}

void CarriedLints::follow(text::Damage edit) {
  hasMoved = true;
  for (std::vector<Range> *list : {&ranges, &noteRanges})
    for (Range &range : *list)
      range = moved(range, edit);
}

Diagnostic CarriedLints::placeOne(size_t index) const {
  Diagnostic lint = found->lints[index];
  if (!hasMoved)
    return lint;
  Offset lead = std::min(lint.range.begin - lint.operationOffset, ranges[index].begin);
  lint.range = ranges[index];
  lint.operationOffset = lint.range.begin - lead;
  for (auto [i, note] : llvm::enumerate(lint.notes))
    note.range = noteRanges[found->heads[index].second + i];
  lint.fixes.clear();
  return lint;
}

CarriedLints::Shown CarriedLints::place(const Policy &policy, Offset focus,
                                        size_t mostHints) const {
  auto severities = severitiesOf(policy);
  std::vector<uint32_t> shown;
  std::vector<uint32_t> hints;
  for (uint32_t i = 0; i < ranges.size(); ++i) {
    std::optional<Severity> severity = severities[static_cast<size_t>(found->heads[i].first)];
    if (severity && !(hasMoved && ranges[i].empty()))
      (severity == Severity::Hint ? hints : shown).push_back(i);
  }
  llvm::append_range(shown, nearestTo(focus, mostHints, ArrayRef(hints),
                                      [&](uint32_t i) { return ranges[i].begin; }));
  llvm::sort(shown);

  Shown result{.lacksHints = mostHints < hints.size()};
  result.lints.reserve(shown.size());
  for (uint32_t index : shown)
    result.lints.push_back(placeOne(index));
  return result;
}

} // namespace alsp::diagnostics
