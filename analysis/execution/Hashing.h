#pragma once

// Mixes 64-bit words, for fingerprints and for pseudo-random data. Unlike `llvm::hash_combine`, the
// results are the same in every process.

#include <cstdint>

namespace alsp::execution {

constexpr uint64_t kMixFactor = 0xd6e8feb86659fd93;

/// The inverse of an odd number modulo 2^64, by Newton's method.
constexpr uint64_t inverseOf(uint64_t odd) {
  uint64_t inverse = odd;
  for (int i = 0; i < 5; ++i)
    inverse *= 2 - (odd * inverse);
  return inverse;
}

/// A permutation in which each bit of the result depends on every bit of the word.
constexpr uint64_t mixed(uint64_t word, uint64_t factor = kMixFactor) {
  word = (word ^ (word >> 32)) * factor;
  word = (word ^ (word >> 32)) * factor;
  return word ^ (word >> 32);
}

constexpr uint64_t unmixed(uint64_t word) {
  constexpr uint64_t kInverse = inverseOf(kMixFactor);
  return mixed(word, kInverse);
}

constexpr uint64_t hashOf(uint64_t a, uint64_t b) { return mixed(mixed(a + kMixFactor) + b); }

} // namespace alsp::execution
