#pragma once

// The values of a map's results, for operands of which some are known.

#include "affine/Map.h"

namespace alsp::affine {

/// The value of one result, or why it has none.
struct Folded {
  /// Where the operands of an operator fail in different ways, the later of these wins.
  enum class Status : uint8_t {
    Known,
    /// It reads an operand that is not known.
    Unknown,
    /// It, or a step on the way to it, does not fit in 64 bits.
    Overflow,
    /// A `mod` by less than 1, or a division by 0.
    Poison,
  };

  Status status = Status::Known;
  /// The result if it is known, and the divisor if it is poison.
  int64_t value = 0;
  /// The part that has no value.
  Expr culprit;

  std::optional<int64_t> constant() const {
    return status == Status::Known ? std::optional(value) : std::nullopt;
  }
};

/// There is one operand for each input: dimensions, then symbols.
llvm::SmallVector<Folded> foldResults(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

/// All the results, if each has a value.
std::optional<llvm::SmallVector<int64_t>>
foldWholly(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

/// Each result that has a value becomes that constant. The others, and the inputs, stay.
Map foldPartly(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

} // namespace alsp::affine
