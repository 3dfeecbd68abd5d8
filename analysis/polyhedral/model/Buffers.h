#pragma once

// The buffers that a nest touches, and which of them may be the same memory.

#include "polyhedral/model/Views.h"

namespace alsp::polyhedral {

/// Gives a nest its buffers, and each access its place in one of them.
class Buffers {
public:
  Buffers(Nest &nest, Values &values, ir::Context &context)
      : nest(nest), values(values), context(context) {}

  /// Says where in which buffer the access's subscripts of `memref` lie.
  void locate(Access &access, const ir::Operand &memref);
  /// Has a located access of all of `memref` cover its whole buffer, as freeing a view does.
  void widenToBuffer(Access &access, const ir::Operand &memref);
  Index bufferOf(const ViewChain &chain);

private:
  using Key = std::pair<const void *, uint32_t>;

  static Key keyOf(const ViewChain::Link &link);
  void applyLayout(Access &access, ViewChain &chain, size_t frame);

  Nest &nest;
  Values &values;
  ir::Context &context;
  llvm::DenseMap<Key, Index> frames;
  llvm::DenseMap<Key, Index> buffers;
};

/// How two different buffers of one function are related.
enum class Separation : uint8_t {
  Apart,
  /// One is an argument and the other an argument or a global, so it is up to the callers.
  AsPassed,
  /// One of them may be the other under another name.
  Unknown,
};

/// Only pairs of which one is written are asked about.
Separation separationOf(const Buffer &a, const Buffer &b);

} // namespace alsp::polyhedral
