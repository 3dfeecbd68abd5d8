#pragma once

// Loads a piece's operations into the processor's cache before they are visited. A large document
// does not fit there, and otherwise a third of the time of a walk goes to waiting for memory.

#include "syntax/Piece.h"

namespace alsp::document {

/// The parser makes an operation after all that it holds, so a piece lies in the memory that ends
/// with its last statement. How much that is can be estimated, as a prefetch cannot fault. GCC
/// would drop a call of this function, for having no effect.
[[gnu::always_inline]] inline void prefetch(const syntax::Piece &piece) {
  constexpr uintptr_t kBytesPerTextByte = 5;
  constexpr uintptr_t kMostBytes = 128 << 10;
  constexpr uintptr_t kCacheLine = 64;
  if (!piece.splitRegions.empty())
    return;
  auto end = reinterpret_cast<uintptr_t>(piece.statements.back() + 1);
  uintptr_t size = std::min(kMostBytes, kBytesPerTextByte * piece.range.size());
  for (uintptr_t address = end - size; address < end; address += kCacheLine)
    __builtin_prefetch(
        reinterpret_cast<const void *>(address)); // NOLINT(performance-no-int-to-ptr)
}

} // namespace alsp::document
