#pragma once

// Stores the nodes of one context where their handles can find them.

#include "ir/Handle.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace alsp::ir {

/// Only one thread at a time may add to a pool.
template <typename Node>
class NodePool {
  using Reference = Handle<Node>;

public:
  NodePool() = default;
  NodePool(const NodePool &) = delete;

  ~NodePool() {
    Directory &all = directory();
    std::scoped_lock lock(all.mutex);
    for (uint32_t block : owned) {
      std::allocator<Node>().deallocate(const_cast<Node *>(Reference::blocks[block]),
                                        Reference::kBlockSize);
      Reference::blocks[block] = nullptr;
      all.vacant.push_back(block);
    }
  }

  const Node *add(Node node) {
    if (next % Reference::kBlockSize == 0)
      addBlock();
    node.handle = Reference::withNumber(next++);
    return std::construct_at(const_cast<Node *>(node.handle.get()), node);
  }

  size_t bytesAllocated() const { return blockCount * Reference::kBlockSize * sizeof(Node); }

private:
  /// Which blocks no pool has.
  struct Directory {
    std::mutex mutex;
    std::vector<uint32_t> vacant;
    uint32_t firstUnused = 1;
  };

  static Directory &directory() {
    // It is never destroyed, since workers may still hold contexts when the process ends.
    static Directory &all = *new Directory();
    return all;
  }

  void addBlock() {
    Directory &all = directory();
    std::scoped_lock lock(all.mutex);
    if (all.vacant.empty() && all.firstUnused == Reference::kMostBlocks)
      throw std::bad_alloc();
    if (all.vacant.empty())
      all.vacant.push_back(all.firstUnused++);
    Reference::blocks[all.vacant.back()] = std::allocator<Node>().allocate(Reference::kBlockSize);
    next = owned.emplace_back(all.vacant.back()) * Reference::kBlockSize;
    all.vacant.pop_back();
    ++blockCount;
  }

  std::vector<uint32_t> owned;
  uint32_t next = 0;
  /// Other threads may ask for the size while nodes are added.
  std::atomic<size_t> blockCount = 0;
};

} // namespace alsp::ir
