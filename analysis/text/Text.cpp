#include "text/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace alsp::text {
namespace {

constexpr size_t kChunkSize = size_t{16} * 1024;

/// The offset after the first line ending at or after `from`, or npos.
size_t afterLineEnding(llvm::StringRef bytes, size_t from) {
  // Searching in windows keeps a text with only one kind of ending linear.
  constexpr size_t kWindow = 256;
  for (; from < bytes.size(); from += kWindow) {
    llvm::StringRef window = bytes.substr(from, kWindow);
    size_t newline = window.find('\n');
    size_t carriageReturn = window.take_front(newline).find('\r');
    if (carriageReturn != llvm::StringRef::npos)
      return from + carriageReturn +
             (bytes.substr(from + carriageReturn).starts_with("\r\n") ? 2 : 1);
    if (newline != llvm::StringRef::npos)
      return from + newline + 1;
  }
  return llvm::StringRef::npos;
}

/// The columns taken by the character that starts with `byte`; zero within a character.
uint32_t columnsOf(unsigned char byte, Encoding encoding) {
  if ((byte & 0xC0) == 0x80)
    return 0;
  return byte >= 0xF0 && encoding == Encoding::Utf16 ? 2 : 1;
}

} // namespace

Text::Text(llvm::StringRef contents) { appendChunks(contents); }

void Text::append(PlacedChunk placed) {
  placed.start = chunks.empty() ? 0 : chunks.back().start + chunks.back().size;
  placed.firstLine = chunks.empty() ? 0 : chunks.back().firstLine + chunks.back().lineEndings;
  chunks.push_back(std::move(placed));
}

void Text::appendChunks(llvm::StringRef contents) {
  while (!contents.empty() || chunks.empty()) {
    // The slack lets a chunk grow under typing without shedding a tiny one each time.
    size_t size =
        contents.size() < 2 * kChunkSize ? contents.size() : afterLineEnding(contents, kChunkSize);
    auto chunk = std::make_shared<Chunk>();
    chunk->bytes = contents.take_front(size).str();
    for (size_t start = 0; start != llvm::StringRef::npos;
         start = afterLineEnding(chunk->bytes, start))
      chunk->lineStarts.push_back(start);
    chunk->isAscii = llvm::isASCII(chunk->bytes);
    contents = contents.substr(chunk->bytes.size());
    append({.chunk = chunk,
            .size = static_cast<Offset>(chunk->bytes.size()),
            .lineEndings = static_cast<uint32_t>(chunk->lineStarts.size() - 1)});
  }
}

size_t Text::chunkAt(Offset offset) const {
  return llvm::partition_point(chunks, [&](const PlacedChunk &c) { return c.start <= offset; }) -
         chunks.begin() - 1;
}

size_t Text::chunkOfLine(uint32_t line) const {
  return llvm::partition_point(chunks, [&](const PlacedChunk &c) { return c.firstLine <= line; }) -
         chunks.begin() - 1;
}

std::string Text::slice(Range range) const {
  std::string result;
  for (size_t i = chunkAt(range.begin); i < chunks.size() && chunks[i].start < range.end; ++i) {
    Offset start = chunks[i].start;
    result += chunk(i).slice(std::max(range.begin, start) - start, range.end - start);
  }
  return result;
}

Text Text::replace(Range range, llvm::StringRef replacement) const {
  // The byte before the edit is included, as a CR there may join a new LF.
  size_t first = chunkAt(range.begin == 0 ? 0 : range.begin - 1);
  size_t last = chunkAt(range.end);
  std::string middle = slice({chunks[first].start, range.begin});
  middle += replacement;
  middle += chunk(last).substr(range.end - chunks[last].start);

  Text result;
  result.chunks.clear();
  result.chunks.reserve(chunks.size() + 1);
  llvm::append_range(result.chunks, llvm::ArrayRef(chunks).take_front(first));
  result.appendChunks(middle);
  for (size_t i = last + 1; i < chunks.size(); ++i)
    result.append(chunks[i]);
  return result;
}

Text Text::apply(llvm::ArrayRef<Edit> edits) const {
  if (edits.empty())
    return *this;
  std::vector<Edit> sorted = edits.vec();
  llvm::stable_sort(sorted, [](const Edit &a, const Edit &b) {
    return std::pair(a.range.begin, a.range.end) < std::pair(b.range.begin, b.range.end);
  });
  Range whole = Range::at(sorted.front().range.begin);
  std::string replacement;
  for (const Edit &edit : sorted) {
    replacement += slice({whole.end, edit.range.begin}) + edit.text;
    whole.end = edit.range.end;
  }
  return replace(whole, replacement);
}

Damage Text::damageSince(const Text &old) const {
  Offset most = std::min(size(), old.size());
  auto matching = [](llvm::StringRef a, llvm::StringRef b, auto direction) -> Offset {
    if (a.data() == b.data() && a.size() == b.size())
      return a.size();
    auto left = direction(a);
    auto right = direction(b);
    return std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
  };

  Offset prefix = 0;
  for (size_t i = 0, j = 0; prefix < most;) {
    llvm::StringRef a = chunk(i).substr(prefix - chunkStart(i));
    llvm::StringRef b = old.chunk(j).substr(prefix - old.chunkStart(j));
    Offset same = matching(a, b, [](llvm::StringRef bytes) { return bytes; });
    prefix += same;
    if (same != a.size() && same != b.size())
      break;
    i += same == a.size();
    j += same == b.size();
  }

  Offset suffix = 0;
  for (size_t i = chunkCount() - 1, j = old.chunkCount() - 1; prefix + suffix < most;) {
    llvm::StringRef a = chunk(i).take_front(size() - suffix - chunkStart(i));
    llvm::StringRef b = old.chunk(j).take_front(old.size() - suffix - old.chunkStart(j));
    Offset same = matching(a, b, [](const llvm::StringRef &bytes) { return llvm::reverse(bytes); });
    suffix += same;
    if (same != a.size() && same != b.size())
      break;
    i -= same == a.size();
    j -= same == b.size();
  }
  suffix = std::min(suffix, most - prefix);
  return {prefix, old.size() - suffix, size() - suffix};
}

uint32_t Text::lineCount() const { return chunks.back().firstLine + chunks.back().lineEndings + 1; }

uint32_t Text::lineOf(Offset offset) const {
  const PlacedChunk &placed = chunks[chunkAt(offset)];
  const std::vector<Offset> &starts = placed.chunk->lineStarts;
  return placed.firstLine + (llvm::upper_bound(starts, offset - placed.start) - starts.begin() - 1);
}

Range Text::lineRange(uint32_t line) const {
  if (line >= lineCount())
    return Range::at(size());
  const PlacedChunk &placed = chunks[chunkOfLine(line)];
  const Chunk &held = *placed.chunk;
  size_t index = line - placed.firstLine;
  Offset begin = held.lineStarts[index];
  Offset end = index < placed.lineEndings ? held.lineStarts[index + 1] : placed.size;
  Offset size = llvm::StringRef(held.bytes).slice(begin, end).rtrim("\r\n").size();
  return Range{begin, begin + size}.shifted(placed.start);
}

std::string Text::indentationAt(Offset offset) const {
  Offset begin = lineRange(lineOf(offset)).begin;
  size_t index = chunkAt(begin);
  llvm::StringRef rest = chunk(index).substr(begin - chunkStart(index));
  return rest.take_while([](char c) { return c == ' ' || c == '\t'; }).str();
}

std::string Text::lineEnding() const {
  return lineCount() == 1 ? "\n" : slice({lineRange(0).end, lineRange(1).begin});
}

Position Text::positionOf(Offset offset, Encoding encoding) const {
  uint32_t line = lineOf(offset);
  Range whole = lineRange(line);
  Range before{whole.begin, std::min(offset, whole.end)};
  const PlacedChunk &placed = chunks[chunkOfLine(line)];
  if (encoding == Encoding::Utf8 || placed.chunk->isAscii)
    return {line, before.size()};
  uint32_t column = 0;
  for (char byte :
       llvm::StringRef(placed.chunk->bytes).substr(before.begin - placed.start, before.size()))
    column += columnsOf(byte, encoding);
  return {line, column};
}

Offset Text::offsetOf(Position position, Encoding encoding) const {
  Range line = lineRange(position.line);
  const PlacedChunk &placed = chunks[chunkOfLine(position.line)];
  if (encoding == Encoding::Utf8 || placed.chunk->isAscii)
    return line.begin + std::min(position.column, line.size());
  Offset offset = line.begin;
  for (uint32_t column = 0; offset < line.end; ++offset) {
    column += columnsOf(placed.chunk->bytes[offset - placed.start], encoding);
    if (column > position.column)
      break;
  }
  return offset;
}

} // namespace alsp::text
