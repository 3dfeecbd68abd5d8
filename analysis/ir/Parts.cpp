#include "ir/Parts.h"

#include <bit>

namespace alsp::ir {
namespace {

// From the top, a packed part has its kind, its index, its start and its size. So the words are in
// the order of the parts.
constexpr unsigned kIndexBits = 5;
constexpr unsigned kOffsetBits = 11;
constexpr uint32_t kIndexMask = (1U << kIndexBits) - 1;
constexpr uint32_t kOffsetMask = (1U << kOffsetBits) - 1;

} // namespace

PartList::PartList(Arena &arena, ArrayRef<Part> parts) {
  if (parts.empty())
    return;
  Offset start = parts[0].range.begin;
  for (const Part &part : parts)
    start = std::min(start, part.range.begin);
  SmallVector<uint32_t, 32> packed{start};
  bool fits = start != kWide;
  for (const Part &part : parts) {
    Offset distance = part.range.begin - start;
    fits &= part.index <= kIndexMask && (distance | part.range.size()) <= kOffsetMask;
    uint32_t role = (static_cast<uint32_t>(part.kind) << kIndexBits) | part.index;
    packed.push_back((((role << kOffsetBits) | distance) << kOffsetBits) | part.range.size());
  }
  if (fits) {
    std::sort(packed.begin() + 1, packed.end());
  } else {
    SmallVector<Part> sorted(parts);
    std::ranges::sort(sorted, {}, [](const Part &part) {
      return std::tuple<PartKind, uint32_t, Offset>(part.kind, part.index, part.range.begin);
    });
    packed = {kWide};
    for (const Part &part : sorted)
      llvm::append_range(packed, std::bit_cast<std::array<uint32_t, kWideWords>>(part));
  }
  words = copyInto<uint32_t>(arena, packed);
}

Part PartList::operator[](size_t position) const {
  if (isWide()) {
    const uint32_t *wide = &words[1 + (position * kWideWords)];
    return std::bit_cast<Part>(std::array{wide[0], wide[1], wide[2]});
  }
  uint32_t word = words[1 + position];
  uint32_t role = word >> (2 * kOffsetBits);
  Offset begin = words[0] + ((word >> kOffsetBits) & kOffsetMask);
  return Part{static_cast<PartKind>(role >> kIndexBits),
              role & kIndexMask,
              {begin, begin + (word & kOffsetMask)}};
}

} // namespace alsp::ir
