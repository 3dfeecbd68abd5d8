#pragma once

// The hash table in which a context keeps its nodes. All cores parse into one context, so finding a
// node takes no lock and writes nothing.

#include "llvm/Support/Allocator.h"

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

namespace alsp::affine {

/// Owns nodes, and finds them by value. A `Node` has a field `hash`. Any thread may use the set.
template <typename Node>
class NodeSet {
public:
  template <typename Predicate>
  const Node *find(uint32_t hash, const Predicate &isWanted) const {
    // Other cores write to the table's cache lines, so each thread keeps the nodes that it met
    // last.
    static thread_local std::array<Recent, kRecentCount> recents;
    Recent &recent = recents[hash % kRecentCount];
    if (recent.hash == hash && recent.set == identity && isWanted(*recent.node))
      return recent.node;
    return findInTable(hash, isWanted, recent);
  }

  /// `make` is given the arena in which to put the node, and must not use this set.
  template <typename Predicate, typename Maker>
  const Node *findOrMake(uint32_t hash, const Predicate &isWanted, const Maker &make) {
    const Node *found = find(hash, isWanted);
    return found ? found : add(hash, isWanted, make);
  }

  size_t bytesAllocated() const {
    std::scoped_lock lock(mutex);
    return arena.getTotalMemory();
  }

private:
  /// The low bits of the pointer are the high bits of the hash, so a search reads few other nodes.
  using Slot = std::atomic<const char *>;
  /// Its size is a power of two, and at least a third of its slots are empty.
  using Table = std::vector<Slot>;

  struct Found {
    Slot &slot;
    const Node *node;
  };

  struct Recent {
    const Node *node;
    uint64_t set;
    uint32_t hash;
  };

  static uintptr_t tagOf(uint32_t hash) { return hash / (UINT32_MAX / alignof(Node) + 1); }
  static uintptr_t tagIn(const char *word) {
    return reinterpret_cast<uintptr_t>(word) % alignof(Node);
  }
  static const char *tagged(const Node *node) {
    return reinterpret_cast<const char *>(node) + tagOf(node->hash);
  }
  static const Node *nodeIn(const char *word) {
    return reinterpret_cast<const Node *>(word - tagIn(word));
  }

  /// Stops at the wanted node, or at the empty slot in which it belongs.
  template <typename Predicate>
  static Found search(Table &table, uint32_t hash, const Predicate &isWanted) {
    for (size_t index = hash;; ++index) {
      Slot &slot = table[index & (table.size() - 1)];
      const char *word = slot.load(std::memory_order_acquire);
      if (!word)
        return {slot, nullptr};
      if (tagIn(word) == tagOf(hash) && nodeIn(word)->hash == hash && isWanted(*nodeIn(word)))
        return {slot, nodeIn(word)};
    }
  }

  // These two are kept out of line, so that finding a recent node takes a few instructions.
  template <typename Predicate>
  [[gnu::noinline]] const Node *findInTable(uint32_t hash, const Predicate &isWanted,
                                            Recent &recent) const {
    const Node *node = search(*newest.load(std::memory_order_acquire), hash, isWanted).node;
    if (node)
      recent = {node, identity, hash};
    return node;
  }

  template <typename Predicate, typename Maker>
  [[gnu::noinline]] const Node *add(uint32_t hash, const Predicate &isWanted, const Maker &make) {
    // The lock is held only for a moment, and going to sleep takes a hundred times as long.
    std::unique_lock lock(mutex, std::defer_lock);
    for (unsigned attempt = 0; !lock.try_lock(); ++attempt) {
      if (attempt == kMostAttempts) {
        lock.lock();
        break;
      }
    }
    if (3 * count >= 2 * tables.back().size())
      grow();
    auto [slot, node] = search(tables.back(), hash, isWanted);
    if (!node) {
      slot.store(tagged(node = make(arena)), std::memory_order_release);
      ++count;
    }
    return node;
  }

  void grow() {
    Table &old = tables.back();
    Table &larger = tables.emplace_back(2 * old.size());
    for (Slot &slot : old)
      if (const char *word = slot.load(std::memory_order_relaxed))
        search(larger, nodeIn(word)->hash, [](const Node &) {
          return false;
        }).slot.store(word, std::memory_order_relaxed);
    newest.store(&larger, std::memory_order_release);
  }

  static constexpr size_t kFirstSize = 128;
  static constexpr unsigned kMostAttempts = 1000;
  static constexpr size_t kRecentCount = 512;
  static constexpr size_t kCacheLine = 64;

  /// Guards the next three fields.
  mutable std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  size_t count = 0;
  /// The outgrown tables stay, as another thread may still be searching one.
  std::deque<Table> tables;
  alignas(kCacheLine) std::atomic<Table *> newest = &tables.emplace_back(kFirstSize);
  /// Another set may come to have the same address, but never the same identity.
  static inline std::atomic<uint64_t> lastIdentity = 0;
  const uint64_t identity = ++lastIdentity;
};

} // namespace alsp::affine
