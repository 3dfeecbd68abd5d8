#pragma once

// Evaluates the results of a map, for operands of which some or all are known.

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
    /// It has a `mod` by less than 1, or a division by 0.
    Poison,
  };

  Status status = Status::Known;
  /// This is the result if it is known, and the divisor if it is poison.
  int64_t value = 0;
  /// The subexpression that has no value, if there is one.
  Expr culprit;

  std::optional<int64_t> constant() const {
    return status == Status::Known ? std::optional(value) : std::nullopt;
  }
};

/// Evaluates each result. There is one operand for each dimension, and then one for each symbol.
llvm::SmallVector<Folded> foldResults(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

/// Returns all the results if each has a value.
std::optional<llvm::SmallVector<int64_t>>
foldWholly(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

/// Replaces each result that has a value by that constant. The other results and the inputs stay.
Map foldPartly(Map map, llvm::ArrayRef<std::optional<int64_t>> operands);

} // namespace alsp::affine
