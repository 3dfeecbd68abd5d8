#include "polyhedral/Schedule.h"

#include "ir/Interfaces.h"

namespace alsp::polyhedral {

Schedule::Term termOf(const Nest &nest, Index loop, Id variable) {
  return {LinearForm::of(variable), 1, loopPartsOf(*nest.statements[loop].op)->isParallel};
}

Schedule::Time timeWithin(const Nest &nest, Index loop, Index statement) {
  Schedule::Time time{{LinearForm(statement)}};
  for (Index outer = nest.statements[statement].parent; outer != loop;
       outer = nest.statements[outer].parent) {
    if (nest.variablesOf(outer).empty())
      continue;
    for (Id id : llvm::reverse(nest.variablesOf(outer)))
      time.push_back(termOf(nest, outer, id));
    time.push_back({LinearForm(outer)});
  }
  std::ranges::reverse(time);
  return time;
}

} // namespace alsp::polyhedral
