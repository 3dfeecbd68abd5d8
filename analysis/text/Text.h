#pragma once

// The text of a document. An edit makes a new `Text` that shares all unchanged chunks with the old
// one, so a keystroke does not copy the file, and other threads may go on reading old versions.

#include "text/Range.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <memory>
#include <optional>
#include <vector>

namespace alsp::text {

/// The largest document that we read.
constexpr size_t kMaxTextSize = size_t{1} << 30;

constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

/// What a column counts.
enum class Encoding : uint8_t { Utf8, Utf16, CodePoints };

/// A line and a column, both from zero. LF, CRLF and a lone CR each end a line.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;
  bool operator==(const Position &) const = default;
};

/// The one span in which two texts differ.
struct Damage {
  Offset begin = 0;
  Offset oldEnd = 0;
  Offset newEnd = 0;
};

/// Immutable source text, held as chunks of whole lines that versions share. No token of MLIR spans
/// a line, so each lies within one chunk.
class Text {
public:
  explicit Text(llvm::StringRef contents = {});

  Offset size() const { return chunks.back().start + chunks.back().bytes.size(); }
  std::string slice(Range range) const;
  /// Returns the bytes of the range without copying them, or nothing if they lie in two chunks. The
  /// bytes of one line never do.
  std::optional<llvm::StringRef> view(Range range) const;
  std::string str() const { return slice({0, size()}); }

  /// Returns the changed text. Only the chunks that `range` touches are copied.
  Text replace(Range range, llvm::StringRef replacement) const;
  /// The edits refer to this text, and must not overlap.
  Text apply(llvm::ArrayRef<Edit> edits) const;
  /// Finds the span that is left when the common start and end of the two texts are set aside.
  Damage damageSince(const Text &old) const;
  /// For each line that has `word`, returns the range from its first occurrence to the end of the
  /// line. A chunk remembers the word that it last lacked, so a search after an edit costs only
  /// what is new.
  std::vector<Range> findInLines(llvm::StringLiteral word) const;

  uint32_t lineCount() const;
  uint32_t lineOf(Offset offset) const;
  /// Returns the line without its ending. Past the last line, that is the end of the text.
  Range lineRange(uint32_t line) const;
  /// Returns the blanks that start the line of `offset`.
  std::string indentationAt(Offset offset) const;
  /// Returns the ending of the first line, for edits that add lines.
  std::string lineEnding() const;

  Position positionOf(Offset offset, Encoding encoding) const;
  /// A column past the end of its line means the end of that line.
  Offset offsetOf(Position position, Encoding encoding) const;

  size_t chunkCount() const { return chunks.size(); }
  size_t chunkAt(Offset offset) const;
  Offset chunkStart(size_t index) const { return chunks[index].start; }
  /// A NUL byte follows each chunk, so a lexer can look one byte ahead unchecked.
  llvm::StringRef chunk(size_t index) const { return chunks[index].bytes; }

private:
  struct Chunk;
  struct PlacedChunk {
    std::shared_ptr<const Chunk> chunk;
    llvm::StringRef bytes;
    Offset start = 0;
    uint32_t firstLine = 0;
    uint32_t lineEndings = 0;
  };
  using Table = std::vector<PlacedChunk>;

  static void append(Table &table, PlacedChunk placed);
  static void appendChunks(Table &table, llvm::StringRef contents);
  void adopt(Table table);
  size_t chunkOfLine(uint32_t line) const;

  /// Holds `chunks`, so that a copy of a text is one pointer.
  std::shared_ptr<const Table> owner;
  /// There is at least one chunk. Each but the last ends with a line ending.
  llvm::ArrayRef<PlacedChunk> chunks;
};

} // namespace alsp::text
