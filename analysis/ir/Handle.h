#pragma once

// Names, types and attributes fill most fields of a large document, so a reference to one takes
// four bytes and not the eight of a pointer.

#include <array>
#include <compare>
#include <cstdint>

namespace alsp::ir {

template <typename Node>
class NodePool;

/// Refers to a node of a `NodePool`, and is used like a pointer to it. The node has a field
/// `handle`, which refers to itself.
template <typename Node>
class Handle {
public:
  Handle() = default;
  explicit Handle(const Node *node) : number(node ? node->handle.number : 0) {}
  static Handle withNumber(uint32_t number) {
    Handle made;
    made.number = number;
    return made;
  }

  explicit operator bool() const { return number != 0; }
  auto operator<=>(const Handle &) const = default;

  const Node *get() const { return blocks[number / kBlockSize] + (number % kBlockSize); }
  const Node *operator->() const { return get(); }

  /// No two nodes that are alive have the same one.
  uint32_t number = 0;

private:
  friend class NodePool<Node>;

  static constexpr uint32_t kBlockSize = 256;
  static constexpr uint32_t kMostBlocks = 1U << 20;
  /// The blocks of all pools. The first stays null, for the null handle.
  static inline std::array<const Node *, kMostBlocks> blocks;
};

} // namespace alsp::ir
