#pragma once

// Removes the stores that nothing reads, and what was computed only for the accesses that are gone.

#include "transforms/memory/Report.h"

namespace alsp::transforms {

/// Removes each store that another overwrites before anything can read it.
void removeOverwrittenStores(MemoryModel &model, Op &root, MemoryReport &report);

/// Is made before a transform, since it leaves alone what the user's own text did not use.
class DeadCodeRemover {
public:
  DeadCodeRemover(MemoryModel &model, Op &root);

  /// Removes the local buffers that nothing reads, and what has lost its last use or its last
  /// statement. Returns whether there was any.
  bool run();

private:
  void count(Op &op, int change);
  void sweep(Op &owner);
  bool isUsed(const Op &op) const;
  bool isDead(Op &op);
  bool onlyWritesUnreadBuffer(const Op &op) const;
  void remove(Op &op);

  MemoryModel &model;
  Op &root;
  /// The operations that had neither a use nor an effect from the start.
  llvm::DenseSet<const Op *> idle;
  llvm::DenseMap<const ir::Value *, int> useCounts;
  /// For each buffer, how many accesses pass on what it holds.
  llvm::DenseMap<Index, int> readerCounts;
  /// The operations that only free each value.
  llvm::DenseMap<const ir::Value *, SmallVector<Op *, 1>> frees;
  bool hasRemoved = false;
};

} // namespace alsp::transforms
