#pragma once

// Byte offsets, ranges and edits. Every layer uses these for places in a text.

#include <cstdint>
#include <string>

namespace alsp::text {

/// A count of bytes. Shifts between coordinate systems wrap around, so they need no sign.
using Offset = uint32_t;

/// What a range counts from. Ranges of the two kinds are different types, so they cannot be mixed.
enum class Coordinates : uint8_t {
  /// The text as it is now.
  Document,
  /// The text as it was when a piece was parsed. The piece may have moved since.
  Local
};

/// The bytes from `begin` up to, but without, `end`.
template <Coordinates Kind>
struct BasicRange {
  Offset begin = 0;
  Offset end = 0;

  static BasicRange at(Offset offset) { return {offset, offset}; }

  Offset size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(Offset offset) const { return begin <= offset && offset < end; }
  bool contains(BasicRange other) const { return begin <= other.begin && other.end <= end; }
  /// This is also true of ranges that only meet, as a cursor meets the word that it ends.
  bool touches(BasicRange other) const { return begin <= other.end && other.begin <= end; }
  /// Extends this range to the end of `last`.
  BasicRange through(BasicRange last) const { return {begin, last.end}; }
  /// Returns its place in the document, once its text has moved by `shift`.
  BasicRange<Coordinates::Document> shifted(Offset shift) const {
    return {begin + shift, end + shift};
  }
  BasicRange orElse(BasicRange other) const { return empty() ? other : *this; }
  bool operator==(const BasicRange &) const = default;
};

using Range = BasicRange<Coordinates::Document>;
using LocalRange = BasicRange<Coordinates::Local>;

/// Returns the place of text that has not moved since it was parsed.
inline Range unmoved(LocalRange range) { return range.shifted(0); }

/// Returns the range to store for text that is being parsed or copied.
inline LocalRange asLocal(Range range) { return {range.begin, range.end}; }

/// Replaces the bytes of `range` with `text`.
template <Coordinates Kind>
struct BasicEdit {
  BasicRange<Kind> range;
  std::string text;
};

using Edit = BasicEdit<Coordinates::Document>;
using LocalEdit = BasicEdit<Coordinates::Local>;

} // namespace alsp::text
