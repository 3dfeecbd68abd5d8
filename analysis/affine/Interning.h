#pragma once

// The hash with which the affine and IR contexts find the one node of a value. The parser does that
// for most tokens, so it must be fast.

#include <cstdint>

namespace alsp::affine {

/// Adds a word to a hash, at a tenth of the cost of `llvm::hash_combine`.
inline uint64_t mix(uint64_t hash, uint64_t word) {
  constexpr uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
  hash = (hash + word + 1) * kOddMultiplier;
  return hash ^ (hash >> 32);
}

inline uint64_t mix(uint64_t hash, const void *pointer) {
  return mix(hash, reinterpret_cast<uintptr_t>(pointer));
}

} // namespace alsp::affine
