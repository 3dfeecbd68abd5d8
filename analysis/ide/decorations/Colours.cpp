#include "ide/decorations/Colours.h"

#include "lit/directives/CheckFile.h"
#include "lit/directives/Pattern.h"
#include "syntax/TypeParser.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;

namespace {

SemanticToken::Kind kindOf(const Mention &mention) {
  switch (mention.kind) {
  case NameKind::Label:
    return SemanticToken::Kind::Label;
  case NameKind::Symbol:
    return !mention.target || isCallable(*mention.target->statement.op)
               ? SemanticToken::Kind::Function
               : SemanticToken::Kind::Symbol;
  case NameKind::Alias:
    return mention.name.text()[0] == '!' ? SemanticToken::Kind::Type
                                         : SemanticToken::Kind::Attribute;
  default:
    return SemanticToken::Kind::Value;
  }
}

/// The spans that need more than their token to tell what they are.
std::vector<SemanticToken> namesIn(const document::Snapshot &snapshot, Range lines) {
  std::vector<SemanticToken> spans;
  MentionReader reader(snapshot);
  inspectAll(snapshot, lines, [&](const document::Visit &visit) {
    if (visit.op->isOperation() && visit.op->name)
      spans.push_back({visit.nameRange(), SemanticToken::Kind::Operation});
    for (const Mention &mention : reader.read(visit))
      spans.push_back({mention.whole, kindOf(mention), mention.role, mention.isDefinition()});
  });
  std::ranges::sort(spans, {}, [](const SemanticToken &each) { return each.range.begin; });
  return spans;
}

class Colourer {
public:
  Colourer(const document::Snapshot &snapshot, ArrayRef<SemanticToken> names, Offset start,
           llvm::function_ref<void(const SemanticToken &)> use)
      : text(snapshot.text()), context(snapshot.context()), names(names), end(start), use(use) {}

  void paint(const Token &token) {
    paintComments(token.offset);
    bool followsSize = token.offset == end && isSize;
    end = token.end();
    isSize = token.is(TokenKind::Integer) || token.is("?") || token.is("*") || token.is("]");
    while (!names.empty() && names.front().range.end <= token.offset)
      names = names.drop_front();
    if (!names.empty() && names.front().range.begin <= token.offset) {
      SemanticToken name = names.front();
      name.range = token.documentRange();
      use(name);
    } else if (followsSize && token.text.starts_with("x")) {
      paintShape(token);
    } else if (std::optional<SemanticToken::Kind> kind = kindOf(token)) {
      use({token.documentRange(), *kind});
    }
  }

  /// Colours the comments between the last token and `limit`.
  void paintComments(Offset limit) {
    if (limit < end + 2)
      return;
    Offset painted = 0;
    for (Offset start : findAll(text, {end, limit}, "//"))
      if (start >= painted)
        paintComment({start, painted = text.lineRange(text.lineOf(start)).end});
  }

private:
  /// A FileCheck directive stands out from its comment, as do its variables and its expressions.
  void paintComment(Range comment) {
    using Kind = SemanticToken::Kind;
    auto paintPart = [&](const SemanticToken &part) {
      if (comment.begin < part.range.begin)
        use({{comment.begin, part.range.begin}, Kind::Comment});
      if (!part.range.empty())
        use(part);
      comment.begin = part.range.end;
    };
    if (std::optional<lit::Directive> directive = directiveIn(comment)) {
      paintPart({directive->head, Kind::Keyword});
      lit::Pattern pattern = lit::parsePattern(*directive);
      ArrayRef<lit::Variable> variables = pattern.variables;
      for (const lit::PatternPart &part : pattern.parts) {
        Range range = lit::rangeIn(*directive, part.text);
        for (; !variables.empty() && range.contains(variables[0].range);
             variables = variables.drop_front())
          paintPart({variables[0].range, Kind::Value, Role::None, variables[0].isDefinition});
        if (!part.regex.empty())
          paintPart({lit::rangeIn(*directive, part.regex), Kind::String});
      }
    }
    paintPart({Range::at(comment.end)});
  }

  std::optional<lit::Directive> directiveIn(Range comment) {
    // The RUN lines are sought in the whole text, so only once a comment may have a directive.
    StringRef words = viewOf(text, comment);
    if (!words.contains(':'))
      return std::nullopt;
    if (!prefixes)
      prefixes = lit::readCheckSetup(text).prefixes;
    return lit::findDirective(words, comment.begin, *prefixes);
  }

  /// `x8xf32`: more sizes, and perhaps the element type.
  void paintShape(const Token &word) {
    StringRef element = word.text;
    while (element.consume_front("x"))
      element = element.drop_while(llvm::isDigit);
    Offset split = word.end() - element.size();
    use({{word.offset, split}, SemanticToken::Kind::Number});
    if (!element.empty())
      use({{split, word.end()}, SemanticToken::Kind::Type});
  }

  SemanticToken::Kind kindOfWord(const Token &word) const {
    StringRef next = viewOf(text, {word.end(), word.end() + 8}).ltrim(" \t");
    return llvm::is_contained(kAffineOperators, word.text) ? SemanticToken::Kind::Operator
           : syntax::isTypeKeyword(context, word.text)     ? SemanticToken::Kind::Type
           : next.starts_with("=")                         ? SemanticToken::Kind::AttributeName
                                                           : SemanticToken::Kind::Keyword;
  }

  std::optional<SemanticToken::Kind> kindOf(const Token &token) const {
    switch (token.kind) {
    case TokenKind::SectionBreak:
      return SemanticToken::Kind::Comment;
    case TokenKind::Word:
      return kindOfWord(token);
    case TokenKind::Hash:
      return SemanticToken::Kind::Attribute;
    case TokenKind::Bang:
      return SemanticToken::Kind::Type;
    case TokenKind::Integer:
    case TokenKind::Float:
      return SemanticToken::Kind::Number;
    case TokenKind::String:
      return SemanticToken::Kind::String;
    case TokenKind::Punctuation:
      if (token.is("?"))
        return SemanticToken::Kind::Number;
      return llvm::is_contained({"+", "-", "*", "->"}, token.text)
                 ? std::optional(SemanticToken::Kind::Operator)
                 : std::nullopt;
    default:
      return token.text.starts_with("\"") ? std::optional(SemanticToken::Kind::String)
                                          : std::nullopt;
    }
  }

  const text::Text &text;
  Context &context;
  ArrayRef<SemanticToken> names;
  /// Where the last token ends. That token may be a size in a shape.
  Offset end;
  bool isSize = false;
  std::optional<lit::Prefixes> prefixes;
  llvm::function_ref<void(const SemanticToken &)> use;
};

} // namespace

void forEachSemanticToken(const document::Snapshot &snapshot, Range range,
                          llvm::function_ref<void(const SemanticToken &)> use) {
  const text::Text &text = snapshot.text();
  Range lines = linesOf(text, range);
  std::vector<SemanticToken> names = namesIn(snapshot, lines);
  Colourer painter(snapshot, names, lines.begin, use);
  forEachToken(text, lines, [&](const Token &token) { painter.paint(token); });
  painter.paintComments(lines.end);
}

} // namespace alsp::ide
