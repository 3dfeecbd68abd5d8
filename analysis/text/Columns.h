#pragma once

// Converts between byte offsets and the columns that editors count, for one chunk of a `Text`.

#include "text/Text.h"

namespace alsp::text {

/// Counts the columns of some UTF-8, in a time that does not grow with the length of a line.
class Columns {
public:
  /// The bytes must outlive this object.
  explicit Columns(llvm::StringRef bytes);

  /// Returns how many columns all the bytes before `offset` take.
  uint32_t before(Offset offset, Encoding encoding) const;
  /// Returns the offset that lies `columns` into `line`, or the end of a line that is shorter.
  Offset advance(Range line, uint32_t columns, Encoding encoding) const;

private:
  struct Tally {
    uint32_t utf16 = 0;
    uint32_t codePoints = 0;

    uint32_t in(Encoding encoding) const {
      return encoding == Encoding::Utf16 ? utf16 : codePoints;
    }
  };

  llvm::StringRef bytes;
  /// Holds the number of columns before each multiple of a fixed stride. It is empty for ASCII.
  std::vector<Tally> tallies;
};

} // namespace alsp::text
