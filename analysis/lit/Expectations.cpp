#include "lit/Expectations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace alsp::lit {

using namespace ir;

namespace {

constexpr llvm::StringLiteral kMarker = "expected-";

/// One that still has to find its line.
struct Written {
  Expectation expectation;
  uint32_t ownLine = 0;
  StringRef direction;
};

/// kind `-re`? (`@` (offset | `above` | `below` | `unknown`))? `{{` text `}}`
std::optional<Written> parseExpectation(StringRef rest, uint32_t line) {
  constexpr std::array<StringRef, 4> kKinds{"error", "warning", "note", "remark"};
  const StringRef *kind =
      llvm::find_if(kKinds, [&](StringRef each) { return rest.consume_front(each); });
  if (kind == kKinds.end())
    return std::nullopt;
  Written written{{.kind = static_cast<Expectation::Kind>(kind - kKinds.begin()), .line = line},
                  line};
  written.expectation.isPattern = rest.consume_front("-re");
  rest = rest.ltrim();
  if (rest.consume_front("@")) {
    written.direction = rest.take_while(llvm::isAlpha);
    rest = rest.drop_front(written.direction.size());
    int32_t distance = 0;
    rest.consume_front("+");
    if (written.direction.empty()
            ? rest.consumeInteger(10, distance)
            : !llvm::is_contained({"above", "below", "unknown"}, written.direction))
      return std::nullopt;
    written.expectation.line =
        written.direction == "unknown" ? std::nullopt : std::optional(line + distance);
  }
  rest = rest.trim();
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

/// Compiling copies what is repeated, and matching a back reference takes exponential time.
bool isAffordable(StringRef expression) {
  constexpr uint64_t kMostExpanded = 2000;
  uint64_t expanded = expression.size();
  for (StringRef rest = expression; !rest.empty() && expanded <= kMostExpanded;) {
    char first = rest[0];
    rest = rest.drop_front();
    if (first == '\\' && !rest.empty() && (llvm::isDigit(rest[0]) || rest[0] == 'g'))
      return false;
    uint32_t least = 0;
    uint32_t most = 0;
    if (first == '\\')
      rest = rest.substr(1);
    else if (first == '{' && !rest.consumeInteger(10, least) && rest.consume_front(","))
      rest.consumeInteger(10, most);
    expanded *= std::max({least, most, 1U});
  }
  return expanded <= kMostExpanded;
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
    pattern += say(llvm::Regex::escape(literal), "(", expression, ")");
    expressions += expression;
    rest = after;
  }
  return isAffordable(expressions) && llvm::Regex(pattern).match(message);
}

std::vector<Expectation> findExpectations(const text::Text &text) {
  std::vector<Written> all;
  for (Range range : text.findInLines(kMarker)) {
    StringRef line = text.view(range)->rtrim();
    if (std::optional<Written> written =
            parseExpectation(line.drop_front(kMarker.size()), text.lineOf(range.begin))) {
      written->expectation.range = {range.begin, static_cast<Offset>(range.begin + line.size())};
      all.push_back(std::move(*written));
    }
  }
  resolveDirections(all);
  std::vector<Expectation> expectations;
  expectations.reserve(all.size());
  for (Written &each : all)
    expectations.push_back(std::move(each.expectation));
  return expectations;
}

bool hasWordsOf(const Expectation &expectation, const Diagnostic &diagnostic) {
  if (expectation.isFoundIn(diagnostic.message))
    return true;
  const std::string &words = diagnostic.mlirMessage;
  return !words.empty() &&
         (expectation.isFoundIn(say("'", diagnostic.operation, "' op ", words)) ||
          expectation.isFoundIn(say("custom op '", diagnostic.operation, "' ", words)));
}

SmallVector<uint32_t> linesOf(const text::Text &text, const Diagnostic &diagnostic) {
  SmallVector<uint32_t> lines{text.lineOf(diagnostic.range.begin)};
  if (diagnostic.operation)
    lines.push_back(text.lineOf(diagnostic.operationOffset));
  if (diagnostic.isAtNoteInMlir && !diagnostic.notes.empty())
    lines.push_back(text.lineOf(diagnostic.notes[0].range.begin));
  return lines;
}

text::Edit expectationFor(const text::Text &text, const Diagnostic &diagnostic) {
  // MLIR's words suit both tools, and never hold a line number.
  StringRef words = diagnostic.mlirMessage.empty() ? diagnostic.message : diagnostic.mlirMessage;
  words = words.take_until([](char c) { return c == '\n' || c == '\r'; });
  Offset start = diagnostic.range.begin;
  return {
      Range::at(text.lineRange(text.lineOf(start)).begin),
      say(text.indentationAt(start), "// expected-error@+1 {{", words, "}}", text.lineEnding())};
}

} // namespace alsp::lit
