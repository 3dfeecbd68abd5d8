// `--affine-super-vectorize`. Of the loops around each statement at most one is vectorized: that
// which `--at` names, or else that which gains most among those that may be.

#include "transforms/PassOptions.h"
#include "transforms/loops/LoopPass.h"
#include "transforms/vectors/Vectorize.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Nest;

namespace {

class LoopChooser {
public:
  LoopChooser(module::Module &module, const PassScope &scope, int64_t lanes, bool withReductions)
      : module(module), scope(scope), lanes(lanes), withReductions(withReductions) {}

  Plan plan(const LoopView &loop) {
    // A loop of another module is a trial of what a remedy would allow.
    if (&loop.module != &module)
      return vectorize(loop, lanes, withReductions);
    // The choice is made for a whole nest when it is first met, while none of it has changed.
    if (Offset begin = loop.nest.statements[0].range().begin;
        std::exchange(chosenIn, begin) != begin) {
      wanted.clear();
      if (!scope.namesOperations())
        wanted.insert_range(choose(loop.nest, 0).loops);
    }
    if (scope.namesOperations() ? scope.isNamed(loop.statement.range())
                                : wanted.contains(loop.index))
      return vectorize(loop, lanes, withReductions);
    return Plan::needless("another loop of its nest is vectorized");
  }

private:
  struct Choice {
    /// It also has each innermost loop that is left as it is, so that the user hears why.
    SmallVector<Index> loops;
    std::optional<double> gain;
  };

  Choice choose(const Nest &nest, Index index) const {
    Choice within;
    for (Index child : nest.childrenOf(index)) {
      Choice each = choose(nest, child);
      within.loops.append(each.loops);
      if (each.gain)
        within.gain = within.gain.value_or(0) + *each.gain;
    }
    const polyhedral::Statement &statement = nest.statements[index];
    if (!isAffineLoop(*statement.op) || !scope.covers(statement.range()) ||
        !whyNoView(statement).empty())
      return within;
    polyhedral::Solver solver(nest, kPassBudgetScale);
    LoopView loop(module, solver, index);
    std::optional<double> gain = gainOfVectorizing(loop, withReductions);
    if (gain > within.gain && vectorize(loop, lanes, withReductions).refusal.empty())
      return {{index}, gain};
    if (within.loops.empty())
      within.loops.push_back(index);
    return within;
  }

  module::Module &module;
  const PassScope &scope;
  int64_t lanes;
  bool withReductions;
  Offset chosenIn = module::kNowhere;
  llvm::DenseSet<Index> wanted;
};

} // namespace

Pass makeSuperVectorize(PassOptions &options) {
  int64_t lanes =
      options.number("virtual-vector-size", kUsualLanes, "the lanes of a vector (default: 8)");
  bool withReductions = options.flag(
      "vectorize-reductions", "also take loops that carry a reduction, and regroup its terms");
  if (lanes < 1 || lanes > kMostLoopLanes)
    options.fail(say("virtual-vector-size must be from 1 to ", kMostLoopLanes));
  Pass pass{.runAt = [=](module::Module &module, PassScope &scope) {
    LoopChooser chooser(module, scope, lanes, withReductions);
    return runLoopPass(module, scope,
                       {LoopPass::Takes::EveryLoop, "vectorized",
                        [&](const LoopView &loop) { return chooser.plan(loop); }});
  }};
  if (lanes == 1)
    pass.whyIdle = "virtual-vector-size is 1";
  return pass;
}

} // namespace alsp::transforms
