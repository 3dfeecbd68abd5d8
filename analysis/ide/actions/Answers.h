#pragma once

// Reads what the user typed in answer to a transform's question.

#include "ir/Basics.h"

#include <cstdint>
#include <string>

namespace alsp::ide {

/// Splits a list whose entries have commas or blanks between them.
SmallVector<StringRef> entriesOf(StringRef answer);

/// It has some numbers, or else says what is wrong with the answer.
struct NumberList {
  SmallVector<int64_t> numbers;
  std::string mistake;

  /// Says "32, 8".
  std::string spell() const;
};

/// Reads from one to `mostCount` integers, of which none is below `least`.
NumberList readNumbers(StringRef answer, int64_t least, size_t mostCount = SIZE_MAX);

} // namespace alsp::ide
