#include "transforms/vectors/structured/VectorTile.h"

#include "affine/MakeMap.h"
#include "affine/MapInputs.h"
#include "dialects/Views.h"
#include "dialects/affine/Side.h"
#include "ir/Wording.h"
#include "module/Names.h"

#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using module::Op;

namespace {

/// Where each of `wanted` is in `loops`.
SmallVector<int64_t> positionsOf(ArrayRef<unsigned> wanted, ArrayRef<unsigned> loops) {
  SmallVector<int64_t> positions;
  for (unsigned loop : wanted)
    positions.push_back(llvm::find(loops, loop) - loops.begin());
  return positions;
}

SmallVector<unsigned> inLoopOrder(ArrayRef<unsigned> loops) {
  SmallVector<unsigned> sorted(loops);
  llvm::sort(sorted);
  return sorted;
}

/// MLIR 22 lowers the mask of a write wrongly if the vector skips a dimension between two that it
/// runs along. So the vector and its mask get one lane in each such dimension.
void fillSkippedDimensions(module::Builder &b, Operand &vector, TransferPlace &place) {
  unsigned first = place.directions.front();
  SmallVector<int64_t> shape(place.directions.back() - first + 1, 1);
  if (shape.size() == place.directions.size())
    return;
  for (auto [dimension, length] : llvm::zip(place.directions, vector.type.shape()))
    shape[dimension - first] = length;
  place.directions.clear();
  llvm::append_range(place.directions, llvm::seq<unsigned>(first, first + shape.size()));
  for (Operand *each : {&vector, &*place.mask}) {
    OperationDraft draft = b.start("vector.shape_cast", *each);
    *each = b.create(draft, VectorBuilder(b).vectorType(shape, each->type.element()),
                     module::stemOf(each->value->name, "filled"));
  }
}

} // namespace

VectorTile::VectorTile(module::Builder &b, Definitions &definitions, const Op &op,
                       const StructuredPlan &plan)
    : b(b), vectors(b), definitions(definitions), op(op), plan(plan), variables(plan.loops.size()),
      ranges(plan.loops.size()), remainders(plan.loops.size()) {
  for (auto [i, loop] : llvm::enumerate(plan.loops)) {
    if (loop.lanes != 0) {
      laneLoops.push_back(i);
      shape.push_back(loop.lanes);
    }
  }
}

Operand VectorTile::beforeLoops(llvm::function_ref<Operand()> build) {
  Operand made;
  b.keepingPlace([&] {
    if (outermost)
      b.insertBefore(*outermost);
    made = build();
  });
  return made;
}

Operand VectorTile::constant(Attribute value, StringRef stem) {
  if (std::optional<Operand> known = definitions.constantBefore(value, op))
    return *known;
  return beforeLoops([&] {
    Operand made = b.constant(value, stem);
    definitions.addConstant(*b.last());
    return made;
  });
}

Operand VectorTile::index(int64_t value) {
  return constant(Attribute::integer(b.context(), Type::index(b.context()), value),
                  say("c", value));
}

Operand VectorTile::padding(Type element) {
  Attribute zero = zeroOf(b.context(), element);
  return zero ? constant(zero, "pad") : vectors.padding(element);
}

Operand VectorTile::sizeOf(const Operand &shaped, size_t dimension, StringRef stem) {
  if (int64_t size = shaped.type.shape()[dimension]; size != kDynamic)
    return index(size);
  OperationDraft draft = b.start(shaped.type.isMemRef() ? "memref.dim" : "tensor.dim",
                                 {shaped, index(static_cast<int64_t>(dimension))});
  return b.create(draft, Type::index(b.context()), stem);
}

Operand VectorTile::rangeOf(unsigned loop) {
  const dialects::Structured::Loop &own = plan.structured.loops[loop];
  if (!ranges[loop].value)
    ranges[loop] = beforeLoops([&] {
      return own.range == kDynamic
                 ? sizeOf(op.operands[own.operand], own.dimension, say("d", loop, "_size"))
                 : index(own.range);
    });
  return ranges[loop];
}

Operand VectorTile::startOf(unsigned loop) {
  return variables[loop].value ? variables[loop] : index(0);
}

/// MLIR cannot bufferize an `affine.for` on tensors. An affine operation of the body may need
/// `linalg.index` to be a symbol, which the variable of an `affine.for` is not.
bool VectorTile::canBeAffine(unsigned loop) const {
  if (!op.results.empty() || llvm::any_of(plan.body->ops, dialects::isAffine))
    return false;
  const dialects::Structured::Loop &own = plan.structured.loops[loop];
  const Operand &sized = op.operands[own.operand];
  bool isInScope = op.parent() && op.parent()->has(trait::kAffineScope) == Proof::Yes;
  return own.range != kDynamic || isInScope ||
         (sized.type.isMemRef() && b.module.fixedBuffers.contains(sized.value));
}

Op &VectorTile::openLoop(unsigned loop, ArrayRef<Operand> inits, ArrayRef<std::string> stems) {
  Context &context = b.context();
  int64_t step = std::max<int64_t>(plan.loops[loop].lanes, 1);
  int64_t range = plan.structured.loops[loop].range;
  OperationDraft draft;
  if (canBeAffine(loop)) {
    affine::Context &algebra = context.affine();
    draft = b.start(dialects::ForOp::kName, {});
    if (range == kDynamic)
      draft.operands.push_back(rangeOf(loop));
    draft.set(dialects::kLower.forMap, Attribute::ofMap(context, constantMap(algebra, int64_t{0})));
    draft.set(dialects::kUpper.forMap,
              Attribute::ofMap(context, range == kDynamic ? algebra.map(0, 1, algebra.symbol(0))
                                                          : constantMap(algebra, range)));
    draft.set("step", Attribute::integer(context, Type::index(context), step));
    draft.setSegments(context, {0, std::ssize(draft.operands), std::ssize(inits)});
  } else {
    draft = b.start("scf.for", {index(0), rangeOf(loop), index(step)});
  }
  llvm::append_range(draft.operands, inits);
  SmallVector<Value> arguments{b.value(Type::index(context), say("d", loop))};
  for (auto [init, stem] : llvm::zip(inits, stems))
    arguments.push_back(b.value(init.type, stem));
  draft.regions.push_back(b.region(arguments));
  Op &made = b.create(draft);
  if (!inits.empty())
    made.results = b.pack(typesOf(inits), stems[0] + "_next");
  outermost = outermost ? outermost : &made;
  variables[loop] = module::useOf(made.regions[0].arguments[0]);
  b.insertAtEnd(made.entry());
  if (plan.loops[loop].isMasked) {
    b.arith("subi", {rangeOf(loop), variables[loop]});
    remainders[loop] = vectors.named(say("d", loop, "_left"));
  }
  return made;
}

void VectorTile::closeLoop(Op &loop, ArrayRef<Operand> yielded) {
  if (!yielded.empty()) {
    OperationDraft draft = b.start(loop.definition->terminator, yielded);
    b.create(draft);
  }
  b.insertAfter(loop);
}

std::optional<Operand> VectorTile::maskOf(ArrayRef<unsigned> loops) {
  if (llvm::none_of(loops, [&](unsigned loop) { return plan.loops[loop].isMasked; }))
    return std::nullopt;
  Operand &mask = masks[SmallVector<unsigned>(loops)];
  if (mask.value)
    return mask;
  SmallVector<int64_t> lengths;
  SmallVector<int64_t> counts;
  for (unsigned loop : loops) {
    const StructuredPlan::Loop &own = plan.loops[loop];
    lengths.push_back(own.lanes);
    counts.push_back(!own.isMasked    ? own.lanes
                     : own.isRepeated ? kDynamic
                                      : plan.structured.loops[loop].range);
  }
  if (!llvm::is_contained(counts, kDynamic))
    return mask = beforeLoops([&] { return vectors.constantMask(counts, lengths); });
  SmallVector<Operand> sizes;
  for (auto [loop, count] : llvm::zip(loops, counts))
    sizes.push_back(count != kDynamic             ? index(count)
                    : plan.loops[loop].isRepeated ? remainders[loop]
                                                  : rangeOf(loop));
  return mask = vectors.createMask(sizes, lengths);
}

TransferPlace VectorTile::placeOf(size_t operand, Operand base) {
  const dialects::OperandVector &vector = *plan.vectors[operand];
  affine::Map map = plan.structured.maps[operand];
  affine::Context &algebra = map.context();
  SmallVector<affine::Expr> starts;
  for (auto [i, loop] : llvm::enumerate(plan.loops))
    starts.push_back(loop.isRepeated ? algebra.dim(i) : algebra.constant(0));
  TransferPlace place{.base = base, .directions = vector.dimensions};
  for (affine::Expr subscript : map.results()) {
    affine::Expr start = substitute(subscript, starts, {});
    if (!start.isBinary()) {
      place.indices.push_back(start.constant() ? index(*start.constant())
                                               : variables[start.position()]);
      continue;
    }
    affine::Narrowed narrow = dropUnusedInputs(withResults(map, start));
    OperationDraft draft = b.start(dialects::ApplyOp::kName, {});
    for (unsigned loop : narrow.kept)
      draft.operands.push_back(variables[loop]);
    draft.set("map", Attribute::ofMap(b.context(), narrow.map));
    place.indices.push_back(b.create(draft, Type::index(b.context()), "index"));
  }
  place.mask = maskOf(vector.loops);
  return place;
}

Operand VectorTile::spread(Operand vector, ArrayRef<unsigned> loops, StringRef stem) {
  // A broadcast adds its dimensions in front.
  SmallVector<unsigned> order(llvm::make_filter_range(
      laneLoops, [&](unsigned loop) { return !llvm::is_contained(loops, loop); }));
  llvm::append_range(order, loops);
  SmallVector<int64_t> lengths;
  for (unsigned loop : order)
    lengths.push_back(plan.loops[loop].lanes);
  return vectors.transpose(vectors.broadcast(vector, lengths, say(stem, "_repeated")),
                           positionsOf(laneLoops, order), say(stem, "_turned"));
}

Operand VectorTile::read(size_t operand, Operand base, bool isFull) {
  const dialects::OperandVector &vector = *plan.vectors[operand];
  TransferPlace place = placeOf(operand, base);
  std::string stem =
      module::stemOf(op.operands[operand].value->name, vector.shape.empty() ? "element" : "tile");
  if (vector.shape.empty()) {
    OperationDraft draft =
        b.start(base.type.isMemRef() ? "memref.load" : TensorExtractOp::kName.data(), base);
    llvm::append_range(draft.operands, place.indices);
    return b.create(draft, base.type.element(), stem);
  }
  Operand value = vectors.read(place, vector.shape, padding(base.type.element()), stem);
  return isFull ? spread(value, vector.loops, stem)
                : vectors.transpose(value, positionsOf(inLoopOrder(vector.loops), vector.loops),
                                    say(stem, "_turned"));
}

void VectorTile::write(size_t operand, Operand base, Operand value) {
  const dialects::OperandVector &vector = *plan.vectors[operand];
  TransferPlace place = placeOf(operand, base);
  Name name = op.operands[operand].value->name;
  if (!vector.shape.empty()) {
    value = vectors.transpose(value, positionsOf(vector.loops, inLoopOrder(vector.loops)),
                              module::stemOf(name, "turned"));
    if (place.mask)
      fillSkippedDimensions(b, value, place);
    vectors.write(value, place, module::stemOf(name, "written"));
    return;
  }
  OperationDraft draft =
      b.start(base.type.isMemRef() ? "memref.store" : "tensor.insert", {value, base});
  llvm::append_range(draft.operands, place.indices);
  if (!base.type.isMemRef())
    draft.results.push_back(b.value(base.type, module::stemOf(name, "written")));
  b.create(draft);
}

} // namespace alsp::transforms
