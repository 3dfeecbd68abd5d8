#include "text/Columns.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

namespace alsp::text {
namespace {

constexpr Offset kStride = 128;

bool isAscii(llvm::StringRef bytes) {
  uint64_t all = 0;
  for (; bytes.size() >= sizeof(all); bytes = bytes.drop_front(sizeof(all)))
    all |= llvm::support::endian::read64le(bytes.data());
  return (all & 0x8080808080808080) == 0 && llvm::isASCII(bytes);
}

/// Returns the width of the character that starts with `byte`, or zero if the byte starts none.
uint32_t columnsOf(unsigned char byte, Encoding encoding) {
  if ((byte & 0xC0) == 0x80)
    return 0;
  return byte >= 0xF0 && encoding == Encoding::Utf16 ? 2 : 1;
}

uint32_t columnsOf(llvm::StringRef bytes, Encoding encoding) {
  uint32_t columns = 0;
  for (char byte : bytes)
    columns += columnsOf(byte, encoding);
  return columns;
}

} // namespace

Columns::Columns(llvm::StringRef bytes) : bytes(bytes) {
  if (isAscii(bytes))
    return;
  Tally sum;
  for (size_t start = 0; start <= bytes.size(); start += kStride) {
    tallies.push_back(sum);
    sum.utf16 += columnsOf(bytes.substr(start, kStride), Encoding::Utf16);
    sum.codePoints += columnsOf(bytes.substr(start, kStride), Encoding::CodePoints);
  }
}

uint32_t Columns::before(Offset offset, Encoding encoding) const {
  if (encoding == Encoding::Utf8 || tallies.empty())
    return offset;
  return tallies[offset / kStride].in(encoding) +
         columnsOf(bytes.slice(offset - (offset % kStride), offset), encoding);
}

Offset Columns::advance(Range line, uint32_t columns, Encoding encoding) const {
  if (encoding == Encoding::Utf8 || tallies.empty())
    return line.begin + std::min(columns, line.size());
  uint64_t wanted = uint64_t{before(line.begin, encoding)} + columns;
  auto next =
      llvm::partition_point(tallies, [&](Tally each) { return each.in(encoding) <= wanted; });
  Offset offset = std::clamp<Offset>((next - tallies.begin() - 1) * kStride, line.begin, line.end);
  for (uint32_t column = before(offset, encoding); offset < line.end; ++offset) {
    column += columnsOf(bytes[offset], encoding);
    if (column > wanted)
      break;
  }
  return offset;
}

} // namespace alsp::text
