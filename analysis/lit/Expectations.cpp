#include "lit/Expectations.h"

#include "lit/RegexCost.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace alsp::lit {

using namespace ir;

namespace {

constexpr llvm::StringLiteral kMarker = "expected-";

/// An expectation whose `@above` or `@below` has yet to find its line.
struct Written {
  Expectation expectation;
  uint32_t ownLine = 0;
  StringRef direction;
};

/// kind `-re`? (`@` (`+`N | `-`N | `above` | `below` | `unknown`))? `{{` text `}}`
///
/// Only spaces may stand between the parts.
std::optional<Written> parseExpectation(StringRef rest, uint32_t line) {
  constexpr std::array<StringRef, 4> kKinds{"error", "warning", "note", "remark"};
  const StringRef *kind =
      llvm::find_if(kKinds, [&](StringRef each) { return rest.consume_front(each); });
  if (kind == kKinds.end())
    return std::nullopt;
  Written written{{.kind = static_cast<Expectation::Kind>(kind - kKinds.begin()), .line = line},
                  line};
  written.expectation.isPattern = rest.consume_front("-re");
  rest = rest.ltrim(' ');
  if (bool isUp = rest.starts_with("@-"); isUp || rest.starts_with("@+")) {
    StringRef digits = rest.drop_front(2).take_while(llvm::isDigit);
    rest = rest.drop_front(2 + digits.size());
    // mlir-opt reads a leading zero as octal.
    int32_t distance = 0;
    if (digits.getAsInteger(0, distance))
      return std::nullopt;
    written.expectation.line = isUp ? line - distance : line + distance;
  } else if (rest.consume_front("@")) {
    written.direction = rest.take_while(llvm::isAlpha);
    rest = rest.drop_front(written.direction.size());
    if (!llvm::is_contained({"above", "below", "unknown"}, written.direction))
      return std::nullopt;
    written.expectation.line = std::nullopt;
  }
  rest = rest.ltrim(' ');
  if (!rest.consume_front("{{") || !rest.consume_back("}}"))
    return std::nullopt;
  written.expectation.text = rest;
  return written;
}

/// `@above` and `@below` mean the nearest line that is no expectation itself.
void resolveDirections(MutableArrayRef<Written> all) {
  for (size_t first = 0, last = 0; first < all.size(); first = ++last) {
    while (last + 1 < all.size() && all[last + 1].ownLine == all[last].ownLine + 1)
      ++last;
    for (Written &each : all.slice(first, last - first + 1)) {
      if (each.direction == "above")
        each.expectation.line = all[first].ownLine - 1;
      else if (each.direction == "below")
        each.expectation.line = all[last].ownLine + 1;
    }
  }
}

/// Each range runs from the first marker of a line to the line's end.
std::vector<Expectation> readExpectations(const text::Text &text, ArrayRef<Range> marked) {
  std::vector<Written> all;
  for (Range range : marked) {
    StringRef rest = text.view(range)->rtrim();
    auto end = static_cast<Offset>(range.begin + rest.size());
    // The words of a line may mention the marker before the expectation itself does.
    for (; rest.consume_front(kMarker); rest = rest.substr(rest.find(kMarker))) {
      if (std::optional<Written> written = parseExpectation(rest, text.lineOf(range.begin))) {
        written->expectation.range = {static_cast<Offset>(end - rest.size() - kMarker.size()), end};
        all.push_back(std::move(*written));
        break;
      }
    }
  }
  resolveDirections(all);
  std::vector<Expectation> expectations;
  expectations.reserve(all.size());
  for (Written &each : all)
    expectations.push_back(std::move(each.expectation));
  return expectations;
}

} // namespace

bool Expectation::isFoundIn(StringRef message) const {
  if (!isPattern)
    return message.contains(text);
  std::string pattern = "()";
  std::string expressions;
  for (StringRef rest = text; !rest.empty();) {
    auto [literal, tail] = rest.split("{{");
    auto [expression, after] = tail.split("}}");
    if (literal.size() < rest.size() && !tail.contains("}}"))
      return false;
    pattern += say(llvm::Regex::escape(literal), "(", expression, ")");
    expressions += expression;
    rest = after;
  }
  return isAffordable(expressions) && llvm::Regex(pattern).match(message);
}

std::vector<Expectation> findExpectations(const text::Text &text) {
  return readExpectations(text, text.findInLines(kMarker));
}

std::vector<Expectation> findExpectations(const text::Text &text, ArrayRef<Range> windows) {
  std::vector<Range> marked;
  for (Range window : windows) {
    for (size_t i = text.chunkAt(window.begin);
         i < text.chunkCount() && text.chunkStart(i) < window.end; ++i) {
      Offset start = text.chunkStart(i);
      StringRef bytes = text.chunk(i).take_front(window.end - start);
      for (size_t at = std::max(start, window.begin) - start;
           (at = bytes.find(kMarker, at)) != StringRef::npos;) {
        size_t end = std::min(bytes.find_first_of("\r\n", at), bytes.size());
        marked.push_back({static_cast<Offset>(start + at), static_cast<Offset>(start + end)});
        at = end;
      }
    }
  }
  return readExpectations(text, marked);
}

bool isLitTest(const text::Text &text) {
  // A licence and a description may come first.
  constexpr uint32_t kLinesSearched = 200;
  for (uint32_t line = 0; line < std::min(text.lineCount(), kLinesSearched); ++line) {
    StringRef comment = *text.view(text.lineRange(line));
    comment.consume_front(text::kByteOrderMark);
    if (comment = comment.ltrim();
        comment.starts_with("//") && comment.ltrim("/ \t").starts_with("RUN:"))
      return true;
  }
  return !findExpectations(text).empty();
}

} // namespace alsp::lit
