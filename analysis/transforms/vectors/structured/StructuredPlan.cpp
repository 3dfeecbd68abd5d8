#include "transforms/vectors/structured/StructuredPlan.h"

#include "dialects/Dialects.h"
#include "dialects/Effects.h"
#include "dialects/Views.h"
#include "dialects/linalg/Payload.h"
#include "dialects/memref/Layout.h"
#include "dialects/vector/Elements.h"
#include "module/Names.h"
#include "transforms/vectors/VectorBuilder.h"

#include "transforms/loops/Traps.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;
using dialects::isIndexed;
using dialects::isOp;
using module::Op;

namespace {

constexpr int64_t kMostStructuredLanes = int64_t{1} << 32;

struct SubViewOp {
  static constexpr llvm::StringLiteral kName = "memref.subview";
};
struct ExtractSliceOp {
  static constexpr llvm::StringLiteral kName = "tensor.extract_slice";
};

/// The most that a dynamic size can be, if it is that of a tile: an `affine.min` with a constant.
std::optional<int64_t> largestSizeOf(const Definitions &definitions, const Operand &shaped,
                                     size_t dimension) {
  const Op *slice = definitions.definerOf(shaped);
  if (!slice || !isOp<SubViewOp, ExtractSliceOp>(*slice))
    return std::nullopt;
  // A slice drops only sizes of 1, so its dynamic sizes are those of the result.
  size_t position = llvm::count(shaped.type.shape().take_front(dimension), kDynamic);
  ArrayRef<Operand> sizes = slice->group("sizes");
  const Op *least = sizes.size() == shaped.type.dynamicSizeCount()
                        ? definitions.definerOf(sizes[position])
                        : nullptr;
  std::optional<int64_t> most;
  if (least && computationOf(*least) == Computation::MapMin)
    for (affine::Expr entry : dialects::MapOp{*least}.use().map.results())
      if (entry.constant() && (!most || entry.constant() < most))
        most = entry.constant();
  return most;
}

class StructuredPlanner {
public:
  StructuredPlanner(module::Module &module, const Definitions &definitions, const Op &op,
                    const VectorOptions &options, StructuredPlan &plan)
      : module(module), definitions(definitions), op(op), options(options), plan(plan),
        structured(plan.structured) {}

  /// Returns the refusal.
  std::string run() {
    using Self = StructuredPlanner;
    for (auto step : {&Self::checkOperands, &Self::findBody, &Self::chooseLanes, &Self::checkBody})
      if (std::string refusal = (this->*step)(); !refusal.empty())
        return refusal;
    warnOfStack();
    return "";
  }

private:
  bool isOutput(size_t operand) const { return operand >= structured.inputCount; }
  bool isTouched(size_t operand) const {
    return isOutput(operand) || plan.useCounts.contains(&plan.arguments[operand]);
  }

  void addRemark(const std::string &text) {
    plan.remark += say(plan.remark.empty() ? "" : "; ", text);
  }

  std::string checkOperands() {
    if (structured.loops.empty())
      return "it has no loops";
    for (auto [i, loop] : llvm::enumerate(structured.loops))
      if (loop.range == 0)
        return say("its loop d", i, " has no iterations");
    for (auto [i, operand, map] : llvm::enumerate(op.operands, structured.maps)) {
      Type type = operand.type;
      if (isOutput(i) && (!isIndexed(type) || type.isMemRef() != op.results.empty()))
        return "its outputs are not all memrefs, nor all tensors";
      if (type.is(TypeKind::Tensor) && type.layout())
        return say(operand.spelling(), " has an encoding, which may not allow a transfer");
      if (type.isMemRef() && !dialects::stridesOf(type))
        return say("the layout of ", operand.spelling(), " has no strides");
      if (map.symbolCount() != 0)
        return say("the map of ", operand.spelling(), " has symbols");
    }
    return "";
  }

  std::string findBody() {
    if (dialects::hasWrittenBody(op)) {
      plan.body = &op.entry();
      plan.arguments = op.regions[0].arguments;
      if (const Op *yield = plan.body->terminator())
        plan.yielded.assign(yield->operands.begin(), yield->operands.end());
    } else if (std::optional<dialects::Payload> payload = dialects::payloadOf(module.context, op)) {
      spellOut(*payload);
    }
    if (plan.arguments.size() != op.operands.size() ||
        plan.yielded.size() != op.operands.size() - structured.inputCount)
      return "it is not known how it combines elements of these types";
    for (const Op &each : plan.body->ops) {
      if (!each.regions.empty() || !each.isOperation())
        return say("the ", each.name, " in it has no vector form");
      if (&each != plan.body->terminator())
        for (const Operand &operand : each.operands)
          ++plan.useCounts[operand.value];
    }
    for (const Operand &operand : plan.yielded)
      ++plan.useCounts[operand.value];
    return "";
  }

  /// Makes the body of a named operation, in a block that is in no region.
  void spellOut(const dialects::Payload &payload) {
    module::Builder b(module);
    b.source = op.range;
    plan.body = module.makeBody(nullptr, 1).blocks[0];
    b.insertAtEnd(*plan.body);
    SmallVector<Value> elements;
    for (const Operand &operand : op.operands)
      elements.push_back(b.value(dialects::elementOfOperand(operand.type),
                                 module::stemOf(operand.value->name, "vec")));
    plan.arguments = copyInto<Value>(module.arena, elements);
    SmallVector<Operand> values = module::usesOf(plan.arguments);
    for (const dialects::Payload::Step &step : payload.steps) {
      const OpDefinition *definition = dialects::registry().find(step.name);
      if (!definition || !definition->print)
        return;
      OperationDraft draft = b.start(step.name, {});
      for (unsigned operand : step.operands)
        draft.operands.push_back(values[operand]);
      llvm::append_range(draft.attributes, step.attributes);
      values.push_back(b.create(draft, step.type, step.name.rsplit('.').second));
      b.last()->origin = op.origin;
    }
    plan.yielded = {values[payload.yielded]};
  }

  /// Has a loop run in turn.
  void keepAsLoop(unsigned loop, const std::string &reason) {
    if (std::exchange(lanes[loop], 0) == 0 || structured.loops[loop].range == 1)
      return;
    reasons.push_back(say("d", loop, " cannot run as lanes, since ", reason));
    if (loop < options.sizes.size())
      addRemark(reasons.back());
  }

  void suitSubscripts(const Operand &operand, affine::Map map) {
    SmallVector<unsigned> taken;
    for (affine::Expr subscript : map.results()) {
      SmallVector<unsigned> loops = dialects::loopsIn(subscript);
      for (unsigned loop : loops)
        if (llvm::is_contained(taken, loop) || !dialects::countsUpWith(map, subscript, loop))
          keepAsLoop(loop, say("its elements of ", operand.spelling(), " are not neighbours"));
      llvm::append_range(taken, loops);
      // Of those that share a subscript, a parallel loop with many iterations is the best to keep.
      llvm::erase_if(loops, [&](unsigned loop) { return lanes[loop] == 0; });
      const unsigned *best = std::ranges::max_element(loops, {}, [&](unsigned loop) {
        return std::pair(lanes[loop] != 1, !structured.loops[loop].isReduction);
      });
      for (unsigned loop : loops)
        if (loop != *best)
          keepAsLoop(loop, say("it shares a subscript of ", operand.spelling(), " with d", *best));
    }
    Type element = operand.type.element();
    if (!map.results().empty() && dialects::isVectorElement(element) &&
        !isLaidOutAsInMemory(element))
      for (unsigned loop : dialects::loopsIn(map.results().back()))
        keepAsLoop(loop, say("a vector packs ", element, " more tightly than ", operand.spelling(),
                             " does"));
  }

  /// The loops in whose iterations an output may have one element.
  SmallVector<unsigned> loopsReducedInto(size_t operand) const {
    SmallVector<unsigned> loops = llvm::to_vector<4>(llvm::seq<unsigned>(structured.loops.size()));
    for (affine::Expr subscript : structured.maps[operand].results())
      if (subscript.kind() == affine::ExprKind::Dim)
        llvm::erase(loops, subscript.position());
    return loops;
  }

  std::optional<StructuredPlan::Reduction> reductionInto(size_t operand) const {
    const Value &total = plan.arguments[operand];
    const Value *next = plan.yielded[operand - structured.inputCount].value;
    for (const Op &each : plan.body->ops) {
      std::optional<dialects::ReductionKind> kind = dialects::reductionKindCombinedBy(each);
      if (kind && each.results.data() == next && plan.useCounts.lookup(next) == 1 &&
          plan.useCounts.lookup(&total) == 1 &&
          (each.operands[0].value == &total || each.operands[1].value == &total) &&
          exactIdentityOf(module.context, *kind, total.type))
        return StructuredPlan::Reduction{&each, *kind};
    }
    return std::nullopt;
  }

  void suitOutput(size_t operand) {
    std::string name = op.operands[operand].spelling();
    for (affine::Expr subscript : structured.maps[operand].results())
      if (subscript.isBinary())
        for (unsigned loop : dialects::loopsIn(subscript))
          keepAsLoop(loop, say("a subscript of the output ", name, " computes with it"));
    plan.reductions.push_back(reductionInto(operand));
    if (!plan.reductions.back())
      for (unsigned loop : loopsReducedInto(operand))
        keepAsLoop(loop, say("its iterations update ", name, " by no single reduction"));
  }

  /// How many of a tensor's last dimensions a gather may run across. MLIR adds its offsets to an
  /// address, whatever strides the tensor gets when it is bufferized, and any may be a slice.
  size_t gatherableRankOf(const Operand &tensor) const {
    const Op *definer = definitions.definerOf(tensor);
    if (definer && definer->has(trait::kConstant) == Proof::Yes)
      return tensor.type.rank();
    if (!definer || !isOp<ExtractSliceOp>(*definer))
      return 1;
    ArrayRef<int64_t> strides = definer->attribute("static_strides").values();
    return strides.size() == tensor.type.rank() && !strides.empty() && strides.back() == 1 ? 1 : 0;
  }

  void suitBody() {
    llvm::DenseMap<const Value *, llvm::SmallBitVector> variesWith;
    auto loopsOf = [&](const Value *value) -> llvm::SmallBitVector & {
      return variesWith.try_emplace(value, lanes.size()).first->second;
    };
    for (auto [i, argument, map] : llvm::enumerate(plan.arguments, structured.maps))
      for (affine::Expr subscript : map.results())
        for (unsigned loop : dialects::loopsIn(subscript))
          isOutput(i) ? loopsOf(&argument).set() : loopsOf(&argument).set(loop);
    for (const Op &each : plan.body->ops) {
      llvm::SmallBitVector own(lanes.size());
      if (auto index = dialects::dynCast<dialects::LinalgIndexOp>(each))
        own.set(index->loop());
      for (const Operand &operand : each.operands)
        own |= loopsOf(operand.value);
      for (const Value &result : each.results)
        loopsOf(&result) = own;
      if (isOp<TensorExtractOp>(each))
        for (const Operand &subscript : each.operands.drop_front().drop_back(
                 std::min(gatherableRankOf(each.operands[0]), each.operands.size() - 1)))
          for (unsigned loop : loopsOf(subscript.value).set_bits())
            keepAsLoop(loop, say("the elements that it takes from ", each.operands[0].spelling(),
                                 " may not lie in one row"));
      // MLIR lowers the extended sums and products only for vectors of one dimension.
      if (each.results.size() > 1)
        for (unsigned loop = 0; lanes.size() - llvm::count(lanes, 0) > 1; ++loop)
          keepAsLoop(loop, say("the ", each.name, " in it takes only one dimension"));
    }
  }

  /// The terms of a sum are taken vector by vector. That is their old order unless a loop that is
  /// repeated comes after one that has several lanes. Returns whether it changed anything.
  bool keepOrderOfTerms(size_t operand) {
    const auto &reduction = plan.reductions[operand - structured.inputCount];
    if (options.reassociates || !reduction || !rounds(reduction->kind))
      return false;
    SmallVector<unsigned> loops = loopsReducedInto(operand);
    bool isLaterRepeated = false;
    for (unsigned loop : llvm::reverse(loops)) {
      if (isLaterRepeated && lanes[loop] != 0 && structured.loops[loop].range != 1) {
        keepAsLoop(loop, say("the floats in ", op.operands[operand].spelling(),
                             " would be combined in another order, which needs the option "
                             "reassociate"));
        return true;
      }
      isLaterRepeated |= isRepeated(loop);
    }
    return false;
  }

  bool isRepeated(unsigned loop) const {
    int64_t range = structured.loops[loop].range;
    if (range != kDynamic)
      return range > std::max<int64_t>(lanes[loop], 1);
    // Without a loop the body runs even if the range is empty.
    if (lanes[loop] == 0 || llvm::any_of(plan.body->ops, [&](const Op &each) {
          return &each != plan.body->terminator() && mayTrap(each, {});
        }))
      return true;
    for (auto [operand, map] : llvm::zip(op.operands, structured.maps))
      for (auto [i, subscript] : llvm::enumerate(map.results()))
        if (subscript == map.context().dim(loop) && operand.type.shape()[i] == kDynamic &&
            largestSizeOf(definitions, operand, i).value_or(INT64_MAX) <= lanes[loop])
          return false;
    return true;
  }

  std::string chooseLanes() {
    for (auto [i, loop] : llvm::enumerate(structured.loops)) {
      int64_t size = i < options.sizes.size() && options.sizes[i] ? options.sizes[i] : loop.range;
      lanes.push_back(size == 1 && loop.range != 1 ? 0 : size);
    }
    for (size_t i = structured.inputCount; i < op.operands.size(); ++i)
      suitOutput(i);
    for (auto [i, operand, map] : llvm::enumerate(op.operands, structured.maps))
      if (isIndexed(operand.type) && isTouched(i))
        suitSubscripts(operand, map);
    suitBody();
    while (llvm::any_of(llvm::seq(structured.inputCount, op.operands.size()),
                        [&](size_t output) { return keepOrderOfTerms(output); }))
      ;

    int64_t total = 1;
    for (auto [i, length] : llvm::enumerate(lanes)) {
      if (length == kDynamic)
        return say("its loop d", i, " has no fixed range, so it needs an entry in vector-sizes");
      total = dialects::sizeProduct(total, std::max<int64_t>(length, 1));
      int64_t range = structured.loops[i].range;
      plan.loops.push_back(
          {length, isRepeated(i), length != 0 && (range == kDynamic || range % length != 0)});
    }
    if (total == kDynamic || total > kMostStructuredLanes)
      return say("its vectors would have over ", kMostStructuredLanes,
                 " lanes; give smaller vector-sizes");
    if (total == 1 && !reasons.empty())
      return reasons[0];
    if (total == 1 && (llvm::any_of(plan.loops, std::mem_fn(&StructuredPlan::Loop::isRepeated)) ||
                       !llvm::is_contained(lanes, 1)))
      return "its vectors would have only one lane";
    if (options.sizes.size() > lanes.size())
      addRemark(say("it has only ", counted(lanes.size(), "loop"),
                    ", so it takes only the first of the sizes"));
    return "";
  }

  std::string checkBody() {
    size_t rank = lanes.size() - llvm::count(lanes, 0);
    for (auto [i, operand, map] : llvm::enumerate(op.operands, structured.maps)) {
      std::optional<dialects::OperandVector> &vector = plan.vectors.emplace_back();
      if (!isTouched(i))
        continue;
      vector = dialects::vectorOfOperand(map, lanes);
      if (!vector)
        return say("no single vector holds its elements of ", operand.spelling());
      if (isOutput(i) && vector->shape.size() == rank)
        plan.reductions[i - structured.inputCount].reset();
      if (vector->shape.empty() && !isOutput(i))
        continue;
      if (!dialects::isVectorElement(operand.type.element()))
        return say("no vector can hold ", operand.type.element());
      plan.varying.insert(&plan.arguments[i]);
    }
    for (const Op &each : plan.body->ops)
      if (&each != plan.body->terminator() && !takeIn(each))
        return say("the ", each.name, " in it has no vector form");
    return "";
  }

  /// MLIR lowers a transfer of several dimensions through a buffer on the stack, which it allocates
  /// anew in each iteration. The program would then crash for no reason that the user can see.
  void warnOfStack() {
    constexpr double kUsualStack = 8 << 20;
    double bytes = 0;
    for (auto [i, operand, vector] : llvm::enumerate(op.operands, plan.vectors)) {
      if (!vector || vector->shape.size() < 2)
        continue;
      double own = operand.type.element().width() / 8.0;
      for (int64_t length : vector->shape)
        own *= static_cast<double>(length);
      // An output is read and written, outside the loops that reduce into it.
      for (auto [loop, whole] : llvm::zip(plan.loops, structured.loops))
        if (loop.isRepeated && whole.range != kDynamic && !(isOutput(i) && whole.isReduction))
          own *= static_cast<double>(
              llvm::divideCeilSigned(whole.range, std::max<int64_t>(loop.lanes, 1)));
      bytes += isOutput(i) ? 2 * own : own;
    }
    if (bytes >= kUsualStack &&
        llvm::any_of(plan.loops, std::mem_fn(&StructuredPlan::Loop::isRepeated)))
      addRemark("the transfers would take over 8 MB of stack, unless --convert-vector-to-scf is "
                "given full-unroll");
  }

  /// Notes whether the results of an operation of the body are vectors, if it can have them.
  bool takeIn(const Op &each) {
    bool varies = llvm::any_of(each.operands, [&](const Operand &operand) {
      return plan.varying.contains(operand.value);
    });
    if (std::optional<dialects::LinalgIndexOp> index =
            dialects::dynCast<dialects::LinalgIndexOp>(each)) {
      varies = lanes[index->loop()] != 0;
    } else if (!varies) {
      std::optional<Provenance> made = each.results.empty() ? std::nullopt : provenanceOf(each);
      return dialects::effectsOf(each).isEmpty() &&
             (!made || made->kind != Provenance::Kind::Allocation);
    } else if (isOp<TensorExtractOp>(each)) {
      Type element = each.results[0].type;
      if (!dialects::isVectorElement(element) || each.operands[0].type.layout())
        return false;
    } else if (!canWiden(module.context, each) && computationOf(each) != Computation::MapValue) {
      return false;
    }
    if (varies)
      plan.varying.insert_range(llvm::make_pointer_range(each.results));
    return true;
  }

  module::Module &module;
  const Definitions &definitions;
  const Op &op;
  const VectorOptions &options;
  StructuredPlan &plan;
  const dialects::Structured &structured;
  SmallVector<int64_t> lanes;
  /// Why loops that could have had lanes have none.
  SmallVector<std::string> reasons;
};

} // namespace

StructuredPlan planVectors(module::Module &module, const Definitions &definitions, const Op &op,
                           const VectorOptions &options) {
  StructuredPlan plan;
  std::optional<dialects::Structured> structured = dialects::asStructured(module.context, op);
  if (!structured) {
    plan.refusal = "its maps do not give each loop a range";
    return plan;
  }
  plan.structured = std::move(*structured);
  plan.refusal = StructuredPlanner(module, definitions, op, options, plan).run();
  return plan;
}

} // namespace alsp::transforms
