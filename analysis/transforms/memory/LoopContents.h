#pragma once

// What a loop holds at present, for deciding what may leave it.

#include "transforms/memory/MemoryModel.h"

#include <array>

namespace alsp::transforms {

struct LoopContents {
  LoopContents(MemoryModel &model, Op &loop);

  /// All the operations within it, in the order of the text.
  std::vector<Op *> ops;
  std::vector<MemoryUse *> uses;
  /// The first barrier, if there is one.
  const Op *barrier = nullptr;
  /// The operation that has each value as a result or an argument. That may be the loop itself.
  llvm::DenseMap<const ir::Value *, Op *> definers;

  /// Returns null for a value from outside.
  Op *definerOf(const ir::Operand &operand) const {
    return definers.lookup(model.module.current(operand).value);
  }

  /// Why an access cannot be kept out of the loop. It is false if it can.
  struct Obstacle {
    const Op *barrier = nullptr;
    polyhedral::FootprintIndex::Conflict conflict;

    explicit operator bool() const { return barrier || conflict; }
    /// It is empty if only `conflict.premise` stands in the way.
    std::string explain(MemoryModel &model, const polyhedral::Footprint &kept) const;
  };

  /// Looks for what else in the loop may write the elements, or with `isWritten` also read them.
  Obstacle obstacleTo(const polyhedral::Footprint &kept, bool isWritten,
                      llvm::function_ref<bool(const MemoryUse &)> isIgnored = {});

private:
  MemoryModel &model;
  /// The writes, and all the accesses. Each is made when it is first needed.
  std::array<std::optional<polyhedral::FootprintIndex>, 2> indices;
};

/// Visits the results of an operation, and the arguments of its blocks.
void forEachDefinition(Op &op, llvm::function_ref<void(ir::Value &)> visit);

} // namespace alsp::transforms
