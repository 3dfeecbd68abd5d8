#include "ide/query/Tokens.h"

#include "dialects/Dialects.h"
#include "dialects/memref/BareMap.h"

#include "llvm/ADT/StringExtras.h"

#include <cstring>

namespace alsp::ide {
namespace {

/// More bytes of numbers than this are data, which nobody reads or edits.
constexpr Offset kLargePayload = 4096;

/// The first character from `offset` on that can be no part of a list of numbers.
Offset endOfNumbers(const text::Text &text, Offset offset) {
  for (size_t chunk = text.chunkAt(offset); chunk < text.chunkCount(); ++chunk) {
    StringRef rest = text.chunk(chunk).substr(offset - text.chunkStart(chunk));
    // A NUL follows each chunk.
    size_t length = std::strcspn(rest.begin(), ">\"/%#@!^{}");
    offset += length;
    if (length < rest.size())
      break;
  }
  return offset;
}

bool startsRelation(ArrayRef<Token> tokens, size_t index) {
  return index + 1 < tokens.size() && tokens[index + 1].is("=");
}

/// Takes the token as a bracket. Returns the opener that it closes.
size_t stepBrackets(ArrayRef<Token> tokens, size_t index, SmallVectorImpl<OpenList> &open) {
  // Looking further for each closer would take quadratic time.
  constexpr size_t kMostUnclosed = 16;
  const Token &token = tokens[index];
  if (!token.is(TokenKind::Punctuation) || token.text.size() != 1)
    return kUnpaired;
  if (token.is(",") && !open.empty())
    ++open.back().item;
  if (isOpener(token) && !(token.is("<") && startsRelation(tokens, index)))
    open.push_back({index});
  size_t kind = StringRef(")]}>").find(token.text[0]);
  if (kind == StringRef::npos)
    return kUnpaired;
  for (size_t depth = 1; depth <= std::min(open.size(), token.is(">") ? 1 : kMostUnclosed);
       ++depth) {
    size_t opener = open[open.size() - depth].opener;
    if (tokens[opener].text[0] == "([{<"[kind]) {
      open.pop_back_n(depth);
      return opener;
    }
  }
  return kUnpaired;
}

/// `tokens` start with the `(` of the dimensions.
WrittenMap readMap(ArrayRef<Token> tokens) {
  WrittenMap map;
  size_t next = 0;
  auto accept = [&](StringRef text) {
    bool matches = next < tokens.size() && tokens[next].is(text);
    next += matches ? 1 : 0;
    return matches;
  };
  auto declare = [&](StringRef open, StringRef close) {
    if (!accept(open))
      return;
    for (; next < tokens.size() && (tokens[next].is(TokenKind::Word) || tokens[next].is(","));
         ++next)
      if (tokens[next].is(TokenKind::Word))
        map.inputs.push_back(&tokens[next]);
    accept(close);
  };
  declare("(", ")");
  map.dimCount = map.inputs.size();
  declare("[", "]");

  size_t depth = (accept("->") || accept(":")) && accept("(") ? 1 : 0;
  for (bool wantsOperand = true; depth > 0 && next < tokens.size(); ++next) {
    const Token &token = tokens[next];
    bool isOperand = token.is(TokenKind::Integer) || token.is(TokenKind::Value) ||
                     (token.is(TokenKind::Word) && wantsOperand);
    if (token.is(TokenKind::Word) && wantsOperand)
      map.uses.push_back(&token);
    else if ((token.is(">") && !startsRelation(tokens, next)) || token.is("{") || token.is(":"))
      break;
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    wantsOperand = !isOperand && !token.is(")");
  }
  map.tokens = tokens.take_front(next);
  return map;
}

} // namespace

void forEachToken(const text::Text &text, Range range,
                  llvm::function_ref<void(const Token &)> use) {
  if (range.begin >= range.end)
    return;
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  if (range.begin > 0)
    lexer.seek(range.begin, text.lineRange(text.lineOf(range.begin)).begin == range.begin, 0);
  StringRef previous;
  for (Token token = lexer.next(); !token.is(TokenKind::End) && token.offset < range.end;
       previous = token.text, token = lexer.next()) {
    use(token);
    if (token.end() >= range.end)
      return;
    if (previous == "dense" && token.is("<"))
      if (Offset end = endOfNumbers(text, token.end()); end - token.end() > kLargePayload &&
                                                        end < text.size() &&
                                                        viewOf(text, {end, end + 1}) == ">")
        lexer.seek(end, /*startsLine=*/false, 0);
  }
}

Tokens tokensIn(const text::Text &text, Range range) {
  Tokens tokens;
  forEachToken(text, range, [&](const Token &token) { tokens.push_back(token); });
  return tokens;
}

Tokens ownTokens(const text::Text &text, const document::LocatedOp &statement) {
  Tokens tokens;
  for (Range span : statement.ownSpans())
    forEachToken(text, span, [&](const Token &token) { tokens.push_back(token); });
  return tokens;
}

bool isOpener(const Token &token) {
  return token.text.size() == 1 && StringRef("([{<").contains(token.text[0]);
}

std::vector<size_t> pairBrackets(ArrayRef<Token> tokens) {
  std::vector<size_t> partners(tokens.size(), kUnpaired);
  SmallVector<OpenList, 8> open;
  for (size_t i = 0; i < tokens.size(); ++i)
    if (size_t opener = partners[i] = stepBrackets(tokens, i, open); opener != kUnpaired)
      partners[opener] = i;
  return partners;
}

SmallVector<OpenList> openListsAfter(ArrayRef<Token> tokens) {
  SmallVector<OpenList> open;
  for (size_t i = 0; i < tokens.size(); ++i)
    stepBrackets(tokens, i, open);
  return open;
}

SmallVector<WrittenMap, 1> writtenMaps(ArrayRef<Token> tokens) {
  SmallVector<WrittenMap, 1> maps;
  for (size_t i = 2; i < tokens.size(); ++i) {
    if (!tokens[i].is("("))
      continue;
    const Token &keyword = tokens[i - 2];
    const ir::OpDefinition *op = dialects::registry().findHandWritten(keyword.text);
    if (keyword.is("affine_map") || keyword.is("affine_set") ||
        (op && dialects::writesBareMap(*op)))
      i += maps.emplace_back(readMap(tokens.drop_front(i))).tokens.size() - 1;
  }
  return maps;
}

std::string joinTokens(ArrayRef<Token> tokens) {
  std::string joined;
  for (const Token &token : tokens) {
    if (&token != tokens.begin() && (&token)[-1].end() != token.offset)
      joined += ' ';
    joined += token.text;
  }
  return joined;
}

std::string excerpt(const text::Text &text, Range range, size_t most) {
  std::string joined;
  Offset end = range.begin;
  // Indentation and comments take up text, but no room in the result.
  Range start{range.begin, range.begin + std::min<Offset>(range.size(), 8 * most)};
  forEachToken(text, start, [&](const Token &token) {
    joined += std::exchange(end, token.end()) == token.offset || joined.empty() ? "" : " ";
    joined += token.text.take_front(most + 1);
  });
  return ir::abbreviate(joined, most);
}

Range linesOf(const text::Text &text, Range range) {
  uint32_t last = text.lineOf(range.end);
  if (!range.empty() && range.end == text.lineRange(last).begin)
    --last;
  return {text.lineRange(text.lineOf(range.begin)).begin, text.lineRange(last).end};
}

StringRef viewOf(const text::Text &text, Range range) {
  size_t chunk = text.chunkAt(range.begin);
  return text.chunk(chunk).substr(range.begin - text.chunkStart(chunk), range.size());
}

std::vector<Offset> findAll(const text::Text &text, Range range, StringRef needle) {
  std::vector<Offset> found;
  for (size_t chunk = text.chunkAt(range.begin);
       chunk < text.chunkCount() && text.chunkStart(chunk) < range.end; ++chunk) {
    Offset start = std::max(range.begin, text.chunkStart(chunk));
    std::string_view bytes = viewOf(text, {start, range.end});
    for (size_t at = bytes.find(needle); at != std::string_view::npos;
         at = bytes.find(needle, at + 1))
      found.push_back(start + at);
  }
  return found;
}

} // namespace alsp::ide
