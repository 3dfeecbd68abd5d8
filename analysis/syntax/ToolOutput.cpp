#include "syntax/ToolOutput.h"

#include "syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::syntax {
namespace {

/// What kind of line it is shows within this many bytes, even after a long path.
constexpr size_t kLongestOpening = 1024;

constexpr llvm::StringLiteral kReportRule = "===------------";

/// Reads whole lines, and notes how far it has looked.
class LineReader {
public:
  LineReader(const text::Text &text, Offset offset, Offset &reach)
      : text(text), number(text.lineOf(offset)), reach(reach) {}

  bool isAtEnd() const { return number >= text.lineCount(); }
  void advance() { ++number; }

  /// The line that is `ahead` lines below the current one, without its leading colours.
  StringRef line(uint32_t ahead = 0) const {
    Range range = text.lineRange(number + ahead);
    reach = std::max(reach, range.end + 2);
    StringRef contents = *text.view(range);
    contents.consume_front(text::kByteOrderMark);
    return dropColours(contents);
  }
  Offset lineStart() const { return text.lineRange(number).begin; }
  Offset contentStart() const { return text.lineRange(number).end - line().size(); }

private:
  const text::Text &text;
  uint32_t number;
  Offset &reach;
};

bool startsWithAny(StringRef line, std::initializer_list<StringRef> openings) {
  return llvm::any_of(openings, [&](StringRef opening) { return line.starts_with(opening); });
}

bool startsWithSeverity(StringRef rest) {
  return startsWithAny(dropColours(rest), {"error: ", "warning: ", "note: ", "remark: "});
}

/// The part of a line that is outside any string or comment.
StringRef beforeStringOrComment(StringRef line) {
  return line.take_front(kLongestOpening).split('"').first.split("// ").first.split(" //").first;
}

/// `loc("a.py":1:2): error: ...` is how a diagnostic looks when no source manager prints it.
bool isMessageAtLocation(StringRef line) {
  if (!line.starts_with("loc("))
    return false;
  for (StringRef rest = line.split("): ").second; !rest.empty(); rest = rest.split("): ").second)
    if (startsWithSeverity(rest))
      return true;
  return false;
}

bool isTimingRow(StringRef line) { return startsWithAny(line, {R"({"wall": {)", R"({"user": {)"}); }

bool isCrashReport(StringRef line) {
  return startsWithAny(line, {"PLEASE submit a bug report", "Please report issues to", "Stack dump",
                              "LLVM ERROR: ", "UNREACHABLE executed", "Segmentation fault",
                              "Aborted (core dumped)", "terminate called "}) ||
         beforeStringOrComment(line).contains(": Assertion `");
}

bool isReportOpening(StringRef line) {
  return isTimingRow(line) ||
         startsWithAny(line, {kReportRule, "Pass Manager with ",
                              "Operations encountered:", "DebugCounter counters:"});
}

/// The line under a quoted source line, such as `   ^~~`.
bool isCaretLine(StringRef line) {
  line = line.ltrim(" \t~");
  return line.consume_front("^") && dropColours(line.ltrim('~')).trim().empty();
}

bool isAliasDefinition(StringRef line) {
  return startsWithAny(line, {"#", "!"}) &&
         line.drop_front().drop_while(isNameCharacter).starts_with(" = ");
}

bool isModuleHeader(StringRef line) {
  return startsWithAny(line, {"module ", "builtin.module ", "\"builtin.module\"("});
}

/// Whether a line starts as a statement at the top level of a file does.
bool startsIr(StringRef line) {
  if (isAliasDefinition(line) || isModuleHeader(line) || line.starts_with("func @"))
    return true;
  bool isGeneric = line.consume_front("\"");
  StringRef name = line.take_while(isNameCharacter);
  StringRef rest = line.drop_front(name.size());
  return name.contains('.') && llvm::isAlpha(name[0]) &&
         (isGeneric ? rest.starts_with("\"(")
                    : startsWithAny(rest, {" @", " {", " \"", " private ", " public "}));
}

bool isHeadingLine(StringRef line) {
  line = line.ltrim(" \t");
  return isDumpHeading(line) || (line.starts_with("//") && isSectionBreak(line));
}

} // namespace

StringRef dropColours(StringRef line) {
  for (StringRef rest = line; rest.consume_front("\x1B["); line = rest)
    if (rest = rest.ltrim("0123456789;"); !rest.consume_front("m") && !rest.consume_front("K"))
      break;
  return line;
}

std::optional<MessagePlace> placeOfMessage(StringRef line) {
  line = beforeStringOrComment(dropColours(line));
  for (size_t end = line.find(": "); end != StringRef::npos; end = line.find(": ", end + 1)) {
    if (!startsWithSeverity(line.substr(end + 2)))
      continue;
    MessagePlace place{line.take_front(end)};
    auto [rest, last] = place.text.rsplit(':');
    if (last.getAsInteger(10, place.line))
      return std::nullopt;
    place.path = rest;
    if (uint32_t first = 0; !rest.rsplit(':').second.getAsInteger(10, first)) {
      place.path = rest.rsplit(':').first;
      place.column = std::exchange(place.line, first);
    }
    return place;
  }
  return std::nullopt;
}

bool startsToolOutput(const text::Text &text, Offset offset, StringRef rest, Offset &reach) {
  if (rest.empty() || StringRef("%}^#!\"").contains(rest[0]))
    return false;
  StringRef line = rest.take_front(kLongestOpening).split('\n').first.split('\r').first;
  reach = std::max<Offset>(reach, offset + line.size() + 1);
  line = dropColours(line);
  // Timing in JSON opens with a lone bracket, which a constant may do too.
  if (line == "[")
    return isTimingRow(LineReader(text, offset, reach).line(1));
  return placeOfMessage(line) || isMessageAtLocation(line) || isReportOpening(line) ||
         isCrashReport(line);
}

Offset skipToolOutput(const text::Text &text, Offset offset, Offset &reach) {
  LineReader reader(text, offset, reach);
  while (true) {
    // An operation of several lines starts below its message. Its other lines are indented, or
    // start with `^` or `}`.
    StringRef line = reader.line().rtrim();
    bool introducesIr = line.ends_with("see current operation:") ||
                        (line.ends_with(":") && placeOfMessage(reader.line()));
    reader.advance();
    if (reader.isAtEnd())
      return text.size();
    if (isCaretLine(reader.line(1)))
      continue;
    if (isHeadingLine(reader.line()))
      return reader.lineStart();
    if (!introducesIr && startsIr(reader.line()))
      return reader.contentStart();
  }
}

Offset skipToHeading(const text::Text &text, Offset offset, Offset &reach) {
  LineReader reader(text, offset, reach);
  do
    reader.advance();
  while (!isHeadingLine(reader.line()) && !reader.isAtEnd());
  return reader.lineStart();
}

bool startsPrintedModule(const text::Text &text, Offset offset, Offset &reach) {
  LineReader reader(text, offset, reach);
  bool hasAliases = false;
  for (; startsWithAny(reader.line(), {"#", "!"}); reader.advance())
    hasAliases = true;
  // A report may cut the output before it gets to the module.
  return isModuleHeader(reader.line()) ||
         (hasAliases && (isReportOpening(reader.line()) || isReportOpening(reader.line(1))));
}

bool interruptsOutput(const text::Text &text, Offset offset, Offset &reach) {
  uint32_t number = text.lineOf(offset);
  StringRef line = LineReader(text, offset, reach).line();
  if (number == 0 || !(line.starts_with(kReportRule) || line == "[" || isTimingRow(line)))
    return false;
  // Whole output ends with a brace or an alias, and then an empty line. When the report starts
  // within a line, its title stands above its second rule.
  StringRef above = *text.view(text.lineRange(number - 1));
  if (above.empty())
    return false;
  return line.starts_with(kReportRule) || line == "["
             ? !(above.starts_with("}") || above == "#-}" ||
                 (isAliasDefinition(above) && above.ends_with(")")))
             : above != "[";
}

} // namespace alsp::syntax
