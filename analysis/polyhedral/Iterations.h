#pragma once

// How often loops and branches run, and what decides that.

#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

/// "No" is exact only as far as the nest's unknown values are taken to be anything.
Proof neverRuns(Solver &solver, Index place);

/// The iterations of one variable, each time that its loop is reached. Nothing if it is unknown.
std::optional<Interval> tripsOf(Solver &solver, Index loop, Id variable);

/// "32, and 4 in the last tile", "1 to 7", "%N". Empty if nothing is known.
std::string describeTrips(Solver &solver, Index loop, Id variable);

/// The `max` below a variable, or the `min` above it.
struct Group {
  Index loop = 0;
  Id variable = 0;
  bool isUpper = false;

  ArrayRef<LinearForm> entries(const Nest &nest) const {
    return isUpper ? nest.variable(variable).upper : nest.variable(variable).lower;
  }
};

/// The positions of entries that can all be left out: in `place`, another is always as extreme.
SmallVector<size_t> spareEntriesOf(Solver &solver, Index place, ArrayRef<LinearForm> entries,
                                   bool isMin);

/// Says of each entry when it decides: "while %ii <= 64", "in the last tile", "always", "never", or
/// nothing.
SmallVector<std::string> whenEntriesDecide(Solver &solver, const Group &group);

} // namespace alsp::polyhedral
