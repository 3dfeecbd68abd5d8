#pragma once

// Decides what unroll-and-jam does with each statement of a loop, and so when its copies run.

#include "polyhedral/Schedule.h"
#include "transforms/loops/LoopView.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace alsp::transforms {

/// An inner loop whose bounds move with the unrolled variable. The copies share the iterations that
/// all of them have, and each does the rest in loops of its own, before and after.
struct SlopedLoop {
  /// The one entry of a bound that moves.
  struct Slope {
    size_t entry = 0;
    bool rises = false;
  };

  LoopView view;
  std::optional<Slope> lower;
  std::optional<Slope> upper;
};

class JamLayout {
public:
  /// Without `takesSlopes`, only those loops are jammed whose bounds are the same in all copies.
  JamLayout(const LoopView &loop, int64_t factor, bool takesSlopes);

  llvm::DenseSet<const Op *> jammed;
  /// Some of the jammed loops.
  llvm::DenseMap<const Op *, SlopedLoop> sloped;
  /// The pure statements that give the same in each copy, and so need none.
  llvm::DenseSet<const Op *> shared;
  /// The variable of the first affine loop that is not jammed.
  ir::Name firstCopied;
  /// Any two runs are in this order, or else in their old one.
  polyhedral::Schedule schedule;

private:
  bool varies(ArrayRef<ir::Operand> uses) const;
  SmallVector<const ir::Value *> varyingInBounds(const LoopView &inner) const;
  void read(const LoopView &loop, const polyhedral::Schedule::Time &time);
  std::optional<LoopView> jammable(const LoopView &outer, Index index, const Op &op);
  std::optional<SlopedLoop> slopesOf(const LoopView &inner) const;

  LoopView unrolled;
  bool takesSlopes;
  /// The values that may differ between the copies.
  llvm::DenseSet<const ir::Value *> varying;
};

} // namespace alsp::transforms
