// Carries out a `StructuredPlan`. The loops that give each output other elements come first, and
// then those that reduce, around which an output stays in a vector.

#include "dialects/Views.h"
#include "ir/Wording.h"
#include "module/Names.h"
#include "transforms/vectors/structured/VectorTile.h"

#include "transforms/loops/Traps.h"
#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using module::Op;
using module::stemOf;
using module::useOf;

namespace {

class VectorEmitter {
public:
  VectorEmitter(module::Builder &b, Definitions &definitions, Op &op, const StructuredPlan &plan)
      : b(b), vectors(b), tile(b, definitions, op, plan), definitions(definitions), op(op),
        plan(plan) {}

  void run() {
    for (size_t i = plan.structured.inputCount; i < op.operands.size(); ++i)
      outputs.push_back({i, op.operands[i]});
    SmallVector<unsigned> outer;
    SmallVector<unsigned> inner;
    for (unsigned loop = 0; loop < plan.loops.size(); ++loop) {
      auto ownsElements = [&](const Output &output) {
        affine::Map map = plan.structured.maps[output.operand];
        return llvm::is_contained(map.results(), map.context().dim(loop));
      };
      if (plan.loops[loop].isRepeated)
        (llvm::all_of(outputs, ownsElements) ? outer : inner).push_back(loop);
    }
    repeat(outer, [&] { holdOutputsAround(inner); });
    for (auto [result, output] : llvm::zip(op.results, outputs))
      if (output.base.value != &result)
        b.module.replaceAllUses(result, output.base);
    erase(op);
  }

private:
  struct Output {
    size_t operand = 0;
    /// The memref, or the present version of the tensor.
    Operand base;
    /// Its elements, while they are held in a vector.
    std::optional<Operand> held;
  };

  Name nameOf(const Output &output) const { return op.operands[output.operand].value->name; }

  void repeat(ArrayRef<unsigned> loops, llvm::function_ref<void()> body) {
    if (loops.empty())
      return body();
    SmallVector<Operand *> state;
    SmallVector<std::string> stems;
    for (Output &output : outputs) {
      if (output.held || !output.base.type.isMemRef()) {
        state.push_back(output.held ? &*output.held : &output.base);
        stems.push_back(stemOf(nameOf(output), output.held ? "total" : "part"));
      }
    }
    auto present = [&] { return SmallVector<Operand>(llvm::make_pointee_range(state)); };
    auto assign = [&](ArrayRef<Value> values) {
      for (auto [place, value] : llvm::zip(state, values))
        *place = useOf(value);
    };
    Op &loop = tile.openLoop(loops[0], present(), stems);
    assign(loop.regions[0].arguments.drop_front());
    ++depth;
    repeat(loops.drop_front(), body);
    --depth;
    tile.closeLoop(loop, present());
    if (depth == 0 && !op.results.empty() && loop.resultTypes() == op.resultTypes())
      loop.results = op.results;
    assign(loop.results);
  }

  void holdOutputsAround(ArrayRef<unsigned> loops) {
    for (Output &output : outputs) {
      auto mentions = [&](affine::Expr subscript) {
        return llvm::any_of(dialects::loopsIn(subscript),
                            [&](unsigned loop) { return llvm::is_contained(loops, loop); });
      };
      if (!loops.empty() && llvm::none_of(plan.structured.maps[output.operand].results(), mentions))
        output.held = tile.read(output.operand, output.base, /*isFull=*/false);
    }
    repeat(loops, [&] { emitBody(); });
    for (Output &output : outputs)
      if (std::optional<Operand> held = std::exchange(output.held, std::nullopt))
        write(output, *held);
  }

  void write(Output &output, Operand value) {
    tile.write(output.operand, output.base, value);
    if (op.results.empty())
      return;
    if (Value &result = op.results[&output - outputs.data()]; depth == 0 && result.packSize == 1)
      vectors.define(result);
    output.base = useOf(b.last()->results[0]);
  }

  /// Names a value as one of the body was, unless that name is taken where it now is.
  void nameAfter(Value &value, const Value &old) {
    if (!old.name || module::hasSuggestedName(old) || depth > 0 ||
        definitions.canLeave(old.name, op)) {
      value.name = old.name;
      value.isTentative = old.isTentative;
    } else {
      module::suggestName(b.context(), value, stemOf(old.name, "vec"));
    }
  }

  /// Has `value` stand for a value of the body, whose name it takes if it has just been made.
  void bind(const Value &old, Operand value, const Op *lastBefore) {
    values[&old] = value;
    // The elements of a named operation are called vectors, which a scalar is not.
    bool suitsName = !module::hasSuggestedName(old) || value.type.is(TypeKind::Vector);
    if (Op *last = b.last(); suitsName && last != lastBefore &&
                             last->results.data() == value.value &&
                             last->has(trait::kConstant) != Proof::Yes)
      nameAfter(last->results[0], old);
  }

  Operand vectorOf(const Operand &operand) {
    if (plan.varying.contains(operand.value))
      return values.lookup(operand.value);
    Operand scalar = b.lookup(values, operand);
    Operand &made = broadcasts[{scalar.value, scalar.number}];
    if (!made.value)
      made = vectors.broadcast(scalar, tile.shape, stemOf(scalar.value->name, "all"));
    return made;
  }

  void emitBody() {
    for (auto [i, argument, operand] : llvm::enumerate(plan.arguments, op.operands)) {
      if (!plan.useCounts.contains(&argument))
        continue;
      const Op *before = b.last();
      if (i < plan.structured.inputCount) {
        bind(argument,
             dialects::isIndexed(operand.type) ? tile.read(i, operand, /*isFull=*/true) : operand,
             before);
        continue;
      }
      const Output &output = outputs[i - plan.structured.inputCount];
      bind(argument, output.held ? *output.held : tile.read(i, output.base, /*isFull=*/false),
           before);
    }
    for (Op &each : llvm::make_early_inc_range(plan.body->ops))
      if (&each != plan.body->terminator())
        emit(each);
    for (auto [output, yielded] : llvm::zip(outputs, plan.yielded)) {
      if (output.held)
        output.held = vectorOf(yielded);
      else
        write(output, vectorOf(yielded));
    }
  }

  void emit(Op &each) {
    const Op *before = b.last();
    auto combines = [&](const auto &reduction) {
      return reduction && reduction->combiner == &each;
    };
    if (const auto *reduction = llvm::find_if(plan.reductions, combines);
        reduction != plan.reductions.end())
      bind(each.results[0], reduce(reduction - plan.reductions.begin()), before);
    else if (auto index = dialects::dynCast<dialects::LinalgIndexOp>(each))
      bind(each.results[0], indicesAlong(index->loop()), before);
    else if (each.results.empty() || !plan.varying.contains(each.results.data()) ||
             canWiden(b.context(), each))
      move(each);
    else if (dialects::isOp<TensorExtractOp>(each))
      bind(each.results[0], gather(each), before);
    else
      bind(each.results[0], expand(dialects::MapOp{each}.use()), before);
  }

  /// Takes an operation out of the body, with its comments.
  void move(Op &each) {
    if (!each.results.empty() && plan.varying.contains(each.results.data())) {
      SmallVector<Operand> operands;
      for (auto [i, operand] : llvm::enumerate(each.operands))
        operands.push_back(mayStayScalar(each, i) && !plan.varying.contains(operand.value)
                               ? b.lookup(values, operand)
                               : vectorOf(operand));
      std::optional<Operand> mask =
          dividesIntegers(each) ? tile.maskOf(tile.laneLoops) : std::nullopt;
      vectors.widen(each, operands, mask ? &*mask : nullptr);
    } else {
      for (Operand &operand : each.operands)
        operand = b.lookup(values, operand);
    }
    b.insert(each);
    for (Value &result : each.results) {
      nameAfter(result, Value(result));
      values[&result] = useOf(result);
    }
  }

  Operand reduce(size_t output) {
    auto [combiner, kind] = *plan.reductions[output];
    size_t operand = outputs[output].operand;
    const Value &total = plan.arguments[operand];
    Operand terms = vectorOf(combiner->operands[combiner->operands[0].value == &total ? 1 : 0]);
    SmallVector<int64_t> dimensions;
    bool hasSpareLanes = false;
    for (auto [i, loop] : llvm::enumerate(tile.laneLoops)) {
      if (!llvm::is_contained(plan.vectors[operand]->loops, loop)) {
        dimensions.push_back(static_cast<int64_t>(i));
        hasSpareLanes |= plan.loops[loop].isMasked;
      }
    }
    if (hasSpareLanes) {
      Operand mask = *tile.maskOf(tile.laneLoops);
      Attribute identity = exactIdentityOf(b.context(), kind, total.type);
      b.arith("select", {mask, terms, vectors.splat(identity, tile.shape, "identity")});
      terms = vectors.named("terms");
    }
    return vectors.reduceDimensions(kind, terms, values.lookup(&total), dimensions, "total");
  }

  Operand indicesAlong(unsigned loop) {
    int64_t lanes = plan.loops[loop].lanes;
    if (lanes == 0)
      return tile.startOf(loop);
    std::string stem = say("d", loop, "_lanes");
    Operand indices = vectors.step(lanes, stem);
    if (plan.loops[loop].isRepeated) {
      Operand first = vectors.broadcast(tile.startOf(loop), lanes, say("d", loop, "_first"));
      b.arith("addi", {first, indices});
      indices = vectors.named(stem = say("d", loop, "_indices"));
    }
    return tile.spread(indices, loop, stem);
  }

  Operand expand(const dialects::MapUse &use) {
    SmallVector<Operand> inputs;
    for (const Operand &operand : use.operands)
      inputs.push_back(vectorOf(operand));
    bool mayDivide = use.map.symbolCount() != 0;
    std::optional<Operand> mask = mayDivide ? tile.maskOf(tile.laneLoops) : std::nullopt;
    return vectors.expand(use.map, use.map.results()[0], inputs, tile.shape,
                          mask ? &*mask : nullptr);
  }

  /// The offsets count elements in row-major order, from the first subscript that differs.
  Operand gather(const Op &extract) {
    Operand tensor = b.lookup(values, extract.operands[0]);
    SmallVector<Operand> start;
    std::optional<Operand> offsets;
    for (auto [i, index] : llvm::enumerate(extract.operands.drop_front())) {
      if (offsets) {
        Operand size = vectors.broadcast(tile.sizeOf(tensor, i, "size"), tile.shape, "size_all");
        b.arith("addi", {b.arith("muli", {*offsets, size}), vectorOf(index)});
        offsets = vectors.named("offsets");
      } else if (plan.varying.contains(index.value)) {
        offsets = vectorOf(index);
      }
      start.push_back(offsets ? tile.index(0) : b.lookup(values, index));
    }
    std::optional<Operand> mask = tile.maskOf(tile.laneLoops);
    if (!mask)
      mask = vectors.splat(Attribute::boolean(b.context(), true), tile.shape, "all");
    Operand padding = vectors.broadcast(tile.padding(tensor.type.element()), tile.shape, "pad_all");
    return vectors.gather(tensor, start, *offsets, *mask, padding, "gathered");
  }

  module::Builder &b;
  VectorBuilder vectors;
  VectorTile tile;
  Definitions &definitions;
  Op &op;
  const StructuredPlan &plan;
  SmallVector<Output> outputs;
  /// How many of the new loops are around the builder's place.
  size_t depth = 0;
  /// What stands for each value of the body.
  module::ValueMap values;
  llvm::DenseMap<std::pair<const Value *, uint32_t>, Operand> broadcasts;
};

} // namespace

void emitVectors(module::Module &module, Definitions &definitions, Op &op,
                 const StructuredPlan &plan) {
  module::Builder b(module);
  b.rewrite(op, [&] { VectorEmitter(b, definitions, op, plan).run(); });
}

} // namespace alsp::transforms
