#include "ide/actions/KeepComments.h"

#include "ir/Basics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace alsp::ide {
namespace {

struct ScannedComments {
  SmallVector<StringRef> comments;
  bool hasCode = false;
};

/// Scans `source` from `start` on. The text before that, which must start outside any token, only
/// tells whether `start` is within a string or a comment.
ScannedComments scanComments(StringRef source, size_t start = 0) {
  ScannedComments found;
  bool isInString = false;
  for (size_t at = 0; at < source.size(); ++at) {
    char c = source[at];
    if (!isInString && source.substr(at).starts_with("//")) {
      StringRef comment = source.slice(at, source.find_first_of("\r\n", at));
      if (at >= start)
        found.comments.push_back(comment.rtrim());
      at += comment.size();
      continue;
    }
    found.hasCode |= at >= start && !llvm::isSpace(c);
    if (isInString && c == '\\')
      ++at;
    else if (c == '"')
      isInString = !isInString;
    else if (c == '\n' || c == '\r')
      isInString = false;
  }
  return found;
}

} // namespace

Offset startOfLine(const text::Text &text, uint32_t line) {
  bool hasMark = line == 0 && text.chunk(0).starts_with(text::kByteOrderMark);
  return hasMark ? text::kByteOrderMark.size() : text.lineRange(line).begin;
}

std::vector<text::Edit> keepComments(const text::Text &text, std::vector<text::Edit> edits) {
  std::ranges::stable_sort(edits, {}, [](const text::Edit &edit) {
    return std::pair(edit.range.begin, edit.range.end);
  });
  // An edit may move a comment into the text of another.
  llvm::StringMap<size_t> repeated;
  for (const text::Edit &edit : edits)
    for (StringRef comment : scanComments(edit.text).comments)
      ++repeated[comment];

  // Each entry is an insertion at the start of a line that is not within any edit.
  std::vector<text::Edit> restored;
  Offset anchor = 0;
  Offset previousEnd = 0;
  for (const text::Edit &edit : edits) {
    Offset lineStart = std::min(startOfLine(text, text.lineOf(edit.range.begin)), edit.range.begin);
    if (lineStart >= std::exchange(previousEnd, edit.range.end))
      anchor = lineStart;
    if (!StringRef(text.slice(edit.range)).contains("//"))
      continue;
    std::string source = text.slice({lineStart, edit.range.end});
    ScannedComments replaced = scanComments(source, edit.range.begin - lineStart);
    for (StringRef comment : replaced.comments) {
      if (size_t &copies = repeated[comment]; copies > 0) {
        --copies;
      } else if (replaced.hasCode) {
        if (restored.empty() || restored.back().range.begin != anchor)
          restored.push_back({Range::at(anchor), ""});
        restored.back().text += text.indentationAt(anchor) + comment.str() + text.lineEnding();
      }
    }
  }

  // An insertion joins an edit that starts at its place, so that their order is not in doubt.
  std::vector<text::Edit> all;
  auto next = restored.begin();
  for (text::Edit &edit : edits) {
    for (; next != restored.end() && next->range.begin <= edit.range.begin; ++next) {
      if (next->range.begin == edit.range.begin)
        edit.text.insert(0, next->text);
      else
        all.push_back(std::move(*next));
    }
    all.push_back(std::move(edit));
  }
  return all;
}

} // namespace alsp::ide
