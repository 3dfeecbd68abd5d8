#include "ide/query/Cursor.h"

namespace alsp::ide {

using ir::Form;
using Position = Cursor::Position;

namespace {

/// A line that is longer than this before the cursor is data.
constexpr Offset kLongestLine = 1U << 16;
/// How far above to look for the statement that a line continues.
constexpr uint32_t kMostBlankLines = 32;

/// A sigil alone, or a string that is not closed yet, is an invalid token.
TokenKind kindOfWord(StringRef word) {
  switch (word.empty() ? ' ' : word[0]) {
  case '%':
    return TokenKind::Value;
  case '@':
    return TokenKind::Symbol;
  case '#':
    return TokenKind::Hash;
  case '!':
    return TokenKind::Bang;
  case '^':
    return TokenKind::Caret;
  case '"':
    return TokenKind::String;
  default:
    return TokenKind::Word;
  }
}

std::optional<Token> lastTokenAbove(const text::Text &text, uint32_t line) {
  std::optional<Token> last;
  for (uint32_t above = line; !last && above > 0 && line - above < kMostBlankLines; --above)
    forEachToken(text, text.lineRange(above - 1), [&](const Token &token) { last = token; });
  return last;
}

/// Whether the token is the `{` of a region or the `:` of a label.
bool precedesStatement(const text::Text &text, const document::LocatedOp &owner,
                       const Token &token) {
  if (owner.op->form == Form::Section || (owner.op->form == Form::Label && token.is(":")))
    return true;
  return llvm::any_of(owner.bodies(), [&](const document::LocatedRegion &body) {
    return body.range().contains(token.offset) &&
           (token.offset == body.range().begin ||
            tokensIn(text, {token.end(), body.contentStart()}).empty());
  });
}

/// Whether the line after this token goes on with the same statement.
bool isContinued(const document::Snapshot &snapshot, const Token &last) {
  if (!llvm::is_contained({",", "(", "[", "<", "{", "=", ":", "->", "+", "-", "*", "to"},
                          last.text))
    return false;
  std::vector<document::LocatedOp> path = pathTo(snapshot, last.offset);
  // An opaque operation's empty braces are not known to be a region.
  return !path.empty() && !precedesStatement(snapshot.text(), path.back(), last) &&
         !(last.is("{") && path.back().op->hasLooseNames());
}

bool areResultNames(ArrayRef<Token> tokens) {
  return tokens.size() >= 2 && tokens.front().is(TokenKind::Value) && tokens.back().is("=") &&
         llvm::all_of(tokens.drop_back(), [](const Token &token) {
           return token.is(TokenKind::Value) || token.is(TokenKind::Integer) || token.is(",") ||
                  token.is(":");
         });
}

/// Takes the word off the end of the tokens that start before the cursor.
bool findWord(const text::Text &text, Offset offset, Range line, Tokens &tokens, Cursor &cursor) {
  cursor.word = Range::at(offset);
  Offset lastEnd = tokens.empty() ? line.begin : tokens.back().end();
  if (lastEnd < offset || tokens.empty())
    return !viewOf(text, {lastEnd, offset}).contains('/');
  const Token &last = tokens.back();
  if (last.is(TokenKind::Punctuation) || (last.is(TokenKind::String) && last.end() == offset))
    return last.end() == offset;
  if (!last.is(TokenKind::Word) && kindOfWord(last.text) == TokenKind::Word)
    return false;
  cursor.word = {last.offset, last.is(TokenKind::Invalid) ? offset : last.end()};
  cursor.prefix = last.text.take_front(offset - last.offset);
  tokens.pop_back();
  // The `#1` of `%r#1` is part of one word.
  if (cursor.prefix.starts_with("#") && !tokens.empty() && tokens.back().is(TokenKind::Value) &&
      tokens.back().end() == cursor.word.begin) {
    cursor.word.begin = tokens.pop_back_val().offset;
    cursor.prefix = viewOf(text, {cursor.word.begin, offset});
  }
  return true;
}

void gatherTokens(const text::Text &text, Cursor &cursor) {
  Tokens own = ownTokens(text, cursor.path.back());
  for (const Token &token : own)
    if (token.end() <= cursor.word.begin)
      cursor.tokens.push_back(token);
  cursor.hole = cursor.tokens.size();
  cursor.tokens.push_back(
      {.kind = kindOfWord(cursor.prefix), .offset = cursor.word.begin, .text = cursor.prefix});
  for (const Token &token : own)
    if (token.offset >= cursor.word.end)
      cursor.tokens.push_back(token);
}

} // namespace

const Token &Cursor::before(size_t distance) const {
  static const Token kNone;
  return distance <= hole ? tokens[hole - distance] : kNone;
}

std::optional<Cursor> cursorAt(const document::Snapshot &snapshot, Offset offset) {
  const text::Text &text = snapshot.text();
  uint32_t number = text.lineOf(offset);
  Range line = text.lineRange(number);
  offset = std::min(offset, line.end);
  if (offset - line.begin > kLongestLine)
    return std::nullopt;
  Cursor cursor;
  Tokens onLine = tokensIn(text, {line.begin, offset});
  if (!findWord(text, offset, line, onLine, cursor))
    return std::nullopt;
  StringRef rest = viewOf(text, {cursor.word.end, line.end}).ltrim();
  cursor.endsLine = rest.empty() || rest.starts_with("//") || rest.starts_with("}");

  auto brace = llvm::find_if(llvm::reverse(onLine), [](const Token &each) { return each.is("{"); });
  std::optional<Token> opening =
      brace == onLine.rend() ? lastTokenAbove(text, number) : std::optional(*brace);
  ArrayRef<Token> started(brace.base(), onLine.end());
  if ((started.empty() || areResultNames(started)) &&
      !(opening && isContinued(snapshot, *opening))) {
    cursor.place = started.empty() ? Position::StatementStart : Position::AfterResults;
    cursor.path = pathTo(snapshot, cursor.word.begin);
    return cursor;
  }
  cursor.path = pathTo(snapshot, onLine.empty() ? opening->offset : onLine.back().offset);
  if (cursor.path.size() < 2 || cursor.path.back().op->form == Form::Metadata)
    return std::nullopt;
  gatherTokens(text, cursor);
  return cursor;
}

} // namespace alsp::ide
