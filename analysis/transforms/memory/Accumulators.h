#pragma once

// Carries elements in `iter_args` that a loop loads and stores again and again. They are loaded
// before the loop and stored after it.
//
// No element is touched that the program would have left alone. So unless a store of it is sure to
// run, the loop goes under an `affine.if` that says when one does.

#include "transforms/memory/Mover.h"
#include "transforms/memory/Threading.h"

namespace alsp::transforms {

class AccumulatorPlan {
public:
  /// `loop` is an imported `affine.for`. It must not change between here and `apply`.
  AccumulatorPlan(MemoryModel &model, Op &loop);

  LoopContents contents;

  /// The locations that stay the same throughout the loop, and that pass a value from one
  /// iteration to the next.
  std::vector<Accumulator> candidates() const;

  /// Plans to carry one, or returns why that cannot be done. It is for the caller to know that
  /// nothing else in the loop touches its elements. With `isWritten`, this thread has just stored
  /// them, so that they are safe to touch.
  std::string add(const Accumulator &accumulator, bool isWritten);
  bool empty() const { return carried.empty(); }

  /// The new values are the last of `iter_args`, in the order in which they were added.
  void apply(LoopBuilder &b, Mover &mover);

private:
  /// The worst mobility among what computes the operation's operands in the loop, apart from a
  /// stored value.
  Mobility mobilityOfAddress(const MemoryUse &use) const;
  MemoryUse *movableOf(const Accumulator &accumulator, bool isStore) const;
  void findConditions();
  std::optional<size_t> conditionsNeededBy(const MemoryUse &store);
  void moveAddresses(Mover &mover);
  Op *guard(LoopBuilder &b);

  MemoryModel &model;
  Op &loop;
  std::vector<CarriedElement> carried;
  /// The operations that could be computed before the loop.
  llvm::DenseMap<const Op *, Mobility> invariants;
  /// The loop, and the loops and `affine.if`s in it without whose bodies it does nothing.
  SmallVector<Op *> conditions;
  /// How many of those the guard must test.
  size_t tested = 0;
  llvm::DenseMap<const module::Block *, std::optional<size_t>> needs;
};

} // namespace alsp::transforms
