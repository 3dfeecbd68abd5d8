#pragma once

// A loop as a transform sees it: the operation in the module, which it changes, together with its
// statement in the polyhedral model, which tells whether it may.

#include "dialects/Views.h"
#include "module/Module.h"
#include "polyhedral/solve/Set.h"

namespace alsp::transforms {

using module::Op;
using polyhedral::Index;

/// An `affine.for` or `affine.parallel` that has no error, and that the model understands. Its
/// header must be as it was imported from the snapshot that the nest was read from.
struct LoopView {
  LoopView(module::Module &module, polyhedral::Solver &solver, Index index);
  LoopView other(Index loop) const { return {module, solver, loop}; }

  module::Module &module;
  polyhedral::Solver &solver;
  const polyhedral::Nest &nest;
  Index index;
  const polyhedral::Statement &statement;
  Op &op;
  dialects::Loop loop;
  /// What `iter_args` binds, and to what.
  ArrayRef<ir::Value> carried;
  ArrayRef<ir::Operand> inits;

  bool isParallel() const { return dialects::isOp<dialects::ParallelOp>(op); }
  polyhedral::Id id(size_t variable = 0) const { return nest.variablesOf(index)[variable]; }
  ir::Name name(size_t variable = 0) const { return loop.variables[variable].name; }
  /// Roughly how many bytes one copy of its body takes.
  size_t bodySize() const;
};

/// Why an `affine.for` or `affine.parallel` can have no view, or an empty string.
std::string whyNoView(const polyhedral::Statement &statement);

} // namespace alsp::transforms
