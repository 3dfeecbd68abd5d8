#include "transforms/loops/Band.h"

#include "affine/Simplify.h"
#include "ir/Interfaces.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Reductions.h"
#include "transforms/loops/Traps.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;

namespace {

bool areUsesOf(ArrayRef<Operand> uses, ArrayRef<Value> values) {
  return std::ranges::equal(uses, values, {}, &Operand::value,
                            [](const Value &value) { return &value; });
}

/// The affine loop that is perfectly nested in a statement, values aside.
std::optional<Index> loopNestedIn(const polyhedral::Nest &nest, Index outer) {
  SmallVector<Index> children = nest.childrenOf(outer);
  if (!children.empty() &&
      nest.statements[children.back()].op->has(trait::kTerminator) == Proof::Yes)
    children.pop_back();
  if (children.empty())
    return std::nullopt;
  Index inner = children.pop_back_val();
  bool isNested =
      dialects::isOp<dialects::ForOp, dialects::ParallelOp>(*nest.statements[inner].op) &&
      !nest.variablesOf(inner).empty() &&
      llvm::all_of(children, [&](Index each) { return onlyComputes(nest.statements[each]); });
  return isNested ? std::optional(inner) : std::nullopt;
}

std::optional<LoopView> nextInBand(const LoopView &outer) {
  std::optional<Index> index = loopNestedIn(outer.nest, outer.index);
  if (!index)
    return std::nullopt;
  LoopView inner = outer.other(*index);
  bool continues = areUsesOf(yieldedBy(outer.op.entry()), inner.op.results) &&
                   areUsesOf(inner.inits, outer.carried) &&
                   inner.op.results.size() == inner.inits.size();
  return continues ? std::optional(inner) : std::nullopt;
}

/// Whether a pure operation may run even where the loops around it are empty.
bool cannotFault(const polyhedral::Statement &statement) {
  const Operation &op = *statement.op;
  // `onlyComputes` has seen that the memref has that dimension.
  return computationOf(op) == Computation::DimensionSize || !mayTrap(op, statement.uses);
}

} // namespace

Band::Band(const LoopView &outermost, size_t most) : loops{outermost} {
  SmallVector<Op *> fixed;
  auto isVarying = [&](const Operand &use) { return values.contains(use.value); };
  auto addResults = [&](const Op &op) {
    for (const Value &result : op.results)
      values.insert(&result);
  };
  while (true) {
    const LoopView &outer = loops.back();
    for (size_t variable = 0; variable < outer.loop.variables.size(); ++variable) {
      levels.push_back({loops.size() - 1, variable});
      ids.push_back(outer.id(variable));
    }
    for (const Value &argument : outer.op.regions[0].arguments)
      values.insert(&argument);
    std::optional<LoopView> next = ids.size() < most ? nextInBand(outer) : std::nullopt;
    if (!next)
      break;
    for (auto [index, op] : llvm::zip(outer.nest.childrenOf(outer.index), outer.op.entry().ops)) {
      if (&op == &next->op)
        break;
      if (llvm::none_of(op.operands, isVarying) && cannotFault(outer.nest.statements[index]))
        fixed.push_back(&op);
      else
        addResults(op);
    }
    loops.push_back(*next);
  }

  llvm::SmallPtrSet<const Value *, 8> needed;
  auto need = [&](ArrayRef<Operand> uses) {
    for (const Operand &use : uses)
      needed.insert(use.value);
  };
  for (const LoopView &loop : loops)
    need(loop.op.operands.drop_back(loop.inits.size()));
  for (Op *op : llvm::reverse(fixed)) {
    if (llvm::any_of(op->results, [&](const Value &each) { return needed.contains(&each); })) {
      invariants.push_back(op);
      need(op->operands);
    } else {
      addResults(*op);
    }
  }
  std::ranges::reverse(invariants);
}

MapInputs Band::makeInputs() const {
  MapInputs inputs(loops[0]);
  for (const Op *op : invariants)
    for (const Value &result : op->results)
      inputs.assumeInSight(result.name);
  for (size_t depth = 0; depth < ids.size(); ++depth) {
    // An entry that is one parameter spells it, whatever other values are equal to it.
    Extent extent = extentOf(inputs, depth);
    for (auto [expr, form] :
         llvm::zip(llvm::concat<const Expr>(extent.lower, extent.upper),
                   llvm::concat<const LinearForm>(model(depth).lower, model(depth).upper))) {
      if (form.terms.size() == 1 && form.terms[0].weight == 1 && isFixed(form.terms[0].id) &&
          form.constant != INT64_MIN &&
          llvm::none_of(inputs.valuesIn({{expr}}),
                        [&](const Value *value) { return values.contains(value); }))
        inputs.define(form.terms[0].id, shorten(expr + -form.constant));
    }
    inputs.define(ids[depth], inputs.dimension(variable(depth)));
  }
  return inputs;
}

SmallVector<const Value *> Band::valuesInBounds(size_t depth) const {
  MapInputs inputs(loops[0]);
  SmallVector<const Value *> used = inputs.valuesIn(extentOf(inputs, depth));
  // An operand that no entry uses must be in sight all the same.
  if (const LoopView &loop = loopAt(depth); !loop.isParallel())
    for (const Operand &use : loop.op.operands.drop_back(loop.inits.size()))
      used.push_back(use.value);
  llvm::erase_if(used, [&](const Value *value) { return !values.contains(value); });
  return used;
}

std::string Band::whyNotInOrder(polyhedral::Schedule::Time time, bool reassociates) const {
  polyhedral::Schedule schedule = polyhedral::Schedule::of(loops[0].index, std::move(time));
  schedule.reassociates = reassociates;
  return whyRefused(loops[0].solver, schedule);
}

std::string Band::whyBoundsHoldOrder() const {
  for (const LoopView &inner : ArrayRef(loops).drop_front())
    if (dividesByVariable(inner.loop.lower.map.results()) ||
        dividesByVariable(inner.loop.upper.map.results()))
      return say("a bound of ", inner.name(),
                 " divides by a value that may be 0 where the loops around it do not run");
  return {};
}

std::string Band::whyValuesHoldOrder(bool reassociates) const {
  for (size_t i = 0; i < loops[0].carried.size(); ++i)
    if (std::string reason = whyValueHoldsOrder(loops[0], i, reassociates); !reason.empty())
      return reason;
  return {};
}

bool onlyComputes(const polyhedral::Statement &statement) {
  const Operation &op = *statement.op;
  if (computationOf(op) != Computation::DimensionSize)
    return isSpeculatable(op);
  Attribute dimension = statement.uses[1].constant;
  return dimension && dimension.is(AttributeKind::Integer) && dimension.integer() >= 0 &&
         std::cmp_less(dimension.integer(), op.operands[0].type.rank());
}

bool startsBand(const polyhedral::Nest &nest, Index statement) {
  return dialects::isOp<dialects::ForOp, dialects::ParallelOp>(*nest.statements[statement].op) &&
         (nest.variablesOf(statement).size() > 1 ||
          (!nest.variablesOf(statement).empty() && loopNestedIn(nest, statement)));
}

std::string whyRefused(polyhedral::Solver &solver, const polyhedral::Schedule &schedule) {
  polyhedral::Independence verdict = checkOrder(solver, schedule);
  return say(verdict.reason, verdict.onlyRounds
                                 ? "; in another order it may round differently, which the option "
                                   "reassociate allows"
                                 : "");
}

std::string whyValueHoldsOrder(const LoopView &loop, size_t position, bool reassociates) {
  Name name = loop.carried[position].name;
  std::optional<polyhedral::Reduction> reduction = reductionOf(loop.nest, loop.index, position);
  if (!reduction)
    return say(name, " passes from each iteration to the next, and is no reduction");
  if (rounds(reduction->kind) && !reassociates)
    return say("in another order, the ", keywordOf(reduction->kind), " reduction of ", name,
               " may round differently, which the option reassociate allows");
  return {};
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
