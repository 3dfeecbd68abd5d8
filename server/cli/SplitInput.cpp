#include "server/cli/SplitInput.h"

#include "syntax/Lexer.h"

namespace alsp::server {

text::Text withUsualMarker(const text::Text &text, StringRef marker) {
  marker = marker.trim();
  if (marker.empty())
    return text;
  std::vector<text::Edit> edits;
  for (uint32_t line = 0; line < text.lineCount(); ++line)
    if (Range range = text.lineRange(line); text.view(range)->trim() == marker)
      edits.push_back({range, kSplitMarker.str()});
  return text.apply(edits);
}

document::Snapshot FailedSections::leaveOut(const document::Snapshot &snapshot,
                                            ArrayRef<ir::Diagnostic> errors) {
  const text::Text &text = snapshot.text();
  std::vector<Range> sections = snapshot.sections();
  std::vector<text::Edit> edits;
  for (const ir::Diagnostic &error : errors) {
    size_t index = document::sectionAt(sections, error.range.begin);
    if (!indices.insert(index).second)
      continue;
    Range section = sections[index];
    std::string lines(text.lineOf(section.end) - text.lineOf(section.begin), '\n');
    edits.push_back({section, ir::say(index == 0 ? "" : StringRef(kSplitMarker), lines)});
  }
  std::ranges::sort(edits, {}, [](const text::Edit &edit) { return edit.range.begin; });
  return snapshot.update(text.apply(edits));
}

std::string FailedSections::joinOutputs(StringRef printed, StringRef marker) const {
  std::string joined;
  size_t index = 0;
  while (!printed.empty()) {
    auto [line, rest] = printed.split('\n');
    if (line.starts_with("//") && syntax::isSectionBreak(line)) {
      joined += marker.empty() ? "" : ir::say(marker, "\n");
      ++index;
    } else if (!indices.contains(index)) {
      joined += ir::say(line, "\n");
    }
    printed = rest;
  }
  return joined;
}

} // namespace alsp::server
