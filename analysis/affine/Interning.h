#pragma once

// Hashing and a lock-free cache, with which the affine and IR contexts find the one node of a
// value. The parser does that for most tokens, so it must be fast.

#include <array>
#include <atomic>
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

/// Remembers the node that was last asked for with each hash. Most nodes are found here, with no
/// lock taken.
template <typename Node>
class RecentNodes {
public:
  /// `findOrMake` is called only if the recent node is not the one that `isWanted`.
  template <typename Predicate, typename Maker>
  const Node *get(uint64_t hash, const Predicate &isWanted, const Maker &findOrMake) {
    std::atomic<const Node *> &slot = slots[hash % slots.size()];
    const Node *node = slot.load(std::memory_order_acquire);
    if (!node || !isWanted(node))
      slot.store(node = findOrMake(), std::memory_order_release);
    return node;
  }

private:
  std::array<std::atomic<const Node *>, 512> slots{};
};

} // namespace alsp::affine
