#include "ide/query/Alignment.h"

#include "dialects/Rules.h"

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
      : definition(definition), format(assemblyFormatOf(definition)), tokens(tokens),
        partners(pairBrackets(tokens)), next(first), hole(hole) {
    result.places.resize(tokens.size());
  }

  Alignment run() {
    for (; at < format.size() && next < tokens.size(); ++at) {
      size_t start = next;
      item = 0;
      match(format[at]);
      if (next > start) {
        result.places[start].startsElement = true;
        result.places[start].isAfterBlank = at > 0 && format[at - 1].kind == Kind::Blank;
      }
    }
    return std::move(result);
  }

private:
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
    return at + 1 < format.size() && isCloser(format[at + 1].text);
  }

  /// Whether the current token belongs to one of the elements that may come next.
  bool seesFollower() const {
    size_t optionEnd = 0;
    for (size_t i = at + 1; i < format.size(); ++i) {
      const Element &element = format[i];
      if (element.kind == Kind::Optional)
        optionEnd = i + element.index;
      if (element.kind == Kind::Optional || element.kind == Kind::Blank)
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
      return first.rule == &dialects::kString
                 ? sees(TokenKind::String)
                 : !seesHole() && sees(TokenKind::Word) && !sees("fastmath");
    }
  }

  void matchLiteral(const Element &element) {
    if (isWord(element) && seesWordHole())
      result.keywords.push_back(element.text);
    // The parentheses around one result type may be left out.
    bool mayBeLeftOut = element.text == "(" && format[at + 1].kind == Kind::Types;
    if (sees(element.text) || (seesHole() && !mayBeLeftOut))
      result.places[next++] = {&element};
  }

  void match(const Element &element) {
    switch (element.kind) {
    case Kind::Blank:
      return;
    case Kind::Optional:
      if (!isPresent(format[at + (format[at + 1].kind == Kind::Blank ? 2 : 1)]))
        at += element.index;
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
      if (element.rule != &dialects::kUnit)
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
