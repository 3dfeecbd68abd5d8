#include "ide/format/Spacing.h"

#include "ide/query/Alignment.h"

namespace alsp::ide {

using namespace ir;

namespace {

/// What the innermost brackets hold, as far as that changes the spacing.
enum class Within : uint8_t { Plain, Shape, Map, Location, Flags, Elements, Complex, Labelled };

bool isOneOf(const Token &token, std::initializer_list<StringRef> texts) {
  return llvm::is_contained(texts, token.text);
}

Gap blankIf(bool condition) { return condition ? Gap::Blank : Gap::None; }

class Spacer {
public:
  Spacer(const document::LocatedOp &statement, ArrayRef<Token> tokens)
      : op(*statement.op), tokens(tokens), partners(pairBrackets(tokens)) {
    afterName =
        llvm::partition_point(
            tokens, [&](const Token &each) { return each.offset < statement.nameRange().end; }) -
        tokens.begin();
    if (op.form == Form::Custom)
      alignment = align(*op.definition, tokens, afterName);
    for (const document::LocatedRegion &body : statement.bodies())
      regions.push_back(body.range());
  }

  std::vector<Gap> run() {
    std::vector<Gap> gaps(tokens.size(), Gap::AsWritten);
    for (at = 1; at < tokens.size(); ++at) {
      if (token().is("<") && (before().is(TokenKind::Hash) || before().is(TokenKind::Bang))) {
        at = std::min(partners[at], tokens.size());
        continue;
      }
      gaps[at] = isOwnSyntax() ? Gap::AsWritten : gap();
      track();
    }
    return gaps;
  }

private:
  const Token &token() const { return tokens[at]; }
  const Token &before(size_t distance = 1) const {
    static const Token kNone;
    return distance <= at ? tokens[at - distance] : kNone;
  }
  const Token &after() const { return tokens[std::min(at + 1, tokens.size() - 1)]; }
  /// Whether the token is within text that a dialect reads in its own way, as in `<4xf32>`.
  bool isOwnSyntax() const {
    if (op.form != Form::Custom || !op.definition->description || isInLabel() ||
        isInRegion(before()) || at < afterName)
      return false;
    const Alignment::Match &match = alignment.places[at];
    if (!match.element)
      return true;
    bool isStripped = match.element->kind == Element::Kind::Types &&
                      match.element->index < op.definition->slotCount() &&
                      op.definition->slot(match.element->index).rule->parse;
    return !match.startsElement && (isStripped || match.element->kind == Element::Kind::Attribute ||
                                    match.element->kind == Element::Kind::Custom ||
                                    match.element->kind == Element::Kind::Example);
  }
  Within within() const { return open.empty() ? Within::Plain : open.back().second; }

  const Range *regionFrom(Offset offset) const {
    return llvm::partition_point(regions, [&](Range each) { return each.end <= offset; });
  }
  bool opensRegion(const Token &brace) const {
    const Range *region = regionFrom(brace.offset);
    return region != regions.end() && region->begin == brace.offset;
  }
  bool isInRegion(const Token &inner) const {
    const Range *region = regionFrom(inner.offset);
    return region != regions.end() && region->contains(inner.offset);
  }
  bool isInLabel() const { return op.form == Form::Label || isInRegion(token()); }

  Within contentsOfBracket() const {
    StringRef word = before().is(TokenKind::Word) ? before().text : "";
    if (token().is("<")) {
      // In `4xvector<...>` the word starts with the shape around it.
      if (word.ends_with("memref") || word.ends_with("tensor") || word.ends_with("vector"))
        return Within::Shape;
      return word.starts_with("affine_")           ? Within::Map
             : word == "fastmath"                  ? Within::Flags
             : word == "array"                     ? Within::Labelled
             : word == "dense" || word == "sparse" ? Within::Elements
                                                   : Within::Plain;
    }
    if (token().is("{"))
      return Within::Plain;
    if (word == "loc")
      return Within::Location;
    if (token().is("[") && open.empty() && op.isModelled() &&
        op.definition->successorCount == kAnyNumber && before().is(","))
      return Within::Labelled;
    if (token().is("(") && within() == Within::Elements)
      return Within::Complex;
    return within() == Within::Labelled ? Within::Plain : within();
  }

  void track() {
    if (!open.empty() && open.back().first == at)
      open.pop_back();
    else if (isOpener(token()) && partners[at] != kUnpaired)
      open.emplace_back(partners[at], contentsOfBracket());
    else if (token().is(",") && within() == Within::Shape)
      open.back().second = Within::Plain;
  }

  bool endsOperand(const Token &last) const {
    if (last.is(TokenKind::Word))
      return within() == Within::Map && !llvm::is_contained(kAffineOperators, last.text);
    return last.is(")") || last.is(TokenKind::Value) || last.is(TokenKind::Hash) ||
           last.is(TokenKind::Integer);
  }

  /// `%r:2`, `@a::@b` and `"file":1:2`.
  bool isGlue(size_t index) const {
    // The `:` of a label and the one after its region are neighbours among the tokens.
    auto isColon = [&](size_t i) {
      return i < tokens.size() && tokens[i].is(":") &&
             isInRegion(tokens[i]) == isInRegion(tokens[index]);
    };
    return isColon(index) && ((op.isOperation() && index < afterName) || isColon(index - 1) ||
                              isColon(index + 1) || within() == Within::Location);
  }

  Gap gapBeforeColon() const {
    if (isGlue(at))
      return blankIf(before().is("to"));
    bool isArgument = before().is(TokenKind::Value) && (isInLabel() || isFunction(op));
    bool endsLabel = isInLabel() && (before().is(")") || before().is(TokenKind::Caret)) &&
                     within() != Within::Map;
    return blankIf(!isArgument && !endsLabel && within() != Within::Labelled &&
                   !isOneOf(before(), {"offset", "sizes", "strides"}));
  }

  Gap gapBeforeBracket() const {
    if (!alignment.places.empty() && alignment.places[at].isAfterBlank)
      return Gap::Blank;
    if (op.form == Form::Generic && open.empty() && before().is(TokenKind::Punctuation) &&
        (token().is("<") || opensRegion(after())))
      return Gap::Blank;
    if (before().is(TokenKind::Punctuation))
      return blankIf(!isOneOf(before(), {")", "]", ">", "}"}));
    return blankIf(llvm::is_contained(kAffineOperators, before().text) ||
                   isOneOf(before(), {"to", "step", "in", "init"}));
  }

  bool isRelation(const Token &mark) const {
    return within() == Within::Map && isOneOf(mark, {"<", ">", "="}) &&
           partners[&mark - tokens.begin()] == kUnpaired;
  }

  Gap gap() const {
    if (opensRegion(token()))
      return blankIf(!before().is("("));
    if (isInRegion(before()) && (!isInRegion(token()) || opensRegion(before())))
      return blankIf(!isOneOf(token(), {",", ")"}));
    if (token().is("{") && !alignment.places.empty() && alignment.places[at].element &&
        alignment.places[at].element->kind == Element::Kind::Literal)
      return blankIf(alignment.places[at].isAfterBlank);
    if (isRelation(token()))
      return blankIf(!isRelation(before()));
    if (within() == Within::Shape || isOpener(before()) ||
        isOneOf(token(), {",", ")", "]", ">", "}"}))
      return Gap::None;
    if (before().is(","))
      return blankIf(within() != Within::Flags && within() != Within::Complex);
    if (token().is(":"))
      return gapBeforeColon();
    if (isGlue(at - 1) || (before().is("-") && !endsOperand(before(2))) ||
        (before().is(TokenKind::Value) && token().is(TokenKind::Hash) &&
         llvm::all_of(token().text.drop_front(), [](char c) { return c >= '0' && c <= '9'; })))
      return Gap::None;
    return isOneOf(token(), {"(", "[", "<"}) ? gapBeforeBracket() : Gap::Blank;
  }

  const Operation &op;
  ArrayRef<Token> tokens;
  std::vector<size_t> partners;
  size_t afterName = 0;
  Alignment alignment;
  SmallVector<Range, 2> regions;
  size_t at = 0;
  /// For each open bracket, its partner and what it holds.
  SmallVector<std::pair<size_t, Within>, 8> open;
};

} // namespace

std::vector<Gap> gapsOf(const document::LocatedOp &statement, ArrayRef<Token> tokens) {
  return Spacer(statement, tokens).run();
}

} // namespace alsp::ide
