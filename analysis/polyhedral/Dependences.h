#pragma once

// Whether iterations may run in another order. An answer may rest on `Solver::premise`. Only
// memory is looked at: values, `iter_args` among them, are for the transform to keep in order.

#include "polyhedral/Schedule.h"
#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

struct Independence {
  Proof holds = Proof::Yes;
  /// The dependence with the least distance, and a witness; or why it is unknown.
  std::string reason;
  /// The accesses of the dependence, in their old order.
  const Access *first = nullptr;
  const Access *second = nullptr;
  /// The variable that carries it. There is none if it lies within one iteration.
  Id carrier = kNone;
  /// Both accesses accumulate floats, so `Schedule::reassociates` would let this dependence go.
  bool onlyRounds = false;
};

/// Whether the new order keeps every dependence. The iterations of a parallel loop are taken to be
/// independent, as the program says. Without `explains` it is quicker, and a dependence has no
/// text.
Independence checkOrder(Solver &solver, const Schedule &schedule, bool explains = true);

/// Whether the iterations of one variable of a loop may run in any order.
Independence checkCarried(Solver &solver, Index loop, Id carrier, bool explains = true);

} // namespace alsp::polyhedral
