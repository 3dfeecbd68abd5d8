#pragma once

// Moves operations out of loops. A value keeps its name unless another that comes into its sight
// has the same one.

#include "transforms/memory/MemoryModel.h"

namespace alsp::transforms {

class Mover {
public:
  explicit Mover(const MemoryModel &model) : module(model.module), function(model.nest.function) {}

  /// Moves an operation from within an imported loop to just before it.
  void moveBefore(Op &loop, Op &op);

private:
  void readNames();

  module::Module &module;
  Range function;
  /// Where the function's text defines each name, in order. It is read at the first move.
  llvm::DenseMap<ir::Name, SmallVector<Offset, 1>> definitions;
};

/// A name without its `%`, or with a letter before it if it is a number, to which no suffix could
/// be added.
std::string plainStemOf(ir::Name name);

} // namespace alsp::transforms
