#include "ide/decorations/Colours.h"

#include "syntax/TypeParser.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;

namespace {

Span::Kind kindOf(const Mention &mention) {
  switch (mention.kind) {
  case NameKind::Label:
    return Span::Kind::Label;
  case NameKind::Symbol:
    return !mention.target || isCallable(*mention.target->statement.op) ? Span::Kind::Function
                                                                        : Span::Kind::Symbol;
  case NameKind::Alias:
    return mention.name.text()[0] == '!' ? Span::Kind::Type : Span::Kind::Attribute;
  default:
    return Span::Kind::Value;
  }
}

/// The spans that need more than their token to tell what they are.
std::vector<Span> namesIn(const document::Snapshot &snapshot, Range lines) {
  std::vector<Span> spans;
  MentionReader reader(snapshot);
  inspectAll(snapshot, lines, [&](const document::Visit &visit) {
    if (visit.op.isOperation() && visit.op.name)
      spans.push_back({visit.op.nameRange.shifted(visit.shift), Span::Kind::Operation});
    for (const Mention &mention : reader.read(visit))
      spans.push_back({mention.whole, kindOf(mention), mention.role, mention.isDefinition()});
  });
  std::ranges::sort(spans, {}, [](const Span &each) { return each.range.begin; });
  return spans;
}

class Colourer {
public:
  Colourer(const document::Snapshot &snapshot, ArrayRef<Span> names, Offset start,
           llvm::function_ref<void(const Span &)> use)
      : text(snapshot.text()), context(snapshot.context()), names(names), end(start), use(use) {}

  void paint(const Token &token) {
    paintComments(token.offset);
    bool followsSize = token.offset == end && isSize;
    end = token.end();
    isSize = token.is(TokenKind::Integer) || token.is("?") || token.is("*") || token.is("]");
    while (!names.empty() && names.front().range.end <= token.offset)
      names = names.drop_front();
    if (!names.empty() && names.front().range.begin <= token.offset) {
      Span name = names.front();
      name.range = token.range();
      use(name);
    } else if (followsSize && token.text.starts_with("x")) {
      paintShape(token);
    } else if (std::optional<Span::Kind> kind = kindOf(token)) {
      use({token.range(), *kind});
    }
  }

  /// Those between the last token and `limit`.
  void paintComments(Offset limit) {
    if (limit < end + 2)
      return;
    Offset painted = 0;
    for (Offset start : findAll(text, {end, limit}, "//"))
      if (start >= painted)
        use({{start, painted = text.lineRange(text.lineOf(start)).end}, Span::Kind::Comment});
  }

private:
  /// `x8xf32`: more sizes, and perhaps the element type.
  void paintShape(const Token &word) {
    StringRef element = word.text;
    while (element.consume_front("x"))
      element = element.drop_while(llvm::isDigit);
    Offset split = word.end() - element.size();
    use({{word.offset, split}, Span::Kind::Number});
    if (!element.empty())
      use({{split, word.end()}, Span::Kind::Type});
  }

  Span::Kind kindOfWord(const Token &word) const {
    StringRef next = viewOf(text, {word.end(), word.end() + 8}).ltrim(" \t");
    return llvm::is_contained(kAffineOperators, word.text) ? Span::Kind::Operator
           : syntax::isTypeKeyword(context, word.text)     ? Span::Kind::Type
           : next.starts_with("=")                         ? Span::Kind::AttributeName
                                                           : Span::Kind::Keyword;
  }

  std::optional<Span::Kind> kindOf(const Token &token) const {
    switch (token.kind) {
    case TokenKind::SectionBreak:
      return Span::Kind::Comment;
    case TokenKind::Word:
      return kindOfWord(token);
    case TokenKind::Hash:
      return Span::Kind::Attribute;
    case TokenKind::Bang:
      return Span::Kind::Type;
    case TokenKind::Integer:
    case TokenKind::Float:
      return Span::Kind::Number;
    case TokenKind::String:
      return Span::Kind::String;
    case TokenKind::Punctuation:
      if (token.is("?"))
        return Span::Kind::Number;
      return llvm::is_contained({"+", "-", "*", "->"}, token.text)
                 ? std::optional(Span::Kind::Operator)
                 : std::nullopt;
    default:
      return token.text.starts_with("\"") ? std::optional(Span::Kind::String) : std::nullopt;
    }
  }

  const text::Text &text;
  Context &context;
  ArrayRef<Span> names;
  /// Of the last token, which may be a size in a shape.
  Offset end;
  bool isSize = false;
  llvm::function_ref<void(const Span &)> use;
};

} // namespace

void forEachSpan(const document::Snapshot &snapshot, Range range,
                 llvm::function_ref<void(const Span &)> use) {
  const text::Text &text = snapshot.text();
  Range lines = linesOf(text, range);
  std::vector<Span> names = namesIn(snapshot, lines);
  Colourer painter(snapshot, names, lines.begin, use);
  forEachToken(text, lines, [&](const Token &token) { painter.paint(token); });
  painter.paintComments(lines.end);
}

} // namespace alsp::ide
