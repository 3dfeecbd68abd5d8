#include "transforms/loops/Band.h"

#include "ir/Interfaces.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Reductions.h"
#include "transforms/loops/LoopBuilder.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;

namespace {

bool areUsesOf(ArrayRef<Operand> uses, ArrayRef<Value> values) {
  return std::ranges::equal(uses, values, {}, &Operand::value,
                            [](const Value &value) { return &value; });
}

/// Returns the statement of the next loop of a band, if there is one.
std::optional<Index> nextInBand(const LoopView &outer) {
  module::Block &body = outer.op.entry();
  Op *yield = body.terminator();
  SmallVector<Index> children = outer.nest.childrenOf(outer.index);
  if (yield)
    children.pop_back();
  if (children.empty())
    return std::nullopt;
  Op &inner = yield ? *yield->previous() : body.ops.back();
  bool continues = dialects::isOp<dialects::ForOp>(inner) &&
                   whyNoView(outer.nest.statements[children.back()]).empty() &&
                   std::all_of(body.ops.begin(), inner.getIterator(), isSpeculatable) &&
                   areUsesOf(yieldedBy(body), inner.results) &&
                   areUsesOf(dialects::ForOp{inner}.inits(), outer.carried);
  return continues ? std::optional(children.back()) : std::nullopt;
}

} // namespace

Band::Band(const LoopView &outermost, size_t most) : loops{outermost} {
  while (true) {
    ids.push_back(loops.back().id());
    values.insert(loops.back().loop.variables.data());
    std::optional<Index> next = loops.size() < most ? nextInBand(loops.back()) : std::nullopt;
    if (!next)
      return;
    loops.push_back(outermost.other(*next));
    for (const Op *between = loops.back().op.previous(); between; between = between->previous())
      for (const Value &result : between->results)
        values.insert(&result);
  }
}

SmallVector<const Value *> Band::valuesInBounds(size_t depth) const {
  SmallVector<const Value *> used;
  for (const Operand &use : loops[depth].op.operands.drop_back(loops[depth].inits.size()))
    if (values.contains(use.value))
      used.push_back(use.value);
  return used;
}

bool Band::mayOverflow(polyhedral::Id variable, const LinearForm &form) const {
  int64_t weight = form.weightOf(variable);
  LinearForm rest = form - (LinearForm::of(variable) * weight);
  Wide most = ValueRanges(loops[0].nest, loops.back().statement.bodies[0]).of(rest).most;
  // An upper bound is `rest + 1`, and a lower bound is `-rest`.
  return weight < 0 ? most + 1 > INT64_MAX : -most < INT64_MIN;
}

std::string Band::whyValuesHoldOrder() const {
  for (auto [i, value] : llvm::enumerate(loops[0].carried)) {
    std::optional<polyhedral::Reduction> reduction = reductionOf(loops[0].nest, loops[0].index, i);
    if (!reduction)
      return say(value.name, " passes from each iteration to the next, and is no reduction");
    if (rounds(reduction->kind))
      return say("in another order, the ", keywordOf(reduction->kind), " reduction of ", value.name,
                 " may round differently");
  }
  return {};
}

std::string Band::whyNotInOrder(polyhedral::Schedule::Time time) const {
  return checkOrder(loops[0].solver, polyhedral::Schedule::of(loops[0].index, std::move(time)))
      .reason;
}

bool addLimits(Extent &extent, MapInputs &inputs, const LoopView &outermost,
               polyhedral::Id variable, ArrayRef<LinearForm> forms) {
  bool isWhole = true;
  for (const LinearForm &form : forms) {
    int64_t weight = form.weightOf(variable);
    LinearForm rest = form - (LinearForm::of(variable) * weight);
    std::optional<Expr> bound = inputs.exprOf(outermost, weight > 0 ? rest * -1 : rest);
    if (!bound)
      isWhole = false;
    else if (weight > 0)
      extent.lower.push_back(divide(affine::ExprKind::CeilDiv, *bound, weight));
    else
      extent.upper.push_back(divide(affine::ExprKind::FloorDiv, *bound, -weight) + 1);
  }
  return isWhole;
}

} // namespace alsp::transforms
