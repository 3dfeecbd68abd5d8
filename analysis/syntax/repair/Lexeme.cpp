#include "syntax/repair/Lexeme.h"

#include "llvm/ADT/StringSwitch.h"

namespace alsp::syntax {
namespace {

/// This bounds the work of a repair. A loop of 16 tiled variables has about 330 tokens.
constexpr size_t kMostHeaderTokens = 512;

std::optional<Lexeme::Kind> lexemeKindOf(const Token &token) {
  using Kind = Lexeme::Kind;
  std::optional<Kind> other;
  if (token.is(TokenKind::Value))
    other = Kind::Value;
  else if (token.is(TokenKind::Integer))
    other = Kind::Integer;
  else if (token.is(TokenKind::String))
    other = Kind::String;
  else if (token.is(TokenKind::Hash) && !token.text.contains('.'))
    other = Kind::Map;
  else if (token.is(TokenKind::Word) && !token.text.contains('.'))
    other = Kind::Name;
  return llvm::StringSwitch<std::optional<Kind>>(token.text)
      .Case("(", Kind::Open)
      .Case(")", Kind::Close)
      .Case("[", Kind::OpenSquare)
      .Case("]", Kind::CloseSquare)
      .Case(",", Kind::Comma)
      .Cases({"min", "max"}, Kind::Extremum)
      .Case("symbol", Kind::Symbol)
      .Case("+", Kind::Plus)
      .Case("-", Kind::Minus)
      .Cases({"*", "floordiv", "ceildiv", "mod"}, Kind::Product)
      .Case("affine_map", Kind::Map)
      .Cases({"=", "->", "to", "step", "reduce", "iter_args"}, Kind::Separator)
      .Default(other);
}

/// The end of the bracket that matches the next token, unless that is far off.
std::optional<Offset> skipBrackets(Lexer &rest, StringRef open, StringRef close) {
  int depth = 0;
  for (size_t count = 0; count < kMostHeaderTokens; ++count) {
    Token token = rest.next();
    depth += token.is(open) ? 1 : token.is(close) ? -1 : 0;
    if (token.endsSection() || token.is("{"))
      break;
    if (depth <= 0)
      return token.is(close) ? std::optional(token.end()) : std::nullopt;
  }
  return std::nullopt;
}

} // namespace

Lexemes readLexemes(const text::Text &text, Offset start, Token first, Lexer rest,
                    ArrayRef<StringRef> ends) {
  using Kind = Lexeme::Kind;
  Lexemes all{{.range = LocalRange::at(start)}};
  for (Token token = first; all.size() < kMostHeaderTokens; token = rest.next()) {
    if (llvm::is_contained(ends, token.text)) {
      all.push_back({Kind::Separator, token.text, token.range()});
      return all;
    }
    std::optional<Kind> kind = lexemeKindOf(token);
    if (!kind)
      break;
    Lexeme &last = all.back();
    if (last.is(Kind::Minus))
      last.looksUnary &= last.range.end == token.offset;
    if (last.is(Kind::Value) && token.is(TokenKind::Hash) && last.range.end == token.offset) {
      last.range.end = token.end();
      last.text = *text.view(unmoved(last.range));
      continue;
    }
    bool isLocation = last.is(Kind::Value) && token.is("loc");
    std::optional<Offset> end = isLocation               ? skipBrackets(rest, "(", ")")
                                : token.is("affine_map") ? skipBrackets(rest, "<", ">")
                                                         : token.end();
    if (!end)
      break;
    bool isApart = last.range.end != token.offset || last.isGrouping();
    if (isLocation)
      last.range.end = *end;
    else
      all.push_back({*kind, token.text, {token.offset, *end}, token.is("-") && isApart});
  }
  return {};
}

SmallVector<std::optional<Clause>, 6> splitClauses(ArrayRef<Lexeme> lexemes,
                                                   ArrayRef<StringRef> separators) {
  SmallVector<std::optional<Clause>, 6> clauses(separators.size() + 1);
  size_t current = 0;
  size_t start = 0;
  for (size_t i = 1; i < lexemes.size(); ++i) {
    const StringRef *next = llvm::find(separators.drop_front(current), lexemes[i].text);
    if (next == separators.end() && i + 1 < lexemes.size())
      continue;
    clauses[current] = {lexemes[start], lexemes.slice(start + 1, i - start - 1), lexemes[i]};
    current = next - separators.begin() + 1;
    start = i;
  }
  return clauses;
}

Lexemes contentOf(ArrayRef<Lexeme> lexemes) {
  Lexemes content(lexemes.begin(), lexemes.end());
  llvm::erase_if(content, [](const Lexeme &each) { return each.isGrouping(); });
  return content;
}

void appendList(Lexemes &out, ArrayRef<Lexeme> items, size_t width, bool isSquare) {
  out.push_back(isSquare ? Lexeme{Lexeme::Kind::OpenSquare, "["} : kOpenLexeme);
  for (auto [i, item] : llvm::enumerate(items)) {
    if (i > 0 && i % width == 0)
      out.push_back(kCommaLexeme);
    out.push_back(item);
  }
  out.push_back(isSquare ? Lexeme{Lexeme::Kind::CloseSquare, "]"} : kCloseLexeme);
}

bool isSpaced(const Lexeme &left, const Lexeme &right) {
  using Kind = Lexeme::Kind;
  if (left.is(Kind::Open) || left.is(Kind::OpenSquare) || left.looksUnary || left.text == "<" ||
      right.text == ">")
    return false;
  if (right.is(Kind::Open))
    return !left.is(Kind::Extremum) && !left.is(Kind::Symbol) && !left.is(Kind::Map) &&
           left.text != "iter_args";
  return !right.isGrouping() || right.is(Kind::Extremum);
}

std::string spell(ArrayRef<Lexeme> lexemes) {
  std::string text;
  for (auto [i, each] : llvm::enumerate(lexemes)) {
    text += i > 0 && isSpaced(lexemes[i - 1], each) ? " " : "";
    text += each.text == "affine_map" ? "affine_map<...>" : each.text;
  }
  return text;
}

} // namespace alsp::syntax
