#pragma once

#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

/// Two accesses, one of them a write, that may touch one element in two iterations of a loop.
struct Overlap {
  const Access &first;
  const Access &second;
  Pairing pairing;
  /// The pairs of iterations in which both run, and those in which they touch one element.
  Set pairs;
  Set collisions;
  /// Set if there may be fewer collisions, to say why.
  std::string doubt;
};

/// Visits each overlap that the shortcuts leave, until `visit` returns false. It returns false if
/// the budget ran out. `isWanted` can spare the work for a pair.
bool forEachOverlap(Solver &solver, Index loop, Id carrier,
                    llvm::function_ref<bool(const Overlap &)> visit,
                    llvm::function_ref<bool(const Access &, const Access &)> isWanted = {});

/// Whether the iterations of a loop may be reordered.
struct Independence {
  Proof holds = Proof::Yes;
  /// The dependence, with a witness; or why it is unknown.
  std::string reason;
  /// The accesses of the dependence.
  const Access *first = nullptr;
  const Access *second = nullptr;
};

/// Looks for a dependence through memory that `carrier` carries, and whose two iterations meet all
/// the clauses. Without `explains`, a dependence has no text.
Independence checkCarried(Solver &solver, Index loop, Id carrier, ArrayRef<Clause> only = {},
                          bool explains = true);

struct Race {
  const Access *write = nullptr;
  const Access *other = nullptr;
  /// With the witness.
  std::string message;
  /// If not, it needs some values from the caller, and `condition` has them if they are short.
  bool isCertain = true;
  std::string condition;
};

struct Races {
  /// At most one for each write.
  std::vector<Race> found;
  /// Set if there may be more, to say why.
  std::string doubt;
};

/// Those between the iterations of an `affine.parallel`.
Races findRaces(Solver &solver, Index loop, bool withConditional = false);

} // namespace alsp::polyhedral
