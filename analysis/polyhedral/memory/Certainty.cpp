#include "polyhedral/memory/Certainty.h"

namespace alsp::polyhedral {

bool surelyRuns(Solver &solver, Index inner, Index outer, Index given) {
  const Nest &nest = solver.nest;
  bool isPlain = true;
  for (Index place = inner; place != given; place = nest.places[place].parent) {
    if (place == kNone || !nest.places[place].doubt.empty())
      return false;
    isPlain &=
        nest.places[place].guards.empty() && llvm::all_of(nest.places[place].variables, [&](Id id) {
          return isSurelyNonNegative(nest, nest.variable(id).trips - 1);
        });
  }
  if (isPlain)
    return true;

  System runs(nest);
  runs.enter(inner);
  System reached(nest);
  reached.enter(given);
  SmallVector<Id> fixed;
  for (Id id : runs.ids()) {
    const Variable &variable = nest.variable(id);
    if (variable.depth <= nest.places[outer].depth) {
      fixed.push_back(id);
      reached.mention(LinearForm::of(id));
    } else if (variable.isChosen()) {
      // The solver could give it a value that it never has.
      return false;
    }
  }
  return Set(solver, reached).onto(fixed).isWithin(Set(solver, runs).onto(fixed)) == Proof::Yes;
}

} // namespace alsp::polyhedral
