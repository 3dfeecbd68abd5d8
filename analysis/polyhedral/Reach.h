#pragma once

// Whether some call of the function gets as far as a fault. A fault is a warning only if one does.
// Where that rests on a value that we cannot follow, or on an operation that may stop the program,
// the witness comes with a proviso.

#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

struct Proviso {
  /// Completes "if ...", as in "the call of @check returns". Empty if there is none.
  std::string text;
  /// The name of the operation that may stop the program, if that is the reason.
  Range stop;
};

struct Witness {
  Point point;
  Proviso proviso;
};

/// What stands between the start of the function and one statement of a nest.
class Reach {
public:
  Reach(Solver &solver, Index statement)
      : solver(solver), nest(solver.nest), statement(statement) {}

  /// What is true whenever the statement runs, by the calls of its function and by assertions.
  std::vector<Clause> assumed() const;

  /// Chooses a point of `faults`, which must require `assumed()`. `choose` narrows a set in which
  /// the free variables are fixed to the points that make the best witness.
  std::optional<Witness> witnessIn(const Set &faults,
                                   llvm::function_ref<Set(const Set &)> choose = {}) const;

private:
  bool alwaysHolds(const Stop &stop) const;
  bool isAround(Index place) const;
  Set inFirstIterations(Set faults, const Stop &first) const;

  Solver &solver;
  const Nest &nest;
  Index statement;
};

/// "%n can be 3", for the values among `ids` that the caller does not choose. Empty if there are
/// none.
std::string premiseAboutValues(const Nest &nest, ArrayRef<Id> ids, const Point &point);

} // namespace alsp::polyhedral
