#pragma once

// Divides the body of a loop into the parts that distribution gives a loop each. Statements that
// pass values to each other stay together, and so do those on a cycle of dependences.
//
// The body is read from the module and not from the model, since a pass has by now distributed the
// loops in it. That keeps every dependence as it was, so the model still answers for them.

#include "transforms/loops/LoopView.h"

namespace alsp::transforms {

struct Partition {
  /// Both lists hold positions, in rising order.
  struct Part {
    /// A pure operation may be among the statements of several parts.
    std::vector<size_t> statements;
    /// The values of `iter_args` that it takes over.
    SmallVector<size_t> carried;
  };

  /// The body without its terminator.
  std::vector<Op *> statements;
  /// They are in a legal order, which is as near to that of the text as it can be.
  std::vector<Part> parts;
  /// Why there are no parts. It is empty if the body has nothing that could be parted.
  std::string refusal;
};

Partition partitionOf(const LoopView &loop);

} // namespace alsp::transforms
