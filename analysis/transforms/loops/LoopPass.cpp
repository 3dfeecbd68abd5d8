#include "transforms/loops/LoopPass.h"

#include "module/Import.h"
#include "module/Print.h"
#include "polyhedral/model/Extract.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/NoAlias.h"

#include <map>

namespace alsp::transforms {

using namespace ir;
using polyhedral::Nest;
using polyhedral::Premise;

namespace {

constexpr const char *kGrowsTooMuch = "its copies would take the program past the limit on growth, "
                                      "which is 16 MB and 8 times the size of the input";

bool isTaken(const Nest &nest, Index index, LoopPass::Takes takes, Range range) {
  using Takes = LoopPass::Takes;
  const polyhedral::Statement &statement = nest.statements[index];
  auto isFor = [&](Index each) {
    return dialects::isOp<dialects::ForOp>(*nest.statements[each].op) &&
           range.contains(nest.statements[each].range());
  };
  if (!isFor(index))
    return takes == Takes::EveryLoop && dialects::isOp<dialects::ParallelOp>(*statement.op) &&
           range.contains(statement.range());
  if (takes == Takes::OutermostFor)
    for (Index outer = statement.parent; outer != polyhedral::kNone;
         outer = nest.statements[outer].parent)
      if (isFor(outer))
        return false;
  if (takes == Takes::InnermostFor)
    for (Index inner = index + 1; inner < statement.end; ++inner)
      if (isFor(inner))
        return false;
  return true;
}

void carryOut(const Plan &plan, const LoopView &loop) {
  LoopBuilder builder(loop.module, MapInputs(loop));
  builder.rewrite(loop.op, [&] { plan.apply(builder); });
}

/// The loops of one function that are refused only because buffers may overlap.
struct Withheld {
  Premise premise;
  Range first;
  size_t count = 0;

  std::string explain(StringRef done) const {
    return say(count == 1 ? "this loop is"
                          : say("this loop and ", count - 1, " more in its function are"),
               " not ", done, ": that is safe only if ", premise.spell(), "; ",
               premise.isUpToOutsideCallers()
                   ? say("pass --distinct-arguments, or mark ", premise.names(), " llvm.noalias")
                   : say("mark ", premise.names(),
                         " llvm.noalias, since --distinct-arguments does "
                         "not cover the calls in this file"));
  }
};

} // namespace

size_t mostGrowthOf(const text::Text &text) {
  return (size_t{16} << 20) + (size_t{8} * text.size());
}

bool runLoopPass(module::Module &module, Range range, const LoopPass &pass, size_t &growthLeft) {
  bool hasChanged = false;
  std::map<Offset, Withheld> functions;
  auto visit = [&](const Nest &nest, Index index) {
    const polyhedral::Statement &statement = nest.statements[index];
    Range name = statement.nameRange();
    auto refuse = [&](StringRef reason) {
      module.remarks.push_back({name, say("this loop is not ", pass.done, ": ", reason)});
    };
    if (std::string reason = whyNoView(statement); !reason.empty())
      return refuse(reason);
    polyhedral::Solver solver(nest);
    LoopView loop(module, solver, index);
    Plan plan = pass.transform(loop);
    if (plan.isNeedless)
      return;
    if (!plan.refusal.empty() || plan.growth > growthLeft)
      return refuse(plan.refusal.empty() ? kGrowsTooMuch : plan.refusal);
    if (Premise premise = solver.takePremise(); !premise.empty()) {
      Withheld &withheld = functions[nest.function.begin];
      withheld.premise.merge(premise);
      if (withheld.count++ == 0 || name.begin < withheld.first.begin)
        withheld.first = name;
      return;
    }
    if (!plan.remark.empty())
      module.remarks.push_back({name, plan.remark});
    growthLeft -= plan.growth;
    carryOut(plan, loop);
    hasChanged = true;
  };
  polyhedral::forEachNest(
      module.snapshot, range,
      [&](const Nest &nest) {
        for (auto index = static_cast<Index>(nest.statements.size()); index-- > 0;)
          if (isTaken(nest, index, pass.takes, range))
            visit(nest, index);
      },
      /*largest=*/UINT32_MAX);
  for (const auto &[function, withheld] : functions)
    module.remarks.push_back({withheld.first, withheld.explain(pass.done)});
  module.finishChanges();
  return hasChanged;
}

Verdict judge(const LoopView &loop, const LoopTransform &transform) {
  loop.solver.takePremise();
  Plan plan = transform(loop);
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
  Plan plan = transform(loop);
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
