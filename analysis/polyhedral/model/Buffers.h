#pragma once

#include "polyhedral/model/Values.h"

namespace alsp::polyhedral {

/// Follows memrefs through views and casts to their buffers.
class Buffers {
public:
  Buffers(Nest &nest, Values &values, ir::Context &context)
      : nest(nest), values(values), context(context) {}

  /// Says where in which buffer the access's subscripts of `memref` lie.
  void locate(Access &access, const ir::Operand &memref);

private:
  using Key = std::pair<const void *, uint32_t>;

  /// Turns coordinates in a view into those in its source. False if that is not affine.
  bool translate(const ir::Operation &view, SmallVector<LinearForm, 2> &coordinates);
  std::optional<LinearForm> offsetOf(const Access &access, ir::Type type,
                                     const ir::Operation *definer);
  void applyLayout(Access &access, ir::Type type);
  Index bufferOf(const ir::Operand &root, const Values::Origin &origin);

  Nest &nest;
  Values &values;
  ir::Context &context;
  llvm::DenseMap<Key, Index> frames;
  llvm::DenseMap<Key, Index> buffers;
};

/// Unknown where one of them may be the other under another name.
Proof isSameBuffer(const Nest &nest, Index a, Index b);

} // namespace alsp::polyhedral
