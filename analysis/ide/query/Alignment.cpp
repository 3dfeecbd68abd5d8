#include "ide/query/Alignment.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using Kind = Element::Kind;

namespace {

bool isCloser(StringRef text) { return text.size() == 1 && StringRef(")]>}").contains(text[0]); }
bool isWord(const Element &element) {
  return element.kind == Kind::Literal && llvm::isAlpha(element.text[0]);
}

/// An element that finds no tokens is passed over, so the rest of an unfinished line still fits.
class Aligner {
public:
  Aligner(const OpDefinition &definition, ArrayRef<Token> tokens, size_t first, size_t hole)
      : definition(definition), format(schema::elementsOf(definition)), tokens(tokens),
        partners(pairBrackets(tokens)), next(first), hole(hole) {
    result.places.resize(tokens.size());
  }

  Alignment run() {
    matchUpTo(format.size());
    return std::move(result);
  }

private:
  void matchUpTo(size_t end) {
    for (; at < end && next < tokens.size(); ++at) {
      size_t start = next;
      item = 0;
      match(format[at]);
      if (next > start && !result.places[start].startsElement) {
        result.places[start].startsElement = true;
        result.places[start].isAfterBlank = at > 0 && format[at - 1].kind == Kind::Blank;
      }
    }
  }

  bool sees(StringRef text) const { return next < tokens.size() && tokens[next].is(text); }
  bool sees(TokenKind kind) const { return next < tokens.size() && tokens[next].is(kind); }
  bool seesHole() const { return next == hole; }
  bool seesWordHole() const { return seesHole() && sees(TokenKind::Word); }
  bool seesOperand() const {
    return sees(TokenKind::Value) || (seesHole() && tokens[next].text.empty());
  }
  /// A region's `}` is not among the tokens.
  bool seesRegion() const { return sees("{") && partners[next] == kUnpaired; }

  /// Takes a token, or all from a bracket to its partner. One that has none reaches to the hole.
  void take() {
    size_t last = next;
    if (isOpener(tokens[next]) && partners[next] != kUnpaired)
      last = partners[next];
    else if (isOpener(tokens[next]) && !seesRegion() && hole < tokens.size())
      last = std::max(next, hole);
    for (; next <= last; ++next)
      result.places[next] = {&format[at], item};
  }

  bool takeComma() {
    if (!sees(","))
      return false;
    take();
    ++item;
    return true;
  }

  bool isList(const Element &element) const {
    if (element.index < definition.slotCount())
      return definition.slot(element.index).arity == Arity::Many;
    return element.span != Element::Span::Group ||
           (at + 1 < format.size() && isCloser(format[at + 1].text));
  }

  /// Whether the current token belongs to one of the elements that may come next.
  bool seesFollower() const {
    size_t optionEnd = 0;
    for (size_t i = at + 1; i < format.size(); ++i) {
      const Element &element = format[i];
      if (element.kind == Kind::Optional)
        optionEnd = i + element.index;
      if (element.holdsOthers() || element.kind == Kind::Blank || element.isImplied ||
          (element.directive && element.directive->printsOwnBlank))
        continue;
      if (element.kind == Kind::Dictionary ? sees("{")
          : element.kind == Kind::Operands ? sees(TokenKind::Value)
                                           : sees(element.text))
        return true;
      if (i <= optionEnd)
        i = optionEnd;
      else if (element.kind != Kind::Dictionary)
        break;
    }
    return false;
  }

  void takeRun() {
    for (size_t start = next; next < tokens.size();) {
      const Token &previous = tokens[next - 1];
      bool isWhole = next > start && !previous.is("min") && !previous.is("max") &&
                     (!previous.is(TokenKind::Punctuation) || isCloser(previous.text));
      if (seesHole() ? isWhole
                     : seesFollower() || seesRegion() || sees("loc") || isCloser(tokens[next].text))
        return;
      if (!takeComma())
        take();
    }
  }

  void takeType() {
    if (sees("(")) {
      take();
      if (!sees("->"))
        return;
      take();
      if (sees("(")) {
        take();
        return;
      }
    }
    if (seesHole() || sees(TokenKind::Word) || sees(TokenKind::Bang))
      take();
    if (sees("<"))
      take();
  }

  void takeRegion() {
    if (!seesRegion())
      return;
    take();
    if (!sees(TokenKind::Caret))
      return;
    take();
    for (StringRef mark : {"(", ":"})
      if (sees(mark))
        take();
  }

  bool seesStartOf(const Element &element) const {
    using Look = AttributeRule::Look;
    if (element.kind == Kind::Region)
      return seesRegion();
    if (element.kind == Kind::MixedList)
      return sees("[");
    switch (element.rule ? element.rule->look : Look::Plain) {
    case Look::Quoted:
      return sees(TokenKind::String);
    case Look::SymbolUse:
    case Look::SymbolName:
      return sees(TokenKind::Symbol);
    case Look::Keyword:
      return llvm::is_contained(element.rule->keywords, tokens[next].text.trim('"'));
    default:
      return !sees(":") && !sees(",") && !sees("{") && !sees(TokenKind::Value);
    }
  }

  /// The first element of the optional part at `index`.
  const Element &firstOf(size_t index) const {
    do
      ++index;
    while (format[index].kind == Kind::Blank);
    return format[index];
  }

  /// The clauses of an `oilist` come in any order.
  void matchClauses() {
    size_t first = at + 1;
    size_t end = first + format[at].index;
    for (size_t clause = first; clause < end && next < tokens.size();) {
      size_t clauseEnd = clause + 1 + format[clause].index;
      size_t start = next;
      at = clause;
      matchUpTo(clauseEnd);
      clause = next > start ? first : clauseEnd;
    }
    at = end - 1;
  }

  bool isPresent(const Element &first) {
    if (isWord(first) && seesWordHole())
      result.keywords.push_back(first.text);
    switch (first.kind) {
    case Kind::Literal:
      return !seesHole() && sees(first.text);
    case Kind::Operands:
      return seesOperand();
    case Kind::Example:
      return !seesHole() && tokens[next].text.starts_with(first.text.take_front());
    default:
      return !seesHole() && seesStartOf(first);
    }
  }

  void matchLiteral(const Element &element) {
    if (isWord(element) && seesWordHole())
      result.keywords.push_back(element.text);
    // The parentheses around one result type may be left out.
    bool mayBeLeftOut =
        element.text == "(" && at + 1 < format.size() && format[at + 1].kind == Kind::Types;
    if (sees(element.text) || (seesHole() && !mayBeLeftOut))
      result.places[next++] = {&element};
  }

  void match(const Element &element) {
    switch (element.kind) {
    case Kind::Blank:
      return;
    case Kind::Optional:
      if (isPresent(firstOf(at)))
        return;
      at += element.index;
      // The second branch is then taken, and is otherwise passed over when it is reached.
      at += at + 1 < format.size() && format[at + 1].kind == Kind::Else ? 1 : 0;
      return;
    case Kind::Else:
      at += element.index;
      return;
    case Kind::Clauses:
      matchClauses();
      return;
    case Kind::Properties:
      if (sees("<"))
        take();
      return;
    case Kind::Custom:
      if (!element.directive || !element.directive->printsOwnBlank)
        takeRun();
      return;
    case Kind::Literal:
      matchLiteral(element);
      return;
    case Kind::Operands:
      while (seesOperand()) {
        take();
        if (sees(TokenKind::Hash) && !seesHole())
          take();
        if (!isList(element) || !takeComma())
          return;
      }
      return;
    case Kind::Types:
      do
        takeType();
      while (isList(element) && takeComma());
      return;
    case Kind::FunctionType:
      takeType();
      return;
    case Kind::Attribute:
    case Kind::Example:
      if (!element.isImplied && (!element.isOptional || seesHole() || seesStartOf(element)))
        takeRun();
      return;
    case Kind::MixedList:
    case Kind::Successor:
      if (sees("[") || sees(TokenKind::Caret) || seesHole())
        take();
      return;
    case Kind::Dictionary:
      if (sees("{") && !seesRegion())
        take();
      return;
    case Kind::Region:
      takeRegion();
      return;
    }
  }

  const OpDefinition &definition;
  ArrayRef<Element> format;
  ArrayRef<Token> tokens;
  std::vector<size_t> partners;
  /// The current element, and the current token.
  size_t at = 0;
  size_t next;
  size_t hole;
  size_t item = 0;
  Alignment result;
};

} // namespace

Alignment align(const OpDefinition &definition, ArrayRef<Token> tokens, size_t first, size_t hole) {
  return Aligner(definition, tokens, first, hole).run();
}

} // namespace alsp::ide
