#include "ide/format/Formatter.h"

#include "ide/format/Spacing.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;
using document::LocatedRegion;

namespace {

constexpr int kIndent = 2;
constexpr int kTabWidth = 8;
constexpr StringRef kBlanks = " \t";

int widthOf(StringRef blanks) {
  int width = 0;
  for (char c : blanks)
    width += c == '\t' ? kTabWidth - (width % kTabWidth) : 1;
  return width;
}

/// `// CHECK-NEXT:`, `// RUN:` and the like, which people line up by hand.
bool isDirective(StringRef comment) {
  StringRef rest = comment.ltrim("/ \t");
  StringRef word = rest.take_while(
      [](char c) { return llvm::isUpper(c) || llvm::isDigit(c) || c == '-' || c == '_'; });
  return syntax::isSectionBreak(comment) || word.starts_with("CHECK") ||
         (word.size() > 1 && rest.drop_front(word.size()).starts_with(":") &&
          !llvm::is_contained({"TODO", "FIXME", "NOTE"}, word));
}

/// How to lay out what comes before a token.
struct Lead {
  /// If it shares its line with the token before it.
  Gap gap = Gap::AsWritten;
  /// If it starts its line. Nothing leaves it where it is.
  std::optional<int> indent;
  /// The indentation of the comments on the lines above it.
  std::optional<int> commentIndent;
};

/// Is given the tokens in order, and edits the blanks between them that lie on the chosen lines.
class GapWriter {
public:
  GapWriter(const text::Text &text, Range lines) : text(text), lines(lines), end(lines.begin) {
    if (end == 0 && text.chunk(0).starts_with(text::kByteOrderMark))
      start = end = text::kByteOrderMark.size();
  }

  void place(Range token, const Lead &lead) {
    if (token.begin >= end && end <= lines.end)
      layOut({end, token.begin}, lead);
    skipTo(token.end);
  }
  void skipTo(Offset offset) { end = std::max(end, offset); }

  /// The width of the blanks before `offset`, if there is nothing else before it on its line.
  std::optional<int> marginOf(Offset offset) const {
    StringRef margin =
        viewOf(text, {std::max(start, text.lineRange(text.lineOf(offset)).begin), offset});
    return margin.ltrim(kBlanks).empty() ? std::optional(widthOf(margin)) : std::nullopt;
  }

  std::vector<text::Edit> edits;

private:
  void replace(Range blanks, int width) {
    StringRef old = viewOf(text, blanks);
    if (old.ltrim(kBlanks).empty() && (std::cmp_not_equal(old.size(), width) || old.contains('\t')))
      edits.push_back({blanks, std::string(width, ' ')});
  }

  void layOut(Range gap, const Lead &lead) {
    uint32_t line = text.lineOf(gap.begin);
    for (Range whole = text.lineRange(line); whole.begin <= lines.end;
         whole = text.lineRange(++line)) {
      Range part{std::max(whole.begin, gap.begin), std::min(whole.end, gap.end)};
      bool startsLine = part.begin == whole.begin || part.begin == start;
      if (gap.end <= whole.end && gap.end < text.size()) {
        if (startsLine && lead.indent)
          replace(part, *lead.indent);
        else if (!startsLine && lead.gap != Gap::AsWritten)
          replace(part, lead.gap == Gap::Blank ? 1 : 0);
        return;
      }
      StringRef comment = viewOf(text, part).ltrim(kBlanks);
      if (comment.empty())
        replace(part, 0);
      else if (startsLine && lead.commentIndent && comment.starts_with("//") &&
               !isDirective(comment))
        replace({part.begin, static_cast<Offset>(part.end - comment.size())}, *lead.commentIndent);
      if (whole.end == text.size())
        return;
    }
  }

  const text::Text &text;
  Range lines;
  /// After the byte order mark.
  Offset start = 0;
  /// Where the last token ends.
  Offset end;
};

class Formatter {
public:
  Formatter(const text::Text &text, Range lines) : writer(text, lines), text(text), lines(lines) {}

  void formatBody(const LocatedRegion &body, int indent) {
    body.forEach(lines, [&](const LocatedOp &statement) {
      formatStatement(statement,
                      statement.op->form == Form::Label ? std::max(indent - kIndent, 0) : indent);
    });
  }

  GapWriter writer;

private:
  void formatStatement(const LocatedOp &statement, int indent) {
    const Operation &op = *statement.op;
    // Indentation is what tells where a broken statement ends.
    if (op.isBroken || op.form == Form::Metadata) {
      writer.place(statement.range(), {.commentIndent = indent});
      return;
    }
    Tokens tokens = ownTokens(text, statement);
    std::vector<Gap> gaps = gapsOf(statement, tokens);
    Offset first = statement.range().begin;
    std::optional<int> margin = lines.contains(first) ? writer.marginOf(first) : std::nullopt;
    writer.place(tokens[0].documentRange(), {Gap::Blank, indent, indent});

    SmallVector<LocatedRegion, 2> bodies = statement.bodies();
    const LocatedRegion *body = bodies.begin();
    for (size_t i = 1; i <= tokens.size(); ++i) {
      if (body != bodies.end() && (i == tokens.size() || tokens[i].offset >= body->range().end))
        formatRegion(*body++, indent, /*isEmpty=*/tokens[i - 1].is("{"));
      if (i == tokens.size())
        break;
      const Token &token = tokens[i];
      bool isInLabel = body != bodies.end() && token.offset > body->range().begin;
      bool isAfterRegion = body != bodies.begin() && tokens[i - 1].offset < body[-1].range().end;
      if (gaps[i] == Gap::AsWritten || (op.form == Form::Opaque && !isInLabel))
        writer.skipTo(token.end());
      else if (isAfterRegion || (isInLabel && token.is(TokenKind::Caret)))
        writer.place(token.documentRange(), {gaps[i], indent, indent});
      else
        writer.place(token.documentRange(), continuation(token, gaps[i], indent, margin));
    }
  }

  /// A further line of a statement moves with the first, which had this `margin`.
  Lead continuation(const Token &token, Gap gap, int indent, std::optional<int> margin) const {
    std::optional<int> own =
        token.startsLine && margin ? writer.marginOf(token.offset) : std::nullopt;
    if (!own)
      return {gap};
    bool mayBeFlush =
        StringRef(")]}>{").contains(token.text[0]) || token.is("case") || token.is("default");
    int moved = indent + (*own > *margin ? *own - *margin : mayBeFlush ? 0 : kIndent);
    return {gap, moved};
  }

  void formatRegion(const LocatedRegion &body, int indent, bool isEmpty) {
    formatBody(body, indent + kIndent);
    Offset end = body.range().end;
    writer.place({end - 1, end}, {isEmpty && !body.region->first ? Gap::None : Gap::Blank, indent,
                                  indent + kIndent});
  }

  const text::Text &text;
  Range lines;
};

} // namespace

std::vector<text::Edit> format(const document::Snapshot &snapshot, Range range) {
  const text::Text &text = snapshot.text();
  Range lines = linesOf(text, range);

  // Where braces don't balance, the indentation is all that shows what was meant.
  std::vector<Offset> unbalanced;
  for (const Diagnostic &diagnostic : snapshot.diagnostics(document::FileFixes::Omit)) {
    if (diagnostic.code == Code::NotText)
      return {};
    if (diagnostic.code == Code::UnbalancedBrace)
      unbalanced.push_back(diagnostic.range.begin);
  }
  Formatter formatter(text, lines);
  fileOf(snapshot).forEach(lines, [&](const LocatedOp &section) {
    if (Range messages = section.toolOutput(); !messages.empty())
      formatter.writer.place(messages, {});
    auto fault = llvm::lower_bound(unbalanced, section.range().begin);
    if (fault != unbalanced.end() && *fault <= section.range().end)
      formatter.writer.place(section.range(), {});
    else
      for (const LocatedRegion &body : section.bodies())
        formatter.formatBody(body, 0);
  });
  formatter.writer.place(Range::at(text.size()), {.commentIndent = 0});
  return std::move(formatter.writer.edits);
}

} // namespace alsp::ide
