#pragma once

// Splits text into MLIR's tokens. It can start at any offset, and it never fails.

#include "ir/Basics.h"
#include "text/Text.h"

namespace alsp::syntax {

enum class TokenKind : uint8_t {
  End,
  /// A `// -----` line, the heading of a pass dump, or the first line of a compiler's messages.
  SectionBreak,
  Word,
  /// `%name`, `@name`, `#name`, `^name` and `!name`.
  Value,
  Symbol,
  Hash,
  Caret,
  Bang,
  Integer,
  Float,
  String,
  Punctuation,
  Invalid,
};

struct Token {
  TokenKind kind = TokenKind::End;
  bool startsLine = false;
  /// The width of the blanks that start its line.
  uint32_t indent = 0;
  Offset offset = 0;
  StringRef text;

  Offset end() const { return offset + text.size(); }
  /// Its place as a parsed operation stores it.
  LocalRange range() const { return {offset, end()}; }
  /// Its place in the text that it was read from.
  Range documentRange() const { return {offset, end()}; }
  bool is(TokenKind wanted) const { return kind == wanted; }
  /// Most tokens differ in their first byte, or have no other.
  [[gnu::always_inline]] bool is(StringRef wanted) const {
    return text.size() == wanted.size() &&
           (text.empty() || (text[0] == wanted[0] && (text.size() == 1 || text == wanted)));
  }
  bool endsSection() const { return kind <= TokenKind::SectionBreak; }
};

/// A place in a text. A copy looks ahead without moving the original.
class Lexer {
public:
  /// `reach` is raised past every byte that this lexer or a copy has looked at.
  Lexer(const text::Text &text, Offset &reach);

  Token next() {
    Token token;
    readInto(token);
    return token;
  }
  /// Copying a token that has only just been written stalls the processor.
  void readInto(Token &token);
  /// The next token is to start at `offset`, and to have this place on its line.
  void seek(Offset offset, bool startsLine, uint32_t lineIndent);

private:
  Offset offsetOf(const char *pointer) const { return chunkStart + (pointer - chunkBegin); }
  void enterChunk(size_t index);
  bool skipTrivia();
  bool isAtCapturedLine() const;
  TokenKind scan();
  TokenKind scanNumber();
  TokenKind scanString();
  TokenKind scanSuffix(TokenKind kind);

  const text::Text *text;
  Offset *reach;
  size_t chunk = 0;
  Offset chunkStart = 0;
  const char *chunkBegin = nullptr;
  const char *chunkEnd = nullptr;
  const char *cursor = nullptr;
  uint32_t indent = 0;
  bool isAtLineStart = true;
};

/// Whether a comment that starts its line ends a section.
bool isSectionBreak(StringRef comment);
/// Whether a line heads the output of `--mlir-print-ir-after-all`.
bool isDumpHeading(StringRef line);

/// The word, with any `<...>` of letters, digits and `?` that follows it, as in `memref<4x?xf32>`.
/// Empty if the brackets hold more.
StringRef plainTypeAt(const Token &word);

/// Where the `<...>` of a dialect's type or attribute ends, if that is soon, on its first line, and
/// after a `//`. MLIR takes that for no comment.
std::optional<Offset> endOfBodyWithSlashes(const Token &open);

/// The contents of a string token.
std::string unescape(StringRef quoted);

/// Whether the character may continue a `%name`, `#name`, `!name` or `^name`.
bool isNameCharacter(char c);

} // namespace alsp::syntax
