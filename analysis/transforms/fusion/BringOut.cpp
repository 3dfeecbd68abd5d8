#include "transforms/fusion/BringOut.h"

#include "module/Builder.h"
#include "polyhedral/Dependences.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Nest;

namespace {

constexpr size_t kDeepestBand = 4;

Op &loopOpOf(const module::Module &module, const Nest &nest, Index loop) {
  return *module.owners.at(nest.statements[loop].range().begin);
}

/// Loops with nothing between them, which have no results, attributes or written terminator.
SmallVector<Index, 3> plainBandAt(const module::Module &module, const Nest &nest, Index loop) {
  SmallVector<Index, 3> band;
  for (; band.size() < kDeepestBand; ++loop) {
    const polyhedral::Statement &statement = nest.statements[loop];
    if (!dialects::isOp<dialects::ForOp>(*statement.op) || !statement.isUnderstood)
      break;
    const Op &op = loopOpOf(module, nest, loop);
    if (op.entry().terminator() || !module::discardableAttributesOf(op).empty())
      break;
    band.push_back(loop);
    if (loop + 1 == statement.end || nest.statements[loop + 1].end != statement.end)
      break;
  }
  return band;
}

size_t stridedAccessesOf(const Nest &nest, Index loop) {
  polyhedral::Id variable = nest.variablesOf(loop)[0];
  return llvm::count_if(nest.accessesIn(loop), [&](const polyhedral::Access &access) {
    return !access.coordinates.empty() &&
           llvm::any_of(ArrayRef(access.coordinates).drop_back(),
                        [&](const auto &form) { return form.weightOf(variable) != 0; });
  });
}

} // namespace

SmallVector<Sibling, 0> loopsToBringOut(const module::Module &module, polyhedral::Solver &solver,
                                        const Sibling &loop) {
  const Nest &nest = solver.nest;
  SmallVector<Index, 3> band =
      loop.band.empty() ? plainBandAt(module, nest, loop.statement) : loop.band;
  size_t depth = llvm::find(band, loop.statement) - band.begin();
  SmallVector<Sibling, 0> choices;
  llvm::SmallPtrSet<const Value *, 4> variablesLeft;
  for (size_t inner = depth + 1; inner < band.size(); ++inner) {
    variablesLeft.insert(loopOpOf(module, nest, band[inner - 1]).regions[0].arguments.data());
    if (llvm::any_of(loopOpOf(module, nest, band[inner]).operands,
                     [&](const Operand &each) { return variablesLeft.contains(each.value); }))
      continue;
    Sibling choice = loop;
    choice.statement = band[inner];
    choice.band = band;
    std::rotate(&choice.band[depth], &choice.band[inner], &choice.band[inner] + 1);
    if (stridedAccessesOf(nest, choice.band.back()) > stridedAccessesOf(nest, band.back()))
      continue;
    polyhedral::Schedule::Time time;
    for (Index each : choice.band)
      time.push_back(polyhedral::Schedule::Term::of(nest.variablesOf(each)[0]));
    if (checkOrder(solver, polyhedral::Schedule::of(choice.outermost(), time), /*explains=*/false)
            .holds == Proof::Yes)
      choices.push_back(std::move(choice));
  }
  return choices;
}

void bringOut(module::Module &module, const Nest &nest, Sibling &loop, Sibling chosen) {
  Op &outer = *loop.op;
  Op &inner = loopOpOf(module, nest, chosen.statement);
  module.remarks.push_back({nest.statements[chosen.statement].nameRange(),
                            say("this loop is moved outside ", outer.regions[0].arguments[0].name,
                                ", so that it can be fused")});
  module::Builder b(module);
  b.rewrite(outer, [&] {
    module::Block &home = *inner.block;
    b.insert(inner);
    while (!inner.entry().ops.empty())
      home.append(inner.entry().ops.front());
    inner.entry().append(outer);
  });
  loop = std::move(chosen);
  loop.op = &inner;
}

} // namespace alsp::transforms
