#include "text/Text.h"

#include "text/Columns.h"
#include "text/HugePages.h"
#include "text/Parallel.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace alsp::text {
namespace {

using llvm::StringRef;

/// An edit copies one chunk and the list of all, so a huge text has larger ones until it is edited.
constexpr size_t kLeastChunkSize = size_t{16} * 1024;
constexpr size_t kMostNewChunks = 512;

size_t afterLineFeed(StringRef bytes, size_t from) {
  size_t newline = bytes.find('\n', from);
  return newline == StringRef::npos ? newline : newline + 1;
}

/// Returns the offset after the first line ending at or after `from`, or npos.
size_t afterLineEnding(StringRef bytes, size_t from) {
  // Searching in windows keeps a text with only one kind of ending linear.
  constexpr size_t kWindow = 1024;
  for (; from < bytes.size(); from += kWindow) {
    StringRef window = bytes.substr(from, kWindow);
    size_t newline = window.find('\n');
    size_t carriageReturn = window.take_front(newline).find('\r');
    if (carriageReturn != StringRef::npos)
      return from + carriageReturn +
             (bytes.substr(from + carriageReturn).starts_with("\r\n") ? 2 : 1);
    if (newline != StringRef::npos)
      return from + newline + 1;
  }
  return StringRef::npos;
}

/// A chunk takes whole lines of about `wanted` bytes. A long line stands alone, so no edit beside
/// it copies it.
StringRef firstChunkOf(StringRef contents, size_t wanted) {
  // The slack lets a chunk grow under typing without shedding a tiny one each time.
  if (contents.size() < 2 * wanted)
    return contents;
  StringRef lines = contents.take_front(afterLineEnding(contents, wanted));
  size_t before = lines.size() < 2 * wanted ? StringRef::npos : lines.find_last_of("\r\n", wanted);
  return before == StringRef::npos ? lines : lines.take_front(before + 1);
}

/// Counts the bytes that agree, from the start or from the end.
Offset matching(StringRef a, StringRef b, bool fromEnd) {
  if (a.data() == b.data() && a.size() == b.size())
    return a.size();
  auto part = [&](StringRef bytes, size_t skipped, size_t size) {
    return bytes.substr(fromEnd ? bytes.size() - skipped - size : skipped, size);
  };
  size_t same = 0;
  for (size_t step : {1024, 32, 1})
    while (same + step <= std::min(a.size(), b.size()) &&
           part(a, same, step) == part(b, same, step))
      same += step;
  return same;
}

} // namespace

struct Text::Chunk {
  explicit Chunk(StringRef contents) : bytes(contents), columns(bytes) {
    // Most texts have only line feeds, and one search a line finds those.
    bool hasCarriageReturn = contents.contains('\r');
    for (size_t start = 0; start != StringRef::npos;) {
      lineStarts.push_back(start);
      start = hasCarriageReturn ? afterLineEnding(bytes, start) : afterLineFeed(bytes, start);
    }
    lineStarts.shrink_to_fit();
  }

  std::string bytes;
  Columns columns;
  /// Holds zero, and then the offset after each line ending.
  std::vector<Offset> lineStarts;
  mutable std::atomic<const char *> absentWord = nullptr;
};

Text::Text(StringRef contents) {
  Table table;
  appendChunks(table, contents);
  adopt(std::move(table));
}

void Text::adopt(Table table) {
  owner = std::make_shared<const Table>(std::move(table));
  chunks = *owner;
}

void Text::append(Table &table, PlacedChunk placed) {
  placed.start = table.empty() ? 0 : table.back().start + table.back().bytes.size();
  placed.firstLine = table.empty() ? 0 : table.back().firstLine + table.back().lineEndings;
  table.push_back(std::move(placed));
}

void Text::appendChunks(Table &table, StringRef contents) {
  size_t wanted = std::max(kLeastChunkSize, contents.size() / kMostNewChunks);
  const char *end = contents.end();
  std::vector<PlacedChunk> added;
  // Each batch is copied by one thread.
  constexpr size_t kBatchSize = 256 << 10;
  std::vector<size_t> cuts{0};
  for (size_t size = 0; !contents.empty() || (table.empty() && added.empty());) {
    added.push_back({.bytes = firstChunkOf(contents, wanted)});
    contents = contents.substr(added.back().bytes.size());
    size += added.back().bytes.size();
    if (size >= kBatchSize || contents.empty()) {
      cuts.push_back(added.size());
      size = 0;
    }
  }
  forEachInParallel(cuts.size() - 1, [&](size_t batch) {
    for (PlacedChunk &placed :
         llvm::MutableArrayRef(added).take_front(cuts[batch + 1]).drop_front(cuts[batch])) {
      size_t rest = end - placed.bytes.end();
      placed.chunk = std::make_shared<const Chunk>(placed.bytes);
      placed.bytes = placed.chunk->bytes;
      expectHeapToGrow(placed.bytes.end(), rest / threadCount());
      placed.lineEndings = placed.chunk->lineStarts.size() - 1;
    }
  });
  for (PlacedChunk &placed : added)
    append(table, std::move(placed));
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

std::optional<StringRef> Text::view(Range range) const {
  const PlacedChunk &placed = chunks[chunkAt(range.begin)];
  if (range.end - placed.start > placed.bytes.size())
    return std::nullopt;
  return placed.bytes.substr(range.begin - placed.start, range.size());
}

Text Text::replace(Range range, StringRef replacement) const {
  size_t first = chunkAt(range.begin);
  // A CR before the edit may join a new LF.
  if (first > 0 && range.begin == chunkStart(first) && chunk(first - 1).ends_with("\r"))
    --first;
  size_t last = chunkAt(range.end);
  std::string middle = slice({chunks[first].start, range.begin});
  StringRef rest = chunk(last).substr(range.end - chunks[last].start);
  middle.reserve(middle.size() + replacement.size() + rest.size());
  middle.append(replacement).append(rest);

  Table table;
  table.reserve(chunks.size() + 1);
  llvm::append_range(table, chunks.take_front(first));
  appendChunks(table, middle);
  for (const PlacedChunk &later : chunks.drop_front(last + 1))
    append(table, later);
  Text result = *this;
  result.adopt(std::move(table));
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
  Offset prefix = 0;
  for (size_t i = 0, j = 0; prefix < most;) {
    StringRef a = chunk(i).substr(prefix - chunkStart(i));
    StringRef b = old.chunk(j).substr(prefix - old.chunkStart(j));
    Offset same = matching(a, b, /*fromEnd=*/false);
    prefix += same;
    if (same != a.size() && same != b.size())
      break;
    i += same == a.size();
    j += same == b.size();
  }

  Offset suffix = 0;
  for (size_t i = chunkCount() - 1, j = old.chunkCount() - 1; prefix + suffix < most;) {
    StringRef a = chunk(i).take_front(size() - suffix - chunkStart(i));
    StringRef b = old.chunk(j).take_front(old.size() - suffix - old.chunkStart(j));
    Offset same = matching(a, b, /*fromEnd=*/true);
    suffix += same;
    if (same != a.size() && same != b.size())
      break;
    i -= same == a.size();
    j -= same == b.size();
  }
  suffix = std::min(suffix, most - prefix);
  return {prefix, old.size() - suffix, size() - suffix};
}

std::vector<Range> Text::findInLines(llvm::StringLiteral word) const {
  std::vector<Range> found;
  for (const PlacedChunk &placed : chunks) {
    if (placed.chunk->absentWord.load(std::memory_order_relaxed) == word.begin())
      continue;
    StringRef rest = placed.bytes;
    while (const void *match = memmem(rest.data(), rest.size(), word.data(), word.size())) {
      Offset begin = placed.start + (static_cast<const char *>(match) - placed.bytes.data());
      found.push_back({begin, lineRange(lineOf(begin)).end});
      rest = placed.bytes.substr(found.back().end - placed.start);
    }
    if (rest.size() == placed.bytes.size())
      placed.chunk->absentWord.store(word.begin(), std::memory_order_relaxed);
  }
  return found;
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
  Offset end = index < placed.lineEndings ? held.lineStarts[index + 1] : placed.bytes.size();
  Offset size = StringRef(held.bytes).slice(begin, end).rtrim("\r\n").size();
  return Range{begin, begin + size}.shifted(placed.start);
}

std::string Text::indentationAt(Offset offset) const {
  Offset begin = lineRange(lineOf(offset)).begin;
  size_t index = chunkAt(begin);
  StringRef rest = chunk(index).substr(begin - chunkStart(index));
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
  before = before.shifted(-placed.start);
  const Columns &columns = placed.chunk->columns;
  return {line, columns.before(before.end, encoding) - columns.before(before.begin, encoding)};
}

Offset Text::offsetOf(Position position, Encoding encoding) const {
  const PlacedChunk &placed = chunks[chunkOfLine(position.line)];
  Range line = lineRange(position.line).shifted(-placed.start);
  return placed.start + placed.chunk->columns.advance(line, position.column, encoding);
}

} // namespace alsp::text
