#pragma once

// Byte offsets, ranges and edits. Every layer uses these for places in a text.

#include <cstdint>
#include <string>

namespace alsp::text {

/// A count of bytes. Shifts between coordinate systems wrap around, so they need no sign.
using Offset = uint32_t;

/// The bytes from `begin` up to, but without, `end`.
struct Range {
  Offset begin = 0;
  Offset end = 0;

  static Range at(Offset offset) { return {offset, offset}; }

  Offset size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(Offset offset) const { return begin <= offset && offset < end; }
  bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
  /// This is also true of ranges that only meet, as a cursor meets the word that it ends.
  bool touches(Range other) const { return begin <= other.end && other.begin <= end; }
  /// Extends this range to the end of `last`.
  Range through(Range last) const { return {begin, last.end}; }
  Range shifted(Offset shift) const { return {begin + shift, end + shift}; }
  Range orElse(Range other) const { return empty() ? other : *this; }
  bool operator==(const Range &) const = default;
};

/// Replaces the bytes of `range` with `text`.
struct Edit {
  Range range;
  std::string text;
};

} // namespace alsp::text
