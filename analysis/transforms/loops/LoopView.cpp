#include "transforms/loops/LoopView.h"

namespace alsp::transforms {

LoopView::LoopView(module::Module &module, polyhedral::Solver &solver, Index index)
    : module(module), solver(solver), nest(solver.nest), index(index),
      statement(nest.statements[index]), op(*module.owners.at(statement.range().begin)),
      loop(*dialects::asLoop(op)) {
  if (std::optional<dialects::ForOp> view = dialects::dynCast<dialects::ForOp>(op)) {
    carried = view->carried();
    inits = view->inits();
  }
}

size_t LoopView::bodySize() const {
  constexpr size_t kUsualOperation = 64;
  size_t size = kUsualOperation;
  walk(*op.bodies[0], [&](const Op &each) {
    size += each.isUntouched && each.regions.empty()
                ? std::max<size_t>(each.range.size(), kUsualOperation)
                : kUsualOperation;
    size += each.before.range.size();
  });
  return size;
}

std::string whyNoView(const polyhedral::Statement &statement) {
  return statement.isUnderstood ? "" : "it is nested too deeply, or has too many bounds";
}

} // namespace alsp::transforms
