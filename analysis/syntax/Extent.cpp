#include "syntax/Extent.h"

#include "llvm/ADT/Twine.h"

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

/// Whether a dictionary, and then the `}` around it, follow a `{`.
bool endsAfterDictionary(Lexer after) {
  constexpr unsigned kMostTokens = 256;
  int depth = 1;
  for (unsigned count = 0; depth > 0 && count < kMostTokens; ++count) {
    Token token = after.next();
    depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
  }
  return depth == 0 && after.next().is("}");
}

/// Whether, soon after a `{` and before its `}`, a line starts with a `%name` or a `^name`.
bool holdsStatement(Lexer after) {
  constexpr unsigned kMostTokens = 256;
  int depth = 1;
  for (unsigned count = 0; depth > 0 && count < kMostTokens; ++count) {
    Token token = after.next();
    if (token.endsSection())
      return false;
    if (token.is(TokenKind::Value) || token.is(TokenKind::Caret))
      return token.startsLine;
    depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
  }
  return false;
}

/// Whether this is an operation of `func` that is written without its prefix, by what follows it.
bool isReturnOrCall(const Token &name, const Token &next) {
  if (name.is("return"))
    return next.is(TokenKind::Value) || next.is("}") || next.is("loc") || next.startsLine;
  return (name.is("call") && next.is(TokenKind::Symbol)) ||
         (name.is("call_indirect") && next.is(TokenKind::Value));
}

} // namespace

bool Extent::isKnownOperation(StringRef word) const {
  if (registry.find(word) || registry.findOldSpelling(word))
    return true;
  // The hand-written dialects' few bare names are told by what follows them.
  StringRef dialect = defaultDialect.value_or(likelyDialect);
  return !dialect.empty() && !registry.isModelled(dialect) &&
         registry.find((dialect + "." + word).str());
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
  if (name.startsLine && !token.startsLine)
    return false;
  if (name.is(TokenKind::String))
    return after.next().is("(");
  if (!name.is(TokenKind::Word))
    return false;
  // A `<` may be a comparison, which nothing closes.
  bool isClosed =
      llvm::all_of(ArrayRef(open).take_front(kMaxUnclosed), [](char c) { return c == '<'; });
  return name.text.contains('.') ||
         (token.startsLine && (isKnownOperation(name.text) || (isClosed && !isContinued())));
}

bool Extent::startsWithName(const Token &name, const Token &next) const {
  // A `{` that opens no region holds no statement.
  if (next.is("=") || (previous == "{" && !isBroken))
    return false;
  bool isKnown = isKnownOperation(name.text);
  if (name.text.contains('.'))
    return isKnown || !isContinued() || (isBroken && name.indent <= first.indent);
  if (isBroken && isKnown)
    return true;
  // Were `global @name` taken for a part of the statement before it, its symbol would be missed.
  bool namesSymbol = !defaultDialect && next.is(TokenKind::Symbol) && name.indent <= first.indent;
  if ((namesSymbol || isReturnOrCall(name, next)) && open.empty() && !isContinued())
    return true;
  // Any other bare word may be a keyword of the statement before it.
  bool isPlausible =
      isKnown || name.text.edit_distance("return", /*AllowReplacements=*/true, 2) <= 2;
  return isPlausible && open.empty() && !isContinued() && !next.is("(") &&
         name.indent <= first.indent;
}

bool Extent::startsStatement(const Token &token, Lexer after) const {
  if (token.is(TokenKind::Value))
    return startsWithResults(token, after);
  if (!token.startsLine)
    return false;
  switch (token.kind) {
  case TokenKind::Word:
    return startsWithName(token, after.next());
  case TokenKind::String:
    // A format string has its arguments in parentheses too.
    return after.next().is("(") &&
           (isBroken ||
            !(isContinued() || (token.indent > first.indent && token.text.contains(' '))));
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
  // `{ arith.addf {...} }` names the operation that linalg.map applies.
  const ir::OpDefinition *known = registry.find(token.text);
  bool needsNothing =
      known && (known->regionCount > 0 || (known->traits & ir::trait::kTerminator) != 0);
  if (second.is("}") || (second.is("{") && known && endsAfterDictionary(after)))
    return needsNothing || token.is("return");
  return token.text.contains('.') || !second.is(":") || holdsStatement(after);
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

void Extent::notePossibleDefinition(const Token &token, const Lexer &lexer) {
  if (dialectBodyDepth && open.size() <= *dialectBodyDepth)
    dialectBodyDepth.reset();
  if (token.is("<") && !dialectBodyDepth &&
      (previous.starts_with("#") || previous.starts_with("!"))) {
    dialectBodyDepth = open.size();
  } else if (token.is(TokenKind::Value)) {
    hasPossibleDefinition |= dialectBodyDepth || Lexer(lexer).next().is("=");
  } else if (token.is("{")) {
    Lexer after = lexer;
    bool isEmpty = after.next().is("}");
    Token second = after.next();
    hasPossibleDefinition |= isEmpty || (!second.is("=") && !second.is(","));
  }
}

Extent::Step Extent::next(const Token &token, const Lexer &after) {
  if (token.endsSection() || (token.offset != first.offset && startsStatement(token, after)))
    return Step::Outside;
  notePossibleDefinition(token, after);
  previous = token.text;
  if (token.is("}"))
    return closeBrace(token);
  if (token.is("{") && mayHaveRegions &&
      (opensRegion(after) || (needsRegion && Lexer(after).next().is("}")))) {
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
