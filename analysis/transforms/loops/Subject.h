#pragma once

#include "dialects/affine/MapUse.h"
#include "document/Snapshot.h"
#include "polyhedral/solve/Set.h"

namespace alsp::transforms {

using polyhedral::Index;
using Names = SmallVector<std::string>;

/// An `affine.for` or `affine.parallel` in its custom form, which has no error and is understood.
/// Its ranges are in the document.
struct Subject {
  Subject(const document::Snapshot &snapshot, polyhedral::Solver &solver, Index index);
  Subject other(Index loop) const { return {snapshot, solver, loop}; }

  const document::Snapshot &snapshot;
  polyhedral::Solver &solver;
  const polyhedral::Nest &nest;
  Index index;
  const polyhedral::Statement &statement;
  const ir::Operation &op;
  dialects::Loop loop;

  /// `%r:2 = `, and the statement after that.
  Range results;
  Range rest;
  /// From the induction variables to the steps.
  Range bounds;
  /// With its braces; what is within them; and that without the `affine.yield`.
  Range region;
  Range contents;
  Range body;

  /// What `iter_args` binds, and to what.
  ArrayRef<ir::Value> carried;
  ArrayRef<ir::Operand> inits;
  ArrayRef<ir::Operand> yielded;

  bool isParallel() const { return op.is("affine.parallel"); }
  polyhedral::Id id(size_t variable = 0) const { return nest.variablesOf(index)[variable]; }
  std::string name(size_t variable = 0) const { return loop.variables[variable].name.str(); }
  Range placed(Range own) const { return own.shifted(statement.shift); }
  /// `f32, i64`, and `-> (f32, i64) `, if there are results.
  std::string types() const;
  std::string arrow() const;
  /// Edits that give `iter_args` other initial values.
  std::vector<text::Edit> initsReplaced(ArrayRef<std::string> values) const;
};

/// Why a statement that is an `affine.for` or `affine.parallel` can be no subject, if it cannot.
std::string whyNoSubject(const polyhedral::Statement &statement);

Names spellingsOf(ArrayRef<ir::Operand> operands);

} // namespace alsp::transforms
