#include "module/SourceText.h"

#include "syntax/Lexer.h"

namespace alsp::module {

using syntax::Token;
using syntax::TokenKind;

namespace {

/// Reads tokens, and takes all that stands between two brackets as one.
class GroupReader {
public:
  GroupReader(const text::Text &text, Offset offset) : lexer(text, reach) {
    lexer.seek(offset, /*startsLine=*/false, 0);
    token = lexer.next();
  }

  bool isAtEnd() const { return token.is(TokenKind::End); }
  bool at(StringRef spelling) const { return token.is(spelling); }
  Offset offset() const { return token.offset; }

  Range take() {
    Range range = token.documentRange();
    int depth = 0;
    do {
      depth += at("(") || at("[") || at("{") ? 1 : at(")") || at("]") || at("}") ? -1 : 0;
      range.end = token.end();
      token = lexer.next();
    } while (depth > 0 && !isAtEnd());
    return range;
  }

private:
  Offset reach = 0;
  syntax::Lexer lexer;
  Token token;
};

} // namespace

std::vector<Range> commentsIn(const text::Text &text, Range range) {
  std::vector<Range> comments;
  std::string bytes = text.slice(range);
  for (size_t at = 0; (at = bytes.find_first_of("/\"", at)) != std::string::npos; ++at) {
    if (bytes[at] == '"') {
      for (++at; at < bytes.size() && bytes[at] != '"' && bytes[at] != '\n'; ++at)
        at += bytes[at] == '\\' ? 1 : 0;
    } else if (StringRef(bytes).substr(at).starts_with("//")) {
      size_t end = std::min(bytes.find_first_of("\r\n", at), bytes.size());
      comments.push_back(
          Range{static_cast<Offset>(at), static_cast<Offset>(end)}.shifted(range.begin));
      at = end;
    }
  }
  return comments;
}

Offset endOfLabel(const text::Text &text, Offset offset) {
  GroupReader reader(text, offset);
  while (!reader.at(":") && !reader.isAtEnd())
    reader.take();
  return reader.take().end;
}

Range locationOf(const text::Text &text, const ir::Operation &op) {
  if (op.range.empty() || text.view({op.range.end - 1, op.range.end}) != ")")
    return {};
  Offset start = op.nameRange.end;
  for (const ir::Region &region : op.regions)
    start = std::max(start, region.range.end);
  for (GroupReader reader(text, start); reader.offset() < op.range.end && !reader.isAtEnd();) {
    // The reader may start within the brackets that hold a generic operation's regions.
    bool isKeyword = reader.at("loc");
    Range word = reader.take();
    if (isKeyword && reader.at("(") && reader.take().end == op.range.end)
      return {word.begin, op.range.end};
  }
  return {};
}

ArgumentText argumentAt(const text::Text &text, Offset name) {
  ArgumentText parts;
  GroupReader reader(text, name);
  int angles = 0;
  while (!reader.isAtEnd() && (angles > 0 || (!reader.at(",") && !reader.at(")")))) {
    if (angles == 0 && reader.at("{")) {
      parts.attributes = reader.take();
    } else if (angles == 0 && reader.at("loc")) {
      Range word = reader.take();
      parts.location = word.through(reader.take());
    } else {
      angles += reader.at("<") ? 1 : reader.at(">") ? -1 : 0;
      parts.typeEnd = reader.take().end;
    }
  }
  return parts;
}

} // namespace alsp::module
