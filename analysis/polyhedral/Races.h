#pragma once

// The races between the iterations of a parallel loop.

#include "polyhedral/Reach.h"

namespace alsp::polyhedral {

struct Race {
  const Access *write = nullptr;
  const Access *other = nullptr;
  /// The message includes the witness.
  std::string message;
  /// If not, it needs some values from the caller, and `condition` has them if they are short.
  bool isCertain = true;
  std::string condition;
  /// What must also be true for a call to reach the witness.
  Proviso proviso;
};

struct Races {
  /// There is at most one race for each write.
  std::vector<Race> found;
  /// Set if there may be more, to say why.
  std::string doubt;
};

/// With `isThorough`, it also finds the races that need certain values from the caller, and asks
/// whether buffers overlap, which may add to the solver's premise.
Races findRaces(Solver &solver, Index loop, bool isThorough = false);

} // namespace alsp::polyhedral
