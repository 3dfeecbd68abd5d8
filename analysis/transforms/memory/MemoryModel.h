#pragma once

// What the operations of a module do to memory, as the polyhedral model of their text says.
//
// The model is read once, and stays true while a transform works: an operation keeps its accesses
// when it moves, and no transform here makes a new access.

#include "polyhedral/memory/FootprintIndex.h"
#include "transforms/loops/LoopView.h"

#include <deque>

namespace alsp::transforms {

/// An access of an operation in the module.
struct MemoryUse : polyhedral::Footprint {
  using Footprint::Footprint;

  Op *op = nullptr;
  bool reads = false;
  bool writes = false;
  /// Plain loads and stores of the same elements, as a value of the same type, share a location.
  /// Any other access has none.
  Index location = polyhedral::kNone;
  /// It is a load that may pad some lanes, and the padding may be used. Another value of the same
  /// elements cannot stand for it.
  bool usesPadding = false;

  bool isPlain() const { return location != polyhedral::kNone; }
  /// The operand of a plain store that it stores.
  ir::Operand &stored() const;

  /// Every footprint that a transform puts in an index is one of these.
  static const MemoryUse &of(const Footprint &footprint) {
    return static_cast<const MemoryUse &>(footprint);
  }
};

/// What stands in the way of moving an operation, apart from its operands and accesses.
enum class Mobility : uint8_t {
  Free,
  /// It may trap or fault, so it must not run where it did not.
  MayTrap,
  /// It allocates, or has some other effect.
  Fixed,
};

class MemoryModel {
public:
  /// `root` is an imported operation of the nest. Nothing outside it is looked at.
  MemoryModel(module::Module &module, const polyhedral::Nest &nest, Op &root, bool assumesDistinct);
  MemoryModel(const MemoryModel &) = delete;

  module::Module &module;
  const polyhedral::Nest &nest;
  polyhedral::Solver solver;
  polyhedral::BufferFacts buffers;

  /// `kNone` for an operation that was not imported.
  Index statementOf(const Op &op) const;
  /// Whether it is an imported affine loop that the model understands.
  bool isKnownLoop(const Op &op) const;
  LoopView viewOf(const Op &loop) { return {module, solver, statementOf(loop)}; }

  /// Its own accesses, without those in its regions.
  ArrayRef<MemoryUse *> usesOf(const Op &op) const;
  /// Whether it may touch any buffer that is exposed, or may not return.
  bool isBarrier(const Op &op) const { return barriers.contains(&op); }
  /// It is about the operation alone, and not about those in its regions.
  Mobility mobilityOf(const Op &op) const;
  /// The buffer of an allocation, if that is local. Otherwise it is `kNone`.
  Index localBufferOf(const Op &allocation) const;

private:
  void readAccesses(Op &op, Index statement);
  Index locationOf(const MemoryUse &use);
  void findLocalBuffers(ArrayRef<Op *> ops);
  void findUsedPadding(ArrayRef<Op *> ops);
  void pinSymbolCandidates(ArrayRef<Op *> ops);

  std::deque<MemoryUse> all;
  llvm::DenseMap<const Op *, SmallVector<MemoryUse *, 1>> uses;
  llvm::DenseSet<const Op *> barriers;
  /// What must stay where it is, and unknown, for the sake of a symbol of an `affine.apply`.
  llvm::DenseSet<const Op *> pinned;
  llvm::DenseMap<const Op *, Index> allocations;
  std::map<std::vector<int64_t>, Index> locations;
};

/// Whether the operation runs its regions while it runs itself, and they see the values around it.
bool isTransparent(const Op &op);

/// Visits an operation and all within it, in the order of the text.
void walkFrom(Op &root, llvm::function_ref<void(Op &)> visit);

} // namespace alsp::transforms
