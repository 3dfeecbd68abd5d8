#include "transforms/vectors/BodyWidener.h"

#include "module/Names.h"

namespace alsp::transforms {

using namespace ir;
using module::stemOf;
using module::useOf;

namespace {

bool isDefinedDirectlyIn(const Op &loop, const Value *value) {
  auto isAmong = [&](ArrayRef<Value> values) {
    return llvm::any_of(values, [&](const Value &each) { return &each == value; });
  };
  return isAmong(loop.regions[0].arguments) ||
         llvm::any_of(loop.entry().ops, [&](const Op &each) { return isAmong(each.results); });
}

} // namespace

BodyWidener::BodyWidener(LoopBuilder &b, const LaneAnalysis &analysis, Op &loop,
                         const Value &variable, int64_t lanes)
    : b(b), vectors(b), analysis(analysis), loop(loop), variable(variable), lanes(lanes) {
  auto noteArguments = [&](const Op &op) {
    for (auto [i, region] : llvm::enumerate(op.regions)) {
      for (const Value &argument : region.arguments) {
        homes[&argument] = {&op.entry(i)};
        ++nameCounts[argument.name];
      }
    }
  };
  noteArguments(loop);
  walk(*loop.bodies[0], [&](Op &op) {
    noteArguments(op);
    for (const Value &result : op.results) {
      homes[&result] = {op.block, &op, &op};
      ++nameCounts[result.name];
    }
  });
}

Operand BodyWidener::buildAtHome(const Value *value, llvm::function_ref<Operand()> build) {
  Operand made;
  b.keepingPlace([&] {
    auto home = homes.find(value);
    if (home == homes.end()) {
      // Between two loops it would stand in the way of transforms that follow.
      Op *outermost = &loop;
      for (Op *outer = loop.parent();
           outer && isAffineLoop(*outer) && !isDefinedDirectlyIn(*outer, value);
           outer = outer->parent())
        outermost = outer;
      b.insertBefore(*outermost);
      made = build();
      return;
    }
    Home &place = home->second;
    place.after ? b.insertAfter(*place.after) : b.insertAtStart(*place.block);
    made = build();
    place.after = b.last();
  });
  return made;
}

Operand BodyWidener::constant(Attribute value, StringRef stem) {
  Operand &made = madeConstants[value.get()];
  if (!made.value)
    made = buildAtHome(nullptr, [&] { return b.constant(value, stem); });
  return made;
}

Operand BodyWidener::splat(Attribute scalar, StringRef stem) {
  Operand &made = madeSplats[scalar.get()];
  if (!made.value)
    made = buildAtHome(nullptr, [&] { return vectors.splat(scalar, lanes, stem); });
  return made;
}

Operand BodyWidener::padding(Type element) {
  Operand &made = madeConstants[element.get()];
  if (!made.value)
    made = buildAtHome(nullptr, [&] { return vectors.padding(element); });
  return made;
}

Operand BodyWidener::paddingVector(Type element) { return vectorOf(padding(element)); }

Operand BodyWidener::vectorOf(Operand value) {
  Variation variation = analysis.of(value);
  if (variation.isVector()) {
    // A member of a pack may have been replaced.
    Type type = vectors.vectorType(lanes, value.type.elementOrSelf());
    value = b.module.current(value);
    value.type = type;
    return value;
  }
  std::pair<const Value *, int64_t> key{value.value, value.number};
  if (auto found = madeVectors.find(key); found != madeVectors.end())
    return found->second;

  std::string stem = stemOf(value.value->name, "vec");
  Operands parts;
  if (variation.kind == Variation::Kind::Computed) {
    for (int64_t lane = 0; lane < lanes; ++lane)
      parts.push_back(laneOf(value, lane));
  } else if (variation.stride != 0) {
    SmallVector<int64_t> offsets;
    for (int64_t lane = 0; lane < lanes; ++lane)
      offsets.push_back(lane * variation.stride);
    parts.push_back(constant(
        Attribute::dense(b.context(), vectors.vectorType(lanes, value.type), offsets), "offsets"));
  }
  Operand made = buildAtHome(b.module.current(value).value, [&] {
    if (variation.kind == Variation::Kind::Computed)
      return vectors.fromElements(parts, stem);
    if (variation.isUniform())
      return vectors.broadcast(value, lanes, stem);
    b.arith("addi",
            {vectors.broadcast(value, lanes, stemOf(value.value->name, "first")), parts[0]});
    return vectors.named(stem);
  });
  return madeVectors[key] = made;
}

Operand BodyWidener::laneOf(Operand value, int64_t lane) {
  Variation variation = analysis.of(value);
  if (variation.isUniform() || (lane == 0 && !variation.isVector()))
    return value;
  if (variation.isVector())
    return vectors.extract(vectorOf(value), lane, {}, stemOf(value.value->name, say(lane)));
  if (auto found = madeLanes.find({value.value, lane}); found != madeLanes.end())
    return found->second;
  if (value.value == &variable) {
    Operand made = buildAtHome(&variable, [&] {
      return b.compute(b.inputs.dimension(variable) + (lane * variation.stride),
                       stemOf(variable.name, say(lane)));
    });
    return madeLanes[{&variable, lane}] = made;
  }
  const Op &definer = *homes.lookup(value.value).definer;
  Op *copy = nullptr;
  // What is made of one result may use a lane of another, so the copy comes before all of that.
  b.keepingPlace([&] {
    Home &first = homes[definer.results.data()];
    definer.results.size() == 1 ? b.insertAfter(*first.after)
                                : b.insertBefore(const_cast<Op &>(definer));
    copy = &copyForLane(definer, lane);
    if (definer.results.size() == 1)
      first.after = copy;
  });
  for (auto [old, result] : llvm::zip(definer.results, copy->results))
    madeLanes[{&old, lane}] = useOf(result);
  return madeLanes[{value.value, lane}];
}

Op &BodyWidener::copyForLane(const Op &op, int64_t lane) {
  module::ValueMap map;
  for (const Operand &operand : op.operands)
    if (!analysis.of(operand).isUniform() && !map.contains(b.module.current(operand).value))
      map[b.module.current(operand).value] = laneOf(operand, lane);
  Op &copy = b.clone(op, map);
  copy.before = copy.after = copy.inherited = {};
  for (Value &result : copy.results)
    module::suggestName(b.context(), result, stemOf(result.name, say(lane)));
  return copy;
}

void BodyWidener::repeatForEachLane(Op &op) {
  SmallVector<Operands, 1> results(op.results.size());
  for (int64_t lane = 0; lane < lanes; ++lane)
    for (auto [list, result] : llvm::zip(results, copyForLane(op, lane).results))
      list.push_back(useOf(result));
  for (auto [list, result] : llvm::zip(results, op.results)) {
    vectors.fromElements(list, "");
    vectors.define(result);
  }
  erase(op);
}

void BodyWidener::widenArithmetic(Op &op) {
  if (const Update *update = analysis.reductionAt(op)) {
    size_t total = update->total;
    vectors.reduce(*dialects::reductionKindCombinedBy(op), vectorOf(op.operands[1 - total]),
                   op.operands[total], "");
    vectors.define(op.results[0]);
    homes[op.results.data()].after = b.last();
    erase(op);
    return;
  }
  if (!canWiden(b.context(), op))
    return repeatForEachLane(op);
  Operands operands;
  for (auto [i, operand] : llvm::enumerate(op.operands))
    operands.push_back(
        mayStayScalar(op, i) && analysis.of(operand).isUniform() ? operand : vectorOf(operand));
  vectors.widen(op, operands, mask);
}

void BodyWidener::widenYield(module::Block &block, ArrayRef<Value> results) {
  for (auto [operand, result] : llvm::zip(yieldedBy(block), results)) {
    if (analysis.of(result).isVector()) {
      operand = vectorOf(operand);
      block.terminator()->isUntouched = false;
    }
  }
}

void BodyWidener::widenLoop(Op &op, const LoopParts &parts) {
  MutableArrayRef<Value> carried = op.regions[0].arguments.take_back(parts.carried.size());
  for (auto [argument, init, result] :
       llvm::zip(carried, op.operands.take_back(parts.inits.size()), op.results)) {
    if (analysis.of(argument).isVector()) {
      init = vectorOf(init);
      argument.type = result.type = init.type;
      op.isUntouched = false;
    }
  }
  widen(op.entry());
  widenYield(op.entry(), op.results);
}

void BodyWidener::widen(Op &op) {
  if (std::optional<LoopParts> parts = loopPartsOf(op))
    return widenLoop(op, *parts);
  if (isTwoWayBranch(op))
    return widenBranch(op);
  auto varies = [&](const Operand &each) { return !analysis.of(each).isUniform(); };
  bool reduces = analysis.reductionAt(op) != nullptr;
  if (!reduces && llvm::none_of(op.operands, varies))
    return;
  if (std::optional<ElementAccess> access = elementAccessOf(op))
    b.rewrite(op, [&] { widenAccess(op, *access); });
  else if (reduces || (!op.results.empty() && analysis.of(op.results[0]).isVector()))
    b.rewrite(op, [&] { widenArithmetic(op); });
}

void BodyWidener::widen(module::Block &block) {
  // What is built for a value goes after its definition, and is not to be widened again.
  SmallVector<Op *> ops;
  for (Op &op : block.ops)
    if (&op != block.terminator())
      ops.push_back(&op);
  for (Op *op : ops)
    widen(*op);
}

} // namespace alsp::transforms
