#include "transforms/loops/Draft.h"

#include "transforms/Comments.h"

namespace alsp::transforms {

void Trail::add(StringRef part, Range source, bool isCopy) {
  if (part.empty())
    return;
  spans.push_back({static_cast<Offset>(out.size()), source, isCopy});
  out += part;
}

void Trail::add(const Trail &other) {
  for (Span span : other.spans)
    spans.push_back({static_cast<Offset>(span.begin + out.size()), span.source, span.isCopy});
  out += other.out;
}

Range Trail::sourceOf(Range range) const {
  auto spanAt = [&](Offset offset) {
    return *std::prev(std::ranges::upper_bound(spans, offset, {}, &Span::begin));
  };
  if (spans.empty())
    return {};
  Span first = spanAt(range.begin);
  Span last = spanAt(range.empty() ? range.end : range.end - 1);
  Range source{first.source.begin + (first.isCopy ? range.begin - first.begin : 0),
               last.isCopy ? last.source.begin + (range.end - last.begin) : last.source.end};
  return source.begin <= source.end ? source : Range{source.begin, first.source.end};
}

Range Trail::outputOf(Range source) const {
  std::optional<Range> output;
  for (auto [i, span] : llvm::enumerate(spans)) {
    Range own{span.begin,
              static_cast<Offset>(i + 1 < spans.size() ? spans[i + 1].begin : out.size())};
    if (span.isCopy && span.source.touches(source))
      own = Range{std::max(span.source.begin, source.begin), std::min(span.source.end, source.end)}
                .shifted(span.begin - span.source.begin);
    else if (!source.contains(span.source))
      continue;
    output = output.value_or(own).through(own);
  }
  return output.value_or(Range());
}

Draft::Draft(const text::Text &text, Range statement, std::string unit)
    : text(text), statement(statement), margin(text.indentationAt(statement.begin)),
      unit(std::move(unit)) {}

Draft &Draft::operator<<(StringRef part) {
  trail.add(part, statement, /*isCopy=*/false);
  return *this;
}

std::string Draft::lineBreak(int levels) const {
  std::string result = text.lineEnding() + margin;
  for (int i = 0; i < levels; ++i)
    result += unit;
  return result;
}

Draft &Draft::line() { return trail.text().empty() ? *this : *this << lineBreak(depth); }

void Draft::open() {
  *this << "{";
  ++depth;
}

void Draft::close() {
  --depth;
  line() << "}";
}

void Draft::copyPlain(Range range, int level) {
  copied.push_back(range);
  std::string source = text.slice(range);
  StringRef rest = source;
  while (!rest.empty()) {
    size_t end =
        level == depth ? rest.size() : rest.find_first_not_of("\r\n", rest.find_first_of("\r\n"));
    StringRef part = rest.take_front(end);
    Offset begin = range.begin + (rest.data() - source.data());
    trail.add(part, {begin, static_cast<Offset>(begin + part.size())}, /*isCopy=*/true);
    rest = rest.drop_front(part.size());
    if (level == depth || (!part.ends_with("\n") && !part.ends_with("\r")))
      break;
    for (int i = level; i < depth; ++i)
      *this << unit;
    for (int i = depth; i < level; ++i)
      rest.consume_front(unit);
  }
}

void Draft::copy(Range range, ArrayRef<text::Edit> edits, int level) {
  for (const text::Edit &edit : edits) {
    if (!range.contains(edit.range))
      continue;
    copyPlain({range.begin, edit.range.begin}, level);
    trail.add(edit.text, edit.range, /*isCopy=*/false);
    range.begin = edit.range.end;
  }
  copyPlain(range, level);
}

void Draft::copyLines(Range range, ArrayRef<text::Edit> edits, int level) {
  if (!range.empty())
    line().copy(range, edits, level);
}

Trail Draft::finish() const {
  Trail whole;
  for (const auto &[offset, comment] : commentsIn(text, statement, copied))
    whole.add(comment + lineBreak(0), statement, /*isCopy=*/false);
  whole.add(trail);
  return whole;
}

} // namespace alsp::transforms
