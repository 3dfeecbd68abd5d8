#pragma once

#include "text/Text.h"

namespace alsp::text {

/// Counts the columns of some UTF-8, in a time that does not grow with the length of a line.
class Columns {
public:
  /// The bytes must outlive it.
  explicit Columns(llvm::StringRef bytes);

  /// Of all the bytes before `offset`.
  uint32_t before(Offset offset, Encoding encoding) const;
  /// The offset that lies `columns` into `line`, or else its end.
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
  /// The columns before each multiple of a stride. Empty if all is ASCII.
  std::vector<Tally> tallies;
};

} // namespace alsp::text
