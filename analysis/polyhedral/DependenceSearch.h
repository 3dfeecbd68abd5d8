#pragma once

// Chooses, among the dependences that stand in the way of a new order, the one to tell the user of.

#include "polyhedral/Dependences.h"
#include "polyhedral/Overlaps.h"

namespace alsp::polyhedral {

/// Keeps the dependence whose distance in the carrier is least. Among those it prefers one in which
/// a value flows from a write to a read. With no carrier it keeps the first.
class DependenceSearch {
public:
  DependenceSearch(Solver &solver, Id carrier, bool explains)
      : solver(solver), nest(solver.nest), carrier(carrier), explains(explains) {}

  /// Whether the iterations are no longer known to be independent.
  bool hasFailed() const { return nearest || !doubt.empty(); }
  bool isDone() const;

  /// Looks among the pairs of iterations that meet all the clauses.
  void add(const Meeting &meeting, ArrayRef<Clause> only);
  Independence finish(bool isComplete) const;

private:
  std::string explain(const Meeting &meeting, const Set &collisions, bool mayBeShorter) const;

  Solver &solver;
  const Nest &nest;
  Id carrier;
  bool explains;
  std::optional<std::pair<Meeting, Set>> nearest;
  int64_t least = INT64_MAX;
  std::optional<int64_t> most;
  bool hasOthers = false;
  std::string doubt;
};

} // namespace alsp::polyhedral
