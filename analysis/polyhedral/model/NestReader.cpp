#include "polyhedral/model/NestReader.h"

#include "dialects/Effects.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

constexpr size_t kMostLoops = 32;

constexpr size_t kMostAssertions = 16;

} // namespace

bool runsBodyOnce(const Operation &op) {
  return controlOf(op) == Control::Once || controlOf(op) == Control::Masked;
}

std::string doubtWithin(const Operation &owner) {
  return say("it is not known when the ", owner.name ? owner.name.text() : "operation",
             " around it runs its body");
}

Range isolatedRangeAround(const document::Scope &scope) {
  const document::Frame &frame = scope.at(std::max(scope.top().isolatedDepth, 1U));
  return frame.locatedOwner().range();
}

NestReader::NestReader(const document::Snapshot &snapshot, document::Scope &scope, Reads *reads,
                       std::string doubt)
    : values(nest, scope, reads), accesses(nest, values, snapshot.context()) {
  nest.places.push_back({.doubt = std::move(doubt)});
  nest.function = isolatedRangeAround(scope);
}

void NestReader::addEarlierStop(const document::LocatedOp &stop, bool alwaysRuns) {
  addStop({stop}, alwaysRuns ? dialects::effectsOf(*stop.op).asserted : nullptr);
}

void NestReader::addStop(Stop stop, const Operand *asserted) {
  if (asserted && followedAssertions++ < kMostAssertions)
    stop.condition = values.conditionOf(*asserted);
  nest.stops.push_back(std::move(stop));
}

bool NestReader::isWithinLimit(bool fits) {
  nest.limitsMet += fits ? 0 : 1;
  return fits;
}

void NestReader::enterOwner(const document::LocatedOp &owner) {
  open = nest.statements.size();
  nest.statements.push_back({owner});
}

void NestReader::enter(const document::Visit &visit) {
  const Operation &op = *visit.op;
  Statement statement{visit};
  statement.parent = open;
  statement.place = place;
  for (auto [operand, binding] : llvm::zip(op.operands, visit.operands)) {
    ArrayRef<Value> pack = binding.definition.values;
    statement.uses.push_back(
        {pack.empty() ? nullptr : &pack[std::min<size_t>(operand.number, pack.size() - 1)],
         binding.facts.constant, binding.facts.isSymbol == Proof::Yes});
  }
  for (size_t i = 0; i < op.regions.size(); ++i) {
    statement.bodies.push_back(nest.places.size());
    nest.places.push_back({.parent = place, .depth = nest.places[place].depth});
  }
  open = nest.statements.size();
  nest.statements.push_back(std::move(statement));

  size_t limitsBefore = nest.limitsMet;
  Computation computation = computationOf(op);
  if (computation == Computation::MapValue)
    values.prepare(op);
  if ((computation == Computation::MapMin || computation == Computation::MapMax) &&
      isWithinLimit(op.attribute("map").map().results().size() <= kMostEntries))
    current().extremum = values.resultsOf({op.attribute("map").map(), op.operands})
                             .value_or(std::vector<LinearForm>());
  current().isUnderstood = readLoop(op) || readCondition(op);
  if (!current().isUnderstood) {
    for (size_t i = 0; i < op.regions.size(); ++i)
      if (!runsBodyOnce(op) || op.regions[i].blockCount > 1)
        body(i).doubt = doubtWithin(op);
    if (!readEffects(visit))
      nest.obstacles.push_back(open);
  }
  if (nest.limitsMet > limitsBefore)
    nest.oversized.push_back(open);
}

void NestReader::enterRegion(const Region &region) {
  place = current().bodies[&region - current().op->regions.data()];
  values.enterRegion(nest.places[place].depth);
}

void NestReader::leaveRegion() {
  place = current().place;
  values.leaveRegion();
}

std::optional<Nest> NestReader::leave() {
  current().end = nest.statements.size();
  open = current().parent;
  return open == kNone ? std::optional(std::move(nest)) : std::nullopt;
}

void NestReader::addVariable(const Value &value, std::vector<LinearForm> lower,
                             std::vector<LinearForm> upper, int64_t step) {
  Id id = values.variables.loop(value.name.str(), ++body(0).depth, std::move(lower),
                                std::move(upper), step);
  body(0).variables.push_back(id);
  values.bind(value, LinearForm::of(id));
}

bool NestReader::readLoop(const Operation &op) {
  std::optional<LoopParts> parts = loopPartsOf(op);
  if (!parts || !isWithinLimit(body(0).depth + parts->variables.size() <= kMostLoops))
    return false;
  if (!parts->isAffine)
    return readCountedLoop(*parts);
  std::optional<dialects::Loop> loop = dialects::asLoop(op);
  if (!loop)
    return false;
  size_t count = loop->variables.size();
  auto isValid = [&](ArrayRef<int64_t> numbers) {
    return numbers.size() == count && llvm::all_of(numbers, [](int64_t each) { return each >= 1; });
  };
  auto isFit = [&](ArrayRef<int64_t> sizes) {
    return isValid(sizes) && isWithinLimit(llvm::all_of(sizes, [](int64_t each) {
             return std::cmp_less_equal(each, kMostEntries);
           }));
  };
  if (!isValid(loop->steps) || !isFit(loop->lower.groupSizes) || !isFit(loop->upper.groupSizes))
    return false;
  std::vector<LinearForm> lower = *values.resultsOf(loop->lower);
  std::vector<LinearForm> upper = *values.resultsOf(loop->upper);
  for (size_t i = 0; i < count; ++i)
    addVariable(loop->variables[i],
                ArrayRef(lower).slice(loop->lower.groupStarts[i], loop->lower.groupSizes[i]),
                ArrayRef(upper).slice(loop->upper.groupStarts[i], loop->upper.groupSizes[i]),
                loop->steps[i]);
  return true;
}

bool NestReader::readCountedLoop(const LoopParts &loop) {
  std::optional<std::vector<LinearForm>> lower = values.formsOf({loop.lowerConstants, loop.lower});
  std::optional<std::vector<LinearForm>> upper = values.formsOf({loop.upperConstants, loop.upper});
  std::optional<std::vector<LinearForm>> steps = values.formsOf({loop.stepConstants, loop.steps});
  size_t count = loop.variables.size();
  auto isComplete = [&](const auto &list) { return list && list->size() == count; };
  if (count == 0 || !isComplete(lower) || !isComplete(upper) || !isComplete(steps) ||
      llvm::any_of(*steps, [](const LinearForm &step) { return step.asConstant() < 1; }))
    return false;
  for (size_t i = 0; i < count; ++i)
    addVariable(loop.variables[i], {(*lower)[i]}, {(*upper)[i]}, (*steps)[i].constant);
  return true;
}

bool NestReader::readCondition(const Operation &op) {
  if (controlOf(op) != Control::IntegerSet)
    return false;
  affine::IntegerSet set = op.attribute("condition").set();
  std::optional<std::vector<LinearForm>> forms = values.resultsOf({set.constraints, op.operands});
  if (!forms || !isWithinLimit(forms->size() <= kMostEntries))
    return false;
  SmallVector<Constraint> all;
  for (auto [form, isEquality] : llvm::zip(*forms, set.isEquality))
    body(0).guards.push_back({all.emplace_back(Constraint{form, isEquality})});
  body(1).guards.push_back(negationOf(all));
  return true;
}

bool NestReader::readEffects(const document::Visit &visit) {
  const Operation &op = *visit.op;
  if (std::optional<ElementAccess> element = elementAccessOf(op))
    return accesses.readElement(*element);
  if (isStructured(op) && accesses.readStructured())
    return true;
  Effects effects = dialects::effectsOf(
      op, [&](size_t i) { return visit.operands[i].facts.type.is(TypeKind::Tensor); });
  if (effects.mayNotReturn && !(surelyReturns && surelyReturns(visit)))
    addStop({visit, open}, effects.asserted);
  return !effects.touchesAnything && !effects.asserted &&
         llvm::all_of(effects.memory, [&](const Effect &each) { return accesses.readWhole(each); });
}

} // namespace alsp::polyhedral
