#pragma once

// The hash table in which a context keeps its nodes. All cores parse into one context, so finding a
// node takes no lock and writes nothing.

#include "llvm/Support/Allocator.h"

#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

namespace alsp::affine {

/// Owns nodes, and finds them by value. A `Node` has a field `hash`. Any thread may use the set.
template <typename Node>
class NodeSet {
public:
  /// `make` is given the arena in which to put the node, and must not use this set.
  template <typename Predicate, typename Maker>
  const Node *findOrMake(uint32_t hash, const Predicate &isWanted, const Maker &make) {
    if (const Node *found = search(*newest.load(std::memory_order_acquire), hash, isWanted).node)
      return found;
    std::scoped_lock lock(mutex);
    if (2 * count >= tables.back().size())
      grow();
    auto [slot, node] = search(tables.back(), hash, isWanted);
    if (!node) {
      slot.store(node = make(arena), std::memory_order_release);
      ++count;
    }
    return node;
  }

  size_t bytesAllocated() const {
    std::scoped_lock lock(mutex);
    return arena.getTotalMemory();
  }

private:
  using Slot = std::atomic<const Node *>;
  /// Its size is a power of two, and at least half of its slots are empty.
  using Table = std::vector<Slot>;

  struct Found {
    Slot &slot;
    const Node *node;
  };

  /// Stops at the wanted node, or at the empty slot in which it belongs.
  template <typename Predicate>
  static Found search(Table &table, uint32_t hash, const Predicate &isWanted) {
    for (size_t index = hash;; ++index) {
      Slot &slot = table[index & (table.size() - 1)];
      const Node *node = slot.load(std::memory_order_acquire);
      if (!node || (node->hash == hash && isWanted(*node)))
        return {slot, node};
    }
  }

  void grow() {
    Table &old = tables.back();
    Table &larger = tables.emplace_back(2 * old.size());
    for (Slot &slot : old)
      if (const Node *node = slot.load(std::memory_order_relaxed))
        search(larger, node->hash, [](const Node &) {
          return false;
        }).slot.store(node, std::memory_order_relaxed);
    newest.store(&larger, std::memory_order_release);
  }

  static constexpr size_t kFirstSize = 128;
  static constexpr size_t kCacheLine = 64;

  /// Guards all that follows but `newest`.
  mutable std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  size_t count = 0;
  /// The outgrown tables stay, as another thread may still be searching one.
  std::deque<Table> tables;
  alignas(kCacheLine) std::atomic<Table *> newest = &tables.emplace_back(kFirstSize);
};

} // namespace alsp::affine
