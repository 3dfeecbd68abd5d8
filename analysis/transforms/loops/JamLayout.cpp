#include "transforms/loops/JamLayout.h"

#include "transforms/loops/Band.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;
using polyhedral::Schedule;

JamLayout::JamLayout(const LoopView &loop, int64_t factor, bool takesSlopes)
    : schedule{.first = loop.index, .last = loop.index}, unrolled(loop), takesSlopes(takesSlopes) {
  for (const Value &argument : loop.op.regions[0].arguments)
    varying.insert(&argument);
  read(loop,
       {Schedule::Term::blocks(LinearForm::of(loop.id()),
                               llvm::checkedMul(loop.loop.steps[0], factor).value_or(INT64_MAX))});
}

bool JamLayout::varies(ArrayRef<Operand> uses) const {
  return llvm::any_of(uses, [&](const Operand &use) { return varying.contains(use.value); });
}

SmallVector<const Value *> JamLayout::varyingInBounds(const LoopView &inner) const {
  MapInputs inputs(inner);
  SmallVector<const Value *> used;
  for (size_t variable = 0; variable < inner.loop.variables.size(); ++variable)
    llvm::append_range(used, inputs.valuesIn(inputs.extentOf(inner, variable)));
  llvm::erase_if(used, [&](const Value *value) { return !varying.contains(value); });
  return used;
}

void JamLayout::read(const LoopView &loop, const Schedule::Time &time) {
  // The statements between two jammed loops have one time, so they keep their order.
  int64_t place = 0;
  size_t jammedBefore = jammed.size();
  size_t partsBefore = schedule.parts.size();
  auto timeAt = [&](int64_t number) {
    Schedule::Time own = time;
    own.push_back({number});
    return own;
  };
  for (auto [index, op] : llvm::zip(loop.nest.childrenOf(loop.index), loop.op.entry().ops)) {
    if (onlyComputes(loop.nest.statements[index]) && !op.results.empty() && !varies(op.operands)) {
      shared.insert(&op);
      continue;
    }
    for (const Value &result : op.results)
      varying.insert(&result);
    if (std::optional<LoopView> inner = jammable(loop, index, op)) {
      jammed.insert(&op);
      for (const Value &argument : inner->carried)
        varying.insert(&argument);
      Schedule::Time own = timeAt(place + 1);
      for (polyhedral::Id id : loop.nest.variablesOf(index))
        own.push_back(termOf(loop.nest, index, id));
      read(*inner, own);
      place += 2;
    } else if (!loop.nest.accessesIn(index).empty() || !loop.nest.obstaclesIn(index).empty()) {
      schedule.parts.push_back({index, timeAt(place)});
    }
  }
  // As one part, an update's load and store are known to stay together.
  if (jammed.size() == jammedBefore) {
    schedule.parts.resize(partsBefore);
    schedule.parts.push_back({loop.index, time});
  }
}

std::optional<LoopView> JamLayout::jammable(const LoopView &outer, Index index, const Op &op) {
  if (!dialects::isOp<dialects::ForOp, dialects::ParallelOp>(op) ||
      outer.nest.variablesOf(index).empty())
    return std::nullopt;
  LoopView inner = outer.other(index);
  if (varyingInBounds(inner).empty() && (!inner.isParallel() || op.results.empty()))
    return inner;
  if (std::optional<SlopedLoop> slopes = takesSlopes ? slopesOf(inner) : std::nullopt) {
    sloped.try_emplace(&op, *slopes);
    return inner;
  }
  if (!firstCopied)
    firstCopied = inner.name();
  return std::nullopt;
}

std::optional<SlopedLoop> JamLayout::slopesOf(const LoopView &inner) const {
  const polyhedral::Nest &nest = inner.nest;
  if (inner.loop.variables.size() != 1 || inner.loop.steps[0] != 1 || !inner.op.results.empty() ||
      llvm::any_of(varyingInBounds(inner),
                   [&](const Value *value) { return value != unrolled.loop.variables.data(); }))
    return std::nullopt;
  SlopedLoop found{inner};
  const polyhedral::Variable &variable = nest.variable(inner.id());
  for (bool isUpper : {false, true}) {
    std::optional<SlopedLoop::Slope> &slope = isUpper ? found.upper : found.lower;
    for (auto [entry, form] : llvm::enumerate(isUpper ? variable.upper : variable.lower)) {
      for (auto [id, weight] : form.terms) {
        // A quotient or the like may hide the unrolled variable.
        if (nest.variable(id).kind != polyhedral::Variable::Kind::Loop &&
            nest.variable(id).depth >= nest.variable(unrolled.id()).depth)
          return std::nullopt;
        if (id == unrolled.id() && std::exchange(slope, {{entry, weight > 0}}))
          return std::nullopt;
      }
    }
  }
  return found;
}

} // namespace alsp::transforms
