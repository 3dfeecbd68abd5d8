#include "transforms/loops/LoopPass.h"

#include "module/Import.h"
#include "module/Print.h"
#include "polyhedral/model/Extract.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/LooseSymbols.h"
#include "transforms/loops/NoAlias.h"
#include "transforms/loops/Remedy.h"

#include <map>

namespace alsp::transforms {

using namespace ir;
using polyhedral::Nest;
using polyhedral::Premise;

namespace {

/// For each statement, whether it holds a band and does not start one.
std::vector<bool> findBandHolders(const Nest &nest) {
  std::vector<bool> holds(nest.statements.size());
  for (auto index = static_cast<Index>(holds.size()); index-- > 0;) {
    bool starts = startsBand(nest, index);
    if (Index parent = nest.statements[index].parent; parent != polyhedral::kNone)
      holds[parent] = holds[parent] || holds[index] || starts;
    holds[index] = holds[index] && !starts;
  }
  return holds;
}

bool isTaken(const Nest &nest, Index index, LoopPass::Takes takes, const PassScope &scope,
             const std::vector<bool> &holdsBands) {
  using Takes = LoopPass::Takes;
  const polyhedral::Statement &statement = nest.statements[index];
  bool takesParallel =
      takes == Takes::EveryLoop || takes == Takes::OutermostLoop || takes == Takes::OutermostBand;
  auto isCandidate = [&](Index each) {
    const Operation &op = *nest.statements[each].op;
    return (dialects::isOp<dialects::ForOp>(op) ||
            (takesParallel && dialects::isOp<dialects::ParallelOp>(op))) &&
           scope.covers(nest.statements[each].range());
  };
  auto isPassedOver = [&](Index each) {
    return takes == Takes::OutermostBand && !scope.isNamed(nest.statements[each].range()) &&
           holdsBands[each];
  };
  if (!isCandidate(index) || isPassedOver(index))
    return false;
  if (takes == Takes::OutermostFor || takes == Takes::OutermostLoop ||
      takes == Takes::OutermostBand)
    for (Index outer = statement.parent; outer != polyhedral::kNone;
         outer = nest.statements[outer].parent)
      if (isCandidate(outer) && !isPassedOver(outer))
        return false;
  if (takes != Takes::InnermostFor)
    return true;
  if (scope.namesOperations())
    return scope.isNamed(statement.range());
  for (Index inner = index + 1; inner < statement.end; ++inner)
    if (isCandidate(inner))
      return false;
  return true;
}

Plan planFor(const LoopView &loop, const LoopTransform &transform) {
  Plan plan = transform(loop);
  if (plan.refusal.empty() && !plan.isNeedless && hasRegionResultInMap(loop.nest, loop.index))
    return {
        "the result of an inner loop or branch is used as a symbol, and might no longer be one"};
  return plan;
}

void carryOut(const Plan &plan, const LoopView &loop) {
  LoopBuilder builder(loop.module, MapInputs(loop));
  builder.rewrite(loop.op, [&] { plan.apply(builder); });
}

} // namespace

std::string explainPremise(const Premise &premise) {
  return say("that is safe only if ", premise.spell(), "; ",
             premise.isUpToOutsideCallers()
                 ? say("pass --distinct-arguments, or mark ", premise.names(), " llvm.noalias")
                 : say("mark ", premise.names(),
                       " llvm.noalias, since --distinct-arguments does "
                       "not cover the calls in this file"));
}

void Withheld::add(const Premise &more, Range name) {
  premise.merge(more);
  if (count++ == 0 || name.begin < first.begin)
    first = name;
}

std::string Withheld::explain(StringRef done) const {
  return say(count == 1 ? "this loop is"
                        : say("this loop and ", count - 1, " more in its function are"),
             " not ", done, ": ", explainPremise(premise));
}

size_t mostGrowthOf(const text::Text &text) {
  return (size_t{16} << 20) + (size_t{8} * text.size());
}

bool runLoopPass(module::Module &module, PassScope &scope, const LoopPass &pass) {
  bool hasChanged = false;
  std::map<Offset, Withheld> functions;
  Adviser adviser;
  auto visit = [&](const Nest &nest, Index index) {
    const polyhedral::Statement &statement = nest.statements[index];
    Range name = statement.nameRange();
    auto refuse = [&](StringRef reason) {
      module.remarks.push_back({name, say("this loop is not ", pass.done, ": ", reason)});
    };
    if (std::string reason = whyNoView(statement); !reason.empty())
      return refuse(reason);
    polyhedral::Solver solver(nest, kPassBudgetScale);
    LoopView loop(module, solver, index);
    Plan plan = planFor(loop, pass.transform);
    if (plan.isNeedless)
      return;
    if (!plan.refusal.empty() || plan.growth > scope.growthLeft)
      return refuse(plan.refusal.empty() ? kGrowsTooMuch
                                         : plan.refusal + adviser.adviceFor(loop, pass.transform));
    if (Premise premise = solver.takePremise(); !premise.empty())
      return functions[nest.function.begin].add(premise, name);
    if (!plan.remark.empty())
      module.remarks.push_back({name, plan.remark + adviser.adviceFor(loop, pass.transform)});
    scope.growthLeft -= plan.growth;
    carryOut(plan, loop);
    hasChanged = true;
  };
  polyhedral::forEachNest(
      module.snapshot, scope.range,
      [&](const Nest &nest) {
        std::vector<bool> holdsBands = findBandHolders(nest);
        for (auto index = static_cast<Index>(nest.statements.size()); index-- > 0;)
          if (isTaken(nest, index, pass.takes, scope, holdsBands))
            visit(nest, index);
      },
      /*largest=*/UINT32_MAX);
  for (const auto &[function, withheld] : functions)
    module.remarks.push_back({withheld.first, withheld.explain(pass.done)});
  module.finishChanges();
  return hasChanged;
}

Pass onLoops(LoopPass::Takes takes, StringRef done, LoopTransform transform) {
  return {.runAt = [pass = LoopPass{takes, done, std::move(transform)}](module::Module &module,
                                                                        PassScope &scope) {
    return runLoopPass(module, scope, pass);
  }};
}

Verdict judge(const LoopView &loop, const LoopTransform &transform) {
  loop.solver.takePremise();
  Plan plan = planFor(loop, transform);
  Premise premise = loop.solver.takePremise();
  if (!plan.refusal.empty())
    return {std::move(plan.refusal)};
  if (plan.growth > mostGrowthOf(loop.module.snapshot.text()))
    return {kGrowsTooMuch};
  return {.marked = premise.empty() ? "" : premise.names()};
}

Rewrite refactorLoop(const document::Snapshot &snapshot, const Nest &nest, Index index,
                     const LoopTransform &transform) {
  module::Module module(snapshot);
  import(module, nest.statements[index].range());
  if (!module.errors.empty())
    return {.refusal = module.errors[0].message};
  polyhedral::Solver solver(nest);
  LoopView loop(module, solver, index);
  Plan plan = planFor(loop, transform);
  if (!plan.refusal.empty())
    return {.refusal = plan.refusal};
  Rewrite rewrite = markNoAlias(snapshot, nest.function, solver.takePremise());
  if (!rewrite.refusal.empty())
    return rewrite;
  carryOut(plan, loop);
  module.finishChanges();
  llvm::append_range(rewrite.edits, printInPlace(module).edits);
  return rewrite;
}

} // namespace alsp::transforms
