#pragma once

// Whether code is sure to run. What may trap or fault can be moved only to where it is.

#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

/// Whether `inner` runs at least once in each run of `outer` in which `given` does. `given` is
/// `outer` or a place between the two.
bool surelyRuns(Solver &solver, Index inner, Index outer, Index given);

/// Whether a loop has an iteration each time that it is reached.
inline bool surelyIterates(Solver &solver, Index loop) {
  const Statement &statement = solver.nest.statements[loop];
  return surelyRuns(solver, statement.bodies[0], statement.place, statement.place);
}

} // namespace alsp::polyhedral
