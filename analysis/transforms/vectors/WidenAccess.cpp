// The vector form of each load and store. An affine access stays affine wherever it can, so that
// later passes still know which elements it touches.

#include "affine/MakeMap.h"
#include "affine/Simplify.h"
#include "module/Names.h"
#include "transforms/vectors/BodyWidener.h"

namespace alsp::transforms {

using namespace ir;

Operands BodyWidener::indicesOf(const ElementAccess &access) {
  if (!access.map)
    return Operands(access.indices);
  affine::Map map = access.map->value.map();
  Exprs inputs;
  for (auto [i, operand] : llvm::enumerate(access.indices))
    inputs.push_back(b.inputs.input(operand, i >= map.dimCount()));
  Operands indices;
  for (Expr subscript : map.results()) {
    if (std::optional<int64_t> number = subscript.constant())
      indices.push_back(constant(Attribute::integer(b.context(), Type::index(b.context()), *number),
                                 say("c", *number)));
    else if (!subscript.isBinary())
      indices.push_back(access.indices[map.inputPosition(subscript)]);
    else
      indices.push_back(b.compute(
          substitute(subscript, inputs, ArrayRef(inputs).drop_front(map.dimCount())), "index"));
  }
  return indices;
}

/// A reversed access starts at the element of the last lane.
void BodyWidener::moveBlock(Op &op, const ElementAccess &access, bool isReversed) {
  bool isLoad = !op.results.empty();
  Type element = access.memref->type.element();
  Operands stored;
  if (!isLoad)
    stored.push_back(vectorOf(op.operands[0]));
  if (!isLoad && isReversed)
    stored[0] = vectors.reverse(stored[0], module::stemOf(op.operands[0].value->name, "reversed"));

  OperationDraft draft;
  if (mask) {
    draft = b.start(isLoad ? "vector.maskedload" : "vector.maskedstore", *access.memref);
    llvm::append_range(draft.operands, indicesOf(access));
    draft.operands.append({*mask, isLoad ? paddingVector(element) : stored[0]});
  } else if (access.map) {
    draft =
        b.start(isLoad ? dialects::VectorLoadOp::kName : dialects::VectorStoreOp::kName, stored);
    draft.operands.push_back(*access.memref);
    llvm::append_range(draft.operands, access.indices);
    affine::Map map = access.map->value.map();
    Exprs subscripts(map.results());
    if (isReversed)
      subscripts.back() = shorten(subscripts.back() + (1 - lanes));
    else
      llvm::append_range(draft.attributes, module::discardableAttributesOf(op));
    draft.set("map", Attribute::ofMap(b.context(), withResults(map, subscripts)));
  } else {
    draft = b.start(isLoad ? "vector.load" : "vector.store", stored);
    draft.operands.push_back(*access.memref);
    llvm::append_range(draft.operands, access.indices);
    if (isReversed) {
      Attribute last = Attribute::integer(b.context(), Type::index(b.context()), lanes - 1);
      b.arith("subi", {draft.operands.back(), constant(last, say("c", lanes - 1))});
      draft.operands.back() = vectors.named("lowest");
    }
  }
  if (!isLoad) {
    b.create(draft);
    return;
  }
  Operand loaded = b.create(draft, vectors.vectorType(lanes, element),
                            module::stemOf(op.results[0].name, "reversed"));
  if (isReversed)
    vectors.reverse(loaded, "");
}

/// The lanes go in order, so the last store to an element wins, as it did.
void BodyWidener::moveEachLane(Op &op, const ElementAccess &access) {
  Operands loaded;
  for (int64_t lane = 0; lane < lanes; ++lane) {
    OperationDraft draft = b.start(op.name.text(), {});
    llvm::append_range(draft.attributes, op.attributes);
    // An affine subscript can say itself where a linear value is in each lane.
    Exprs inputs;
    affine::Map map = access.map ? access.map->value.map() : affine::Map();
    for (const Operand &operand : op.operands) {
      Variation variation = analysis.of(operand);
      bool isInput = map && &operand >= access.indices.begin() && &operand < access.indices.end();
      bool isShifted = isInput && variation.kind == Variation::Kind::Linear;
      draft.operands.push_back(isShifted ? operand : laneOf(operand, lane));
      if (isInput && inputs.size() < map.dimCount())
        inputs.push_back(map.context().dim(inputs.size()) + (lane * variation.stride));
      else if (isInput)
        inputs.push_back(map.context().symbol(inputs.size() - map.dimCount()));
    }
    if (map && lane > 0) {
      auto shift = [&](Expr subscript) {
        return shorten(substitute(subscript, inputs, ArrayRef(inputs).drop_front(map.dimCount())));
      };
      std::ranges::find(draft.attributes, access.map->name(), &NamedAttribute::name)->value =
          Attribute::ofMap(b.context(), transformResults(map, shift));
    }
    if (op.results.empty())
      b.create(draft);
    else
      loaded.push_back(
          b.create(draft, op.results[0].type, module::stemOf(op.results[0].name, say(lane))));
  }
  if (!loaded.empty())
    vectors.fromElements(loaded, "");
}

void BodyWidener::widenAccess(Op &op, const ElementAccess &access) {
  using enum AccessPattern::Kind;
  bool isLoad = !op.results.empty();
  Type element = access.memref->type.element();
  AccessPattern pattern = analysis.patternOf(access);
  switch (pattern.kind) {
  case Invariant:
    if (!isLoad && !analysis.of(op.operands[0]).isUniform())
      module::rebind(op.operands[0], laneOf(op.operands[0], lanes - 1));
    return;
  case Contiguous:
  case Reversed:
    moveBlock(op, access, pattern.kind == Reversed);
    break;
  case Strided: {
    TransferPlace place{*access.memref, indicesOf(access), {pattern.dimension}};
    if (isLoad)
      vectors.read(place, lanes, padding(element), "");
    else
      vectors.write(vectorOf(op.operands[0]), place, "");
    break;
  }
  case Indexed: {
    Operands indices(access.indices);
    Operand offsets = vectorOf(indices.back());
    indices.back() = constant(Attribute::integer(b.context(), Type::index(b.context()), 0), "c0");
    Operand all = splat(Attribute::boolean(b.context(), true), "all");
    vectors.gather(*access.memref, indices, offsets, all, paddingVector(element), "");
    break;
  }
  case Scattered:
    moveEachLane(op, access);
    break;
  }
  if (isLoad)
    vectors.define(op.results[0]);
  erase(op);
}

} // namespace alsp::transforms
