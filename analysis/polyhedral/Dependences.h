#pragma once

// Whether the iterations of a loop may be reordered. An answer may rest on `Solver::premise`.

#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

struct Independence {
  Proof holds = Proof::Yes;
  /// The dependence with the least distance, and a witness; or why it is unknown.
  std::string reason;
  /// The accesses of the dependence.
  const Access *first = nullptr;
  const Access *second = nullptr;
};

/// Looks for a dependence through memory that `carrier` carries, and whose two iterations meet all
/// the clauses. Without `explains`, a dependence has no text.
Independence checkCarried(Solver &solver, Index loop, Id carrier, ArrayRef<Clause> only = {},
                          bool explains = true);

} // namespace alsp::polyhedral
