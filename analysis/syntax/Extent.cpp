#include "syntax/Extent.h"

namespace alsp::syntax {
namespace {

/// Looking further from each item of a long list would take quadratic time.
constexpr unsigned kMaxNamesInsideList = 16;
/// A closer is matched only against this many open brackets, for the same reason.
constexpr size_t kMaxUnclosed = 16;

/// Skips the rest of `%a, %b:2 =`. False if something else stands there.
bool skipResultNames(const Token &first, Lexer &after, unsigned mostNames) {
  for (unsigned names = 0; names < mostNames; ++names) {
    Token token = after.next();
    if (token.is(":") && after.next().is(TokenKind::Integer))
      token = after.next();
    if (token.is("="))
      return true;
    // In the middle of a line, `%a,` is an unfinished list of operands.
    Token name = after.next();
    if (!token.is(",") || !name.is(TokenKind::Value) || (name.startsLine && !first.startsLine))
      return false;
  }
  return false;
}

/// Whether `(arguments)? :` follows a `^name`, and makes it a label and no successor.
bool isLabel(Lexer after) {
  Token token = after.next();
  for (int depth = 0; depth > 0 || token.is("("); token = after.next()) {
    if (token.endsSection() || token.is(TokenKind::Caret))
      return false;
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
  }
  return token.is(":");
}

} // namespace

bool Extent::isKnownOperation(StringRef word) const {
  return registry.find(word) || registry.findOldSpelling(word);
}

bool Extent::isContinued() const {
  return previous == "->" || (previous.size() == 1 && StringRef(",:=([<{").contains(previous[0]));
}

bool Extent::startsWithResults(const Token &token, Lexer after) const {
  if (previous == "," && !token.startsLine)
    return false;
  if (!skipResultNames(token, after, previous == "," ? kMaxNamesInsideList : UINT_MAX))
    return false;
  Token name = after.next();
  if (name.is(TokenKind::String))
    return after.next().is("(");
  if (!name.is(TokenKind::Word))
    return false;
  return name.text.contains('.') ||
         (token.startsLine && (isKnownOperation(name.text) || (open.empty() && !isContinued())));
}

bool Extent::startsStatement(const Token &token, Lexer after) const {
  if (token.is(TokenKind::Value))
    return startsWithResults(token, after);
  if (!token.startsLine)
    return false;
  switch (token.kind) {
  case TokenKind::Word: {
    bool isKey = after.next().is("=");
    bool isDotted = token.text.contains('.');
    if (isKnownOperation(token.text))
      return !isKey && (isDotted || isBroken ||
                        (open.empty() && !isContinued() && token.indent <= first.indent));
    return !isKey && isDotted && (!isContinued() || token.indent <= first.indent);
  }
  case TokenKind::String:
    return after.next().is("(");
  case TokenKind::Caret:
    return isLabel(after);
  case TokenKind::Hash:
  case TokenKind::Bang:
    return after.next().is("=");
  default:
    return token.is("{-#");
  }
}

/// A dictionary starts with `name =`, `name,` or `name}`.
bool Extent::opensRegion(Lexer after) const {
  Token token = after.next();
  if (token.is(TokenKind::Value))
    return skipResultNames(token, after, UINT_MAX) &&
           llvm::is_contained({TokenKind::Word, TokenKind::String}, after.next().kind);
  if (token.is(TokenKind::Caret))
    return isLabel(after);
  Token second = after.next();
  if (token.is(TokenKind::String))
    return second.is("(");
  if (!token.is(TokenKind::Word) || second.is("=") || second.is(","))
    return false;
  if (second.is("}"))
    return token.startsLine && second.startsLine && isKnownOperation(token.text);
  return token.text.contains('.') || !second.is(":");
}

Extent::Step Extent::closeBrace(const Token &token) {
  auto brace = llvm::find(llvm::reverse(open), '{');
  if (brace != open.rend() && !(isBroken && token.startsLine && token.indent < first.indent)) {
    open.erase(brace.base() - 1, open.end());
    return Step::Inside;
  }
  // The `{` of a dictionary may be what the line is missing.
  return isBroken && first.startsLine && !token.startsLine ? Step::Inside : Step::Outside;
}

Extent::Step Extent::next(const Token &token, const Lexer &after) {
  if (token.endsSection() || (token.offset != first.offset && startsStatement(token, after)))
    return Step::Outside;
  previous = token.text;
  if (token.is("}"))
    return closeBrace(token);
  if (token.is("{") && opensRegion(after)) {
    previous = "}";
    return Step::OpensRegion;
  }
  if (token.is("(") || token.is("[") || token.is("{") || token.is("<")) {
    open.push_back(token.text[0]);
  } else if (token.is(">") && !open.empty() && open.back() == '<') {
    open.pop_back();
  } else if (token.is(")") || token.is("]")) {
    ArrayRef<char> recent = ArrayRef(open).take_back(kMaxUnclosed);
    auto match = llvm::find(llvm::reverse(recent), token.is(")") ? '(' : '[');
    if (match != recent.rend())
      open.pop_back_n(match - recent.rbegin() + 1);
  }
  return Step::Inside;
}

} // namespace alsp::syntax
