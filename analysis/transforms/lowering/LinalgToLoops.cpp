// `--convert-linalg-to-affine-loops`.

#include "affine/MakeMap.h"
#include "dialects/Dialects.h"
#include "dialects/affine/Side.h"
#include "dialects/linalg/Payload.h"
#include "dialects/linalg/Structured.h"
#include "transforms/lowering/Lowering.h"
#include "transforms/lowering/PatternBuilder.h"

namespace alsp::transforms {

using namespace ir;
using namespace dialects;

namespace {

class LoopMaker {
public:
  explicit LoopMaker(const Module &module) : module(module) {}

  bool rewrite(PatternBuilder &b, Op &op) {
    if (isStructured(op))
      return convert(b, op);
    auto nest = nests.find(b.parent());
    if (nest == nests.end() || !isOp<LinalgYieldOp, LinalgIndexOp>(op))
      return !demoted.empty() && lowerIfInvalid(b, op);
    if (std::optional<LinalgIndexOp> index = dynCast<LinalgIndexOp>(op)) {
      demoted[op.results.data()] = Demotion::Dimension;
      b.replace(op.results[0], nest->second.variables[index->loop()]);
      return true;
    }
    size_t firstOutput = b.parent()->operands.size() - op.operands.size();
    for (auto [i, value] : llvm::enumerate(op.operands))
      addStore(b, *b.parent(), nest->second, firstOutput + i, value);
    return true;
  }

private:
  struct Nest {
    Structured structured;
    /// Set if the operation has no written body.
    std::optional<Payload> payload;
    SmallVector<Operand> variables;
    SmallVector<std::optional<Operand>> dynamicRanges;
  };

  /// What a value that may have been a symbol is now, since `linalg.index` became a loop variable.
  enum class Demotion : uint8_t { None, Dimension, Neither };

  Demotion worstOf(ArrayRef<Operand> operands) const {
    Demotion worst = Demotion::None;
    for (const Operand &operand : operands)
      worst = std::max(worst, demoted.lookup(operand.value));
    return worst;
  }

  /// An affine operation whose map can no longer take its operands is lowered.
  bool lowerIfInvalid(PatternBuilder &b, Op &op) {
    if (op.has(trait::kTerminator) == Proof::Yes)
      return lowered.contains(b.parent()) && lowerOperation(b, op);
    Demotion worst = worstOf(op.operands);
    if (worst == Demotion::None)
      return false;
    bool isInvalid = llvm::any_of(mapUsesOf(op), [&](const MapUse &use) {
      return worstOf(use.operands) == Demotion::Neither ||
             worstOf(use.operands.drop_front(use.map.dimCount())) != Demotion::None;
    });
    for (const Value &result : op.results)
      demoted[&result] =
          !isInvalid && op.has(trait::kIndexMapping) == Proof::Yes ? worst : Demotion::Neither;
    if (!isInvalid)
      return false;
    for (const Region &body : op.regions)
      for (const Value &argument : body.arguments)
        demoted[&argument] = Demotion::Neither;
    lowered.insert(&op);
    return lowerOperation(b, op);
  }

  static OperationDraft access(PatternBuilder &b, StringRef name, const Op &op, const Nest &nest,
                               size_t operand) {
    OperationDraft draft = b.start(name, op.operands[operand]);
    llvm::append_range(draft.operands,
                       ArrayRef(nest.variables).take_front(nest.structured.loops.size()));
    draft.set("map", Attribute::ofMap(b.context(), nest.structured.maps[operand]));
    return draft;
  }

  static Operand elementOf(PatternBuilder &b, const Op &op, const Nest &nest, size_t operand) {
    Type type = op.operands[operand].type;
    if (!type.isMemRef())
      return op.operands[operand];
    OperationDraft load = access(b, LoadOp::kName, op, nest, operand);
    return b.create(load, type.element(), "element");
  }

  static void addStore(PatternBuilder &b, const Op &op, const Nest &nest, size_t operand,
                       Operand value) {
    OperationDraft store = access(b, StoreOp::kName, op, nest, operand);
    store.operands.insert(store.operands.begin(), value);
    b.create(store);
  }

  /// It loads only the elements that it uses, so it reads no more than the operation did.
  static void addPayload(PatternBuilder &b, const Op &op, const Nest &nest) {
    const Payload &payload = *nest.payload;
    SmallVector<Operand> values;
    for (unsigned i = 0; i < op.operands.size(); ++i) {
      auto usesIt = [&](const Payload::Step &step) { return llvm::is_contained(step.operands, i); };
      bool isUsed = payload.yielded == i || llvm::any_of(payload.steps, usesIt);
      values.push_back(isUsed ? elementOf(b, op, nest, i) : Operand());
    }
    for (const Payload::Step &step : payload.steps) {
      if (step.name == LinalgIndexOp::kName) {
        values.push_back(nest.variables[step.attributes[0].value.integer()]);
        continue;
      }
      OperationDraft draft = b.start(step.name, {});
      for (unsigned operand : step.operands)
        draft.operands.push_back(values[operand]);
      llvm::append_range(draft.attributes, step.attributes);
      values.push_back(b.create(draft, step.type, step.name.rsplit('.').second));
    }
    addStore(b, op, nest, op.operands.size() - 1, values[payload.yielded]);
  }

  /// With no loop at all the body runs once, which one loop of one trip does too.
  static void addLoop(PatternBuilder &b, Op &op, Nest &nest) {
    Context &context = b.context();
    affine::Context &algebra = context.affine();
    size_t depth = nest.variables.size();
    bool hasLoops = !nest.structured.loops.empty();
    bool isInnermost = depth + 1 >= nest.structured.loops.size();
    std::optional<Operand> range = hasLoops ? nest.dynamicRanges[depth] : std::nullopt;
    affine::Map upper =
        range ? algebra.map(0, 1, algebra.symbol(0))
              : constantMap(algebra, hasLoops ? nest.structured.loops[depth].range : 1);
    OperationDraft loop = b.start(ForOp::kName, range ? ArrayRef(*range) : ArrayRef<Operand>());
    loop.set(kLower.forMap, Attribute::ofMap(context, constantMap(algebra, int64_t{0})));
    loop.set(kUpper.forMap, Attribute::ofMap(context, upper));
    loop.set("step", Attribute::integer(context, Type::index(context), 1));
    loop.setSegments(context, {0, range ? 1 : 0, 0});
    Region body = b.region(b.value(Type::index(context), say("d", depth)));
    nest.variables.push_back(module::useOf(body.arguments[0]));
    if (!isInnermost || nest.payload) {
      loop.regions.push_back(body);
      b.insertAtStart(b.create(loop).entry());
      isInnermost ? addPayload(b, op, nest) : addLoop(b, op, nest);
      return;
    }
    // The loads come first, and then the old body, whose yield is rewritten in its turn.
    ArrayRef<Value> elements = std::exchange(op.regions[0].arguments, body.arguments);
    b.insertAtStart(b.createInPlaceOf(loop, op).entry());
    for (auto [i, argument] : llvm::enumerate(elements))
      b.replace(argument, elementOf(b, op, nest, i));
  }

  /// Why the operation cannot become loops, or an empty text.
  static StringRef obstacleTo(const Op &op, const std::optional<Structured> &structured,
                              const std::optional<Payload> &payload) {
    if (!structured)
      return "its maps do not give each loop a range";
    if (llvm::any_of(op.operands,
                     [](const Operand &each) { return each.type.is(TypeKind::Tensor); }))
      return "it works on tensors, so bufferize it first";
    if (llvm::any_of(op.operands.drop_front(structured->inputCount),
                     [](const Operand &each) { return !each.type.isMemRef(); }))
      return "an output is no memref";
    auto isKnown = [](const Payload::Step &step) {
      const OpDefinition *definition = registry().find(step.name);
      return definition && definition->print;
    };
    return hasWrittenBody(op) || (payload && llvm::all_of(payload->steps, isKnown))
               ? ""
               : "it is not known how it combines elements of these types";
  }

  bool convert(PatternBuilder &b, Op &op) {
    std::optional<Structured> structured = asStructured(b.context(), op);
    std::optional<Payload> payload = payloadOf(b.context(), op);
    if (StringRef obstacle = obstacleTo(op, structured, payload); !obstacle.empty()) {
      b.remark(op.nameRange, say("this ", op.name, " is not converted: ", obstacle));
      return false;
    }
    if (structured->loops.size() > syntax::kMaxRegionDepth) {
      b.refuse(op.nameRange, say("loops can be nested at most ", syntax::kMaxRegionDepth, " deep"));
      return false;
    }
    Nest nest{std::move(*structured), std::move(payload)};
    for (const Structured::Loop &loop : nest.structured.loops) {
      std::optional<Operand> &range = nest.dynamicRanges.emplace_back();
      if (loop.range != kDynamic)
        continue;
      const Operand &memref = op.operands[loop.operand];
      bool isInScope = b.parent() && b.parent()->has(trait::kAffineScope) == Proof::Yes;
      if (!isInScope && !module.fixedBuffers.contains(memref.value))
        b.refuse(memref.range,
                 say("a size of ", memref.spelling(),
                     " is not known to be a symbol here, so it cannot bound an affine loop"));
      OperationDraft size =
          b.start("memref.dim", {memref, b.index(static_cast<int64_t>(loop.dimension))});
      range = b.create(size, Type::index(b.context()), "size");
    }
    addLoop(b, op, nest);
    nests[&op] = std::move(nest);
    return true;
  }

  const Module &module;
  llvm::DenseMap<const Operation *, Nest> nests;
  llvm::DenseMap<const Value *, Demotion> demoted;
  llvm::DenseSet<const Operation *> lowered;
};

} // namespace

bool convertLinalgToLoops(Module &module) {
  LoopMaker maker(module);
  return PatternBuilder::rewriteAll(
      module, [&](PatternBuilder &b, Op &op) { return maker.rewrite(b, op); });
}

} // namespace alsp::transforms
