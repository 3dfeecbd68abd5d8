// Runs the transforms of this folder as passes, and plans them for one loop.

#include "transforms/memory/Memory.h"

#include "module/Import.h"
#include "polyhedral/memory/FunctionNest.h"
#include "transforms/PassScope.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/LoopPass.h"
#include "transforms/memory/Report.h"

namespace alsp::transforms {

using namespace ir;

namespace {

using MemoryTransform = MemoryReport (*)(MemoryModel &, Op &);

/// What one step makes possible is known only once it is taken, so the plan is a trial on a copy of
/// the loop. It asks for a premise only if nothing can be done without one.
Plan planByTrial(const LoopView &loop, MemoryTransform transform, StringRef whyNeedless) {
  MemoryReport report;
  for (bool assumesDistinct : {false, true}) {
    module::Module copy(loop.module.snapshot);
    import(copy, loop.statement.range(), module::Surroundings::Skip);
    Op &root = *copy.owners.at(loop.statement.range().begin);
    MemoryModel model(copy, loop.nest, root, assumesDistinct);
    report = transform(model, root);
    if (report.hasChanged) {
      loop.solver.premise.merge(model.solver.premise);
      return {.apply = [=](LoopBuilder &) {
        MemoryModel real(loop.module, loop.nest, loop.op, assumesDistinct);
        transform(real, loop.op);
      }};
    }
    if (report.withheld.empty())
      break;
  }
  return report.refusals.empty() ? Plan::needless(whyNeedless.str())
                                 : Plan{report.refusals.front().second};
}

bool runOnFunctions(module::Module &module, const PassScope &scope, MemoryTransform transform,
                    StringRef undone) {
  bool hasChanged = false;
  auto visit = [&](const polyhedral::Nest &nest) {
    MemoryReport all;
    for (Index index = 0; index < nest.statements.size();) {
      Range range = nest.statements[index].range();
      Op *root = scope.covers(range) ? module.owners.lookup(range.begin) : nullptr;
      index = root ? nest.statements[index].end : index + 1;
      if (!root)
        continue;
      MemoryModel model(module, nest, *root, /*assumesDistinct=*/false);
      MemoryReport report = transform(model, *root);
      hasChanged |= report.hasChanged;
      for (auto &[loop, refusal] : report.refusals)
        module.remarks.push_back({unmoved(loop->nameRange), std::move(refusal)});
      if (report.firstWithheld)
        all.withhold(*report.firstWithheld, report.withheld);
    }
    if (all.firstWithheld)
      module.remarks.push_back(
          {unmoved(all.firstWithheld->nameRange), say(undone, ": ", explainPremise(all.withheld))});
  };
  polyhedral::forEachFunctionNest(module.snapshot,
                                  module::nameScopeAround(module.snapshot, scope.range), visit);
  module.finishChanges();
  return hasChanged;
}

} // namespace

Plan hoistInvariants(const LoopView &loop) {
  return planByTrial(loop, hoistWithin, "nothing in it is invariant");
}

Plan replaceScalars(const LoopView &loop) {
  return planByTrial(loop, replaceScalarsWithin,
                     "it has no load or store that a value could replace");
}

Pass makeCodeMotion(PassOptions &) {
  return {.runAt = [](module::Module &module, PassScope &scope) {
    return runOnFunctions(module, scope, hoistWithin,
                          "an invariant access is not moved out of this loop");
  }};
}

Pass makeScalarReplacement(PassOptions &) {
  return {.runAt = [](module::Module &module, PassScope &scope) {
    return runOnFunctions(module, scope, replaceScalarsWithin,
                          "a value here is not kept out of memory");
  }};
}

} // namespace alsp::transforms
