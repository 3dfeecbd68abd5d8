#include "syntax/Lexer.h"

#include "syntax/ToolOutput.h"

#include "llvm/ADT/StringExtras.h"

#include <array>
#include <cstring>

namespace alsp::syntax {
namespace {

enum CharacterClass : uint8_t { Digit = 1, Letter = 2, InWord = 4, InSuffix = 8, LoneMark = 16 };

constexpr auto kClasses = [] {
  std::array<uint8_t, 256> classes{};
  auto add = [&](std::string_view characters, uint8_t bits) {
    for (unsigned char c : characters)
      classes[c] |= bits;
  };
  add("0123456789", Digit | InWord | InSuffix);
  add("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", Letter | InWord | InSuffix);
  add("$.", InWord | InSuffix);
  add("-", InSuffix);
  add(":,()[]}<>=+*?|", LoneMark);
  return classes;
}();

constexpr uint32_t kTabWidth = 8;
/// Deciding where a token ends looks at up to this many bytes after it.
constexpr Offset kLookahead = 3;

bool has(char c, CharacterClass wanted) {
  return (kClasses[static_cast<unsigned char>(c)] & wanted) != 0;
}

const char *skip(const char *cursor, CharacterClass wanted) {
  while (has(*cursor, wanted))
    ++cursor;
  return cursor;
}

/// The first of `stops`, or else `end`. A text may hold NUL bytes.
const char *findAny(const char *cursor, const char *end, const char *stops) {
  cursor += std::strcspn(cursor, stops);
  while (cursor != end && *cursor == '\0')
    cursor += 1 + std::strcspn(cursor + 1, stops);
  return cursor;
}

} // namespace

bool isSectionBreak(StringRef comment) {
  return comment.rtrim().ends_with("// -----") || comment.starts_with("// -----//") ||
         isDumpHeading(comment);
}

bool isDumpHeading(StringRef line) {
  line = dropColours(line);
  if (line.consume_front("// -----//"))
    return line.ltrim(' ').starts_with("IR Dump");
  return line.starts_with("// *** IR Dump") || line.starts_with("*** IR Dump");
}

Lexer::Lexer(const text::Text &text, Offset &reach) : text(&text), reach(&reach) {
  enterChunk(0);
  if (text.chunk(0).starts_with(text::kByteOrderMark))
    cursor += text::kByteOrderMark.size();
}

void Lexer::enterChunk(size_t index) {
  chunk = index;
  chunkStart = text->chunkStart(index);
  cursor = chunkBegin = text->chunk(index).begin();
  chunkEnd = text->chunk(index).end();
}

void Lexer::seek(Offset offset, bool startsLine, uint32_t lineIndent) {
  if (offset < chunkStart || offset >= offsetOf(chunkEnd))
    enterChunk(text->chunkAt(offset));
  cursor = chunkBegin + (offset - chunkStart);
  isAtLineStart = startsLine;
  indent = lineIndent;
}

/// Stops at a token or a section break. False at the end of the text.
bool Lexer::skipTrivia() {
  while (true) {
    switch (*cursor) {
    case ' ': {
      const char *end = cursor + 1;
      while (*end == ' ')
        ++end;
      indent += isAtLineStart ? end - cursor : 0;
      cursor = end;
      continue;
    }
    case '\t':
      indent += isAtLineStart ? kTabWidth - (indent % kTabWidth) : 0;
      break;
    case '\n':
    case '\r':
      isAtLineStart = true;
      indent = 0;
      break;
    case '\0':
      if (cursor != chunkEnd)
        break;
      if (chunk + 1 == text->chunkCount())
        return false;
      enterChunk(chunk + 1);
      continue;
    case '/': {
      if (cursor[1] != '/')
        return true;
      const char *end = findAny(cursor, chunkEnd, "\r\n");
      if (isAtLineStart && isSectionBreak(StringRef(cursor, end - cursor)))
        return true;
      cursor = end;
      continue;
    }
    default:
      return true;
    }
    ++cursor;
  }
}

/// Whether the cursor starts a line of a captured log that ends a section and is no comment.
bool Lexer::isAtCapturedLine() const {
  StringRef rest(cursor, chunkEnd - cursor);
  if (rest.starts_with("//"))
    return false;
  // A heading of MLIR 12, or one after colours, is recognised by its first bytes.
  if (rest.starts_with("*") || rest.starts_with("\x1B")) {
    *reach = std::max(*reach, offsetOf(findAny(cursor, chunkEnd, "\r\n")) + 1);
    if (isDumpHeading(rest))
      return true;
  }
  return startsToolOutput(*text, offsetOf(cursor), rest, *reach);
}

void Lexer::readInto(Token &token) {
  // Nearly all tokens are names or single marks, after blanks alone.
  const char *start = cursor;
  while (*start == ' ')
    ++start;
  indent += isAtLineStart ? start - cursor : 0;
  cursor = start;
  if (!isAtLineStart && has(*start, Letter)) {
    token.kind = TokenKind::Word;
    cursor = skip(start + 1, InWord);
  } else if (!isAtLineStart && has(*start, LoneMark)) {
    token.kind = TokenKind::Punctuation;
    ++cursor;
  } else {
    bool hasMore = *start == '%' || skipTrivia();
    start = cursor;
    if (hasMore && isAtLineStart && indent == 0 && isAtCapturedLine()) {
      token.kind = TokenKind::SectionBreak;
      cursor = findAny(cursor, chunkEnd, "\r\n");
    } else {
      token.kind = hasMore ? scan() : TokenKind::End;
    }
  }
  *reach = std::max(*reach, offsetOf(cursor) + kLookahead);
  token.startsLine = std::exchange(isAtLineStart, false);
  token.indent = indent;
  token.offset = offsetOf(start);
  token.text = StringRef(start, cursor - start);
}

TokenKind Lexer::scan() {
  char first = *cursor++;
  auto take = [&](const char *rest) {
    bool matches = cursor[0] == rest[0] && cursor[1] == rest[1];
    cursor += matches ? 2 : 0;
    return matches;
  };
  switch (first) {
  case '%':
    return scanSuffix(TokenKind::Value);
  case '^':
    return scanSuffix(TokenKind::Caret);
  case '!':
    return scanSuffix(TokenKind::Bang);
  case '#':
    return take("-}") ? TokenKind::Punctuation : scanSuffix(TokenKind::Hash);
  case '"':
    return scanString();
  case '@':
    if (*cursor == '"') {
      ++cursor;
      return scanString() == TokenKind::String ? TokenKind::Symbol : TokenKind::Invalid;
    }
    if (!has(*cursor, Letter))
      return TokenKind::Invalid;
    cursor = skip(cursor, InWord);
    return TokenKind::Symbol;
  case '-':
    cursor += *cursor == '>' ? 1 : 0;
    return TokenKind::Punctuation;
  case '{':
    take("-#");
    return TokenKind::Punctuation;
  case '.':
    return take("..") ? TokenKind::Punctuation : TokenKind::Invalid;
  case '/':
    if (*cursor != '/')
      return TokenKind::Punctuation;
    cursor = findAny(cursor, chunkEnd, "\r\n");
    return TokenKind::SectionBreak;
  default:
    break;
  }
  if (has(first, Letter)) {
    cursor = skip(cursor, InWord);
    return TokenKind::Word;
  }
  if (has(first, Digit))
    return scanNumber();
  if (has(first, LoneMark))
    return TokenKind::Punctuation;
  while ((*cursor & 0xC0) == 0x80)
    ++cursor;
  return TokenKind::Invalid;
}

TokenKind Lexer::scanSuffix(TokenKind kind) {
  const char *start = cursor;
  cursor = skip(cursor, has(*cursor, Digit) ? Digit : InSuffix);
  return cursor == start ? TokenKind::Invalid : kind;
}

TokenKind Lexer::scanNumber() {
  if (cursor[-1] == '0' && cursor[0] == 'x' && llvm::isHexDigit(cursor[1])) {
    ++cursor;
    while (llvm::isHexDigit(*cursor))
      ++cursor;
    return TokenKind::Integer;
  }
  cursor = skip(cursor, Digit);
  if (*cursor != '.')
    return TokenKind::Integer;
  cursor = skip(cursor + 1, Digit);
  if (*cursor == 'e' || *cursor == 'E') {
    const char *digits = cursor + (cursor[1] == '-' || cursor[1] == '+' ? 2 : 1);
    if (has(*digits, Digit))
      cursor = skip(digits, Digit);
  }
  return TokenKind::Float;
}

TokenKind Lexer::scanString() {
  bool isValid = true;
  while (true) {
    cursor = findAny(cursor, chunkEnd, "\"\\\r\n");
    if (*cursor == '"') {
      ++cursor;
      return isValid ? TokenKind::String : TokenKind::Invalid;
    }
    if (*cursor != '\\')
      return TokenKind::Invalid;
    ++cursor;
    if (StringRef("\"\\nt").contains(*cursor))
      ++cursor;
    else if (!llvm::isHexDigit(cursor[0]) || !llvm::isHexDigit(cursor[1]))
      isValid = false;
  }
}

StringRef plainTypeAt(const Token &word) {
  const char *end = word.text.end();
  if (*end != '<')
    return word.text;
  do
    end = skip(end + 1, InWord);
  while (*end == '?');
  return *end == '>' ? StringRef(word.text.begin(), end + 1 - word.text.begin()) : StringRef();
}

std::optional<Offset> endOfBodyWithSlashes(const Token &open) {
  constexpr Offset kLongestBody = 256;
  const char *body = open.text.data();
  bool hasSlashes = false;
  bool isInString = false;
  int depth = 0;
  for (Offset i = 0; i < kLongestBody && body[i] != '\0' && body[i] != '\n' && body[i] != '\r';
       ++i) {
    isInString ^= body[i] == '"' && body[i - 1] != '\\';
    if (isInString)
      continue;
    hasSlashes |= body[i] == '/' && body[i + 1] == '/';
    depth += body[i] == '<' ? 1 : body[i] == '>' && body[i - 1] != '-' ? -1 : 0;
    if (depth == 0)
      return hasSlashes ? std::optional(open.offset + i + 1) : std::nullopt;
  }
  return std::nullopt;
}

std::string unescape(StringRef quoted) {
  std::string contents;
  for (size_t i = 1; i + 1 < quoted.size(); ++i) {
    char c = quoted[i];
    if (c == '\\') {
      c = quoted[++i];
      if (llvm::isHexDigit(c))
        c = static_cast<char>(llvm::hexFromNibbles(c, quoted[++i]));
      else if (c == 'n' || c == 't')
        c = c == 'n' ? '\n' : '\t';
    }
    contents += c;
  }
  return contents;
}

bool isNameCharacter(char c) { return (kClasses[static_cast<unsigned char>(c)] & InSuffix) != 0; }

} // namespace alsp::syntax
