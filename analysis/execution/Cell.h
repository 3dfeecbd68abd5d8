#pragma once

// The contents of a register or of one scalar in memory. A vector takes a cell for each lane.

#include "llvm/ADT/APInt.h"

#include <vector>

namespace alsp::execution {

enum class Tag : uint8_t {
  /// `bits` are those of an integer or a float, sign-extended from its width. So true is -1.
  Number,
  /// A number that needs more than 64 bits. `bits` is its place in `WideNumbers`.
  Wide,
  /// It depends on the data, and `bits` is the fingerprint of its term.
  Symbolic,
  /// Poison, or what was loaded from unwritten memory. It may be copied and computed with, but not
  /// used. `bits` counts the undefined values that were made before it.
  Undefined,
  /// Only memory holds this.
  Unwritten,
};

/// It is packed, since buffers hold millions of them.
struct [[gnu::packed]] Cell {
  int64_t bits = 0;
  Tag tag = Tag::Number;

  bool isNumber() const { return tag <= Tag::Wide; }
  bool isUndefined() const { return tag >= Tag::Undefined; }
};

static_assert(sizeof(Cell) == 9);

struct WideNumbers {
  std::vector<llvm::APInt> numbers;

  Cell cellOf(const llvm::APInt &bits) {
    if (bits.isSignedIntN(64))
      return {bits.getSExtValue()};
    numbers.push_back(bits);
    return {static_cast<int64_t>(numbers.size() - 1), Tag::Wide};
  }

  /// The cell must hold a number.
  llvm::APInt bitsOf(Cell cell, unsigned width) const {
    if (cell.tag == Tag::Wide)
      return numbers[cell.bits].sextOrTrunc(width);
    return {width, static_cast<uint64_t>(cell.bits), /*isSigned=*/true, /*implicitTrunc=*/true};
  }
};

} // namespace alsp::execution
