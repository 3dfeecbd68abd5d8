#include "transforms/vectors/LaneAnalysis.h"

#include "affine/MapKinds.h"
#include "dialects/Effects.h"
#include "dialects/evaluate/Action.h"
#include "dialects/memref/Layout.h"
#include "dialects/vector/Elements.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/vectors/VectorBuilder.h"

#include "transforms/loops/Traps.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;

namespace {

using Stride = std::optional<int64_t>;

/// So a stride times a number of lanes cannot overflow.
constexpr int64_t kLargestStride = int64_t{1} << 48;
/// The index of another lane is computed by recursion along such a chain.
constexpr unsigned kLongestChain = 256;
/// What is in an inner loop is taken to run this much more often.
constexpr double kUsualTrips = 16;

Stride bounded(Stride stride) {
  return stride && *stride >= -kLargestStride && *stride <= kLargestStride ? stride : std::nullopt;
}

Stride strideOfValue(Variation variation) {
  return variation.kind == Variation::Kind::Linear ? Stride(variation.stride) : std::nullopt;
}

double gainOf(AccessPattern::Kind kind) {
  using enum AccessPattern::Kind;
  return kind == Invariant || kind == Contiguous ? 8 : kind == Reversed ? 6 : 1;
}

bool isPlainAccess(const Op &op, const ElementAccess &access) {
  Type element = access.memref->type.element();
  if (access.kind == EffectKind::Read)
    return op.results.size() == 1 && op.results[0].type == element;
  return access.kind == EffectKind::Write && op.results.empty() && op.operands[0].type == element;
}

bool hasWork(const module::Body &body) {
  return !body.blocks.empty() && llvm::any_of(body.blocks[0]->ops, [](const Op &op) {
    return op.has(trait::kTerminator) != Proof::Yes;
  });
}

std::string noVectorForm(const Op &op) { return say("the ", op.name, " in it has no vector form"); }

} // namespace

bool isTwoWayBranch(const Operation &op) {
  return controlOf(op) == Control::IntegerSet || dialects::actionOf(op) == dialects::Action::If;
}

LaneAnalysis::LaneAnalysis(const LoopView &loop, size_t variable, ArrayRef<Update> updates)
    : context(loop.module.context), name(loop.name(variable)) {
  for (Index i = loop.index + 1; i < loop.statement.end; ++i)
    statements[loop.nest.statements[i].range().begin] = &loop.nest.statements[i];
  for (const Update &each : updates)
    this->updates[loop.nest.statements[each.combiner].range().begin] = each;
  if (!bounded(loop.loop.steps[variable])) {
    refusal = "its step is too large";
    return;
  }
  variations[&loop.loop.variables[variable]].stride = loop.loop.steps[variable];
  for (const Value &each : loop.carried)
    makeVector(each);
  double weight = 1;
  for (size_t i = loop.nest.places[loop.statement.bodies[0]].depth; i > 0; --i)
    weight *= kUsualTrips;
  do {
    isStale = false;
    gain = 0;
    scalarized = 0;
    reductions.clear();
    visit(loop.op.entry(), weight);
  } while (isStale && refusal.empty());
  if (!hasVectorWork && loop.op.results.empty())
    refuse("nothing in it could be done on whole vectors");
}

void LaneAnalysis::refuse(std::string reason) {
  if (refusal.empty())
    refusal = std::move(reason);
}

void LaneAnalysis::makeVector(const Value &value) {
  variations[&value] = {Variation::Kind::Vector};
  if (value.type.is(TypeKind::Vector))
    refuse("it works on vectors already");
  else if (!dialects::isVectorElement(value.type))
    refuse(say(value.name ? value.name.text() : "a value", " differs in each iteration, and no ",
               "vector can hold ", value.type ? say(value.type) : "its type"));
}

const Update *LaneAnalysis::reductionAt(const Op &op) const {
  auto found = updates.find(op.range.begin);
  bool isShared = found != updates.end() && of(op.operands[found->second.total]).isUniform() &&
                  dialects::isVectorElement(op.results[0].type);
  return isShared ? &found->second : nullptr;
}

bool LaneAnalysis::isUniform(ArrayRef<Operand> operands) const {
  return llvm::all_of(operands, [&](const Operand &each) { return of(each).isUniform(); });
}

Stride LaneAnalysis::strideOf(const dialects::MapUse &use, affine::Expr expr) const {
  using affine::ExprKind;
  auto leaf = [&](affine::Expr each) {
    return each.constant() ? 0 : strideOfValue(of(use.operands[use.map.inputPosition(each)]));
  };
  auto binary = [](affine::Expr each, Stride lhs, Stride rhs) -> Stride {
    if (!lhs || !rhs)
      return std::nullopt;
    if (each.kind() == ExprKind::Add || (*lhs == 0 && *rhs == 0))
      return bounded(*lhs + *rhs);
    std::optional<int64_t> number = each.rhs().constant();
    if (number && each.kind() == ExprKind::Mul)
      return bounded(llvm::checkedMul(*lhs, *number));
    if (!number || *number < 1 || *lhs % *number != 0)
      return std::nullopt;
    return each.kind() == ExprKind::Mod ? 0 : *lhs / *number;
  };
  return affine::fold<Stride>(expr, leaf, binary);
}

Stride LaneAnalysis::strideOf(const Op &op) const {
  Computation computation = computationOf(op);
  if (computation == Computation::MapValue) {
    dialects::MapUse use = dialects::MapOp{op}.use();
    return strideOf(use, use.map.results()[0]);
  }
  if (op.operands.size() != 2 || op.results.size() != 1 || !op.results[0].type.isIndex())
    return std::nullopt;
  Stride lhs = strideOfValue(of(op.operands[0]));
  Stride rhs = strideOfValue(of(op.operands[1]));
  if (!lhs || !rhs)
    return std::nullopt;
  if (computation == Computation::Add || computation == Computation::Subtract)
    return bounded(computation == Computation::Add ? *lhs + *rhs : *lhs - *rhs);
  const polyhedral::Statement *statement = statements.lookup(op.range.begin);
  if (computation != Computation::Multiply || !statement || statement->uses.size() != 2)
    return std::nullopt;
  Attribute factor = statement->uses[*lhs == 0 ? 0 : 1].constant;
  return factor.is(AttributeKind::Integer)
             ? bounded(llvm::checkedMul(*lhs + *rhs, factor.integer()))
             : std::nullopt;
}

AccessPattern LaneAnalysis::patternOf(const ElementAccess &access) const {
  using enum AccessPattern::Kind;
  SmallVector<Stride> strides;
  if (access.map) {
    dialects::MapUse use{access.map->value.map(), access.indices};
    for (affine::Expr subscript : use.map.results())
      strides.push_back(strideOf(use, subscript));
  } else {
    for (const Operand &index : access.indices)
      strides.push_back(strideOfValue(of(index)));
  }
  auto varies = [](Stride stride) { return stride != 0; };
  size_t count = llvm::count_if(strides, varies);
  if (count == 0)
    return {Invariant};
  Type memref = access.memref->type;
  std::optional<dialects::Strides> layout = dialects::stridesOf(memref);
  if (count > 1 || !layout || !dialects::isVectorElement(memref.element()) ||
      !isLaidOutAsInMemory(memref.element()))
    return {Scattered};
  unsigned dimension = llvm::find_if(strides, varies) - strides.begin();
  bool isDense = dimension + 1 == strides.size() && layout->strides.back() == 1;
  if (strides[dimension] == 1)
    return {isDense ? Contiguous : Strided, dimension};
  if (isDense && strides[dimension] == -1)
    return {Reversed, dimension};
  bool isIndexed = isDense && !access.map && access.kind == EffectKind::Read &&
                   of(access.indices.back()).isVector();
  return {isIndexed ? Indexed : Scattered, dimension};
}

void LaneAnalysis::visit(module::Block &block, double weight) {
  for (const Op &op : block.ops)
    if (refusal.empty())
      visit(op, weight);
}

void LaneAnalysis::visit(const Op &op, double weight) {
  if (std::optional<LoopParts> parts = loopPartsOf(op))
    return visitLoop(op, *parts, weight);
  if (isTwoWayBranch(op))
    return visitBranch(op, weight);
  if (!op.regions.empty())
    return refuse(noVectorForm(op));
  if (op.has(trait::kTerminator) == Proof::Yes)
    return;
  if (std::optional<ElementAccess> access = elementAccessOf(op))
    return visitAccess(op, *access, weight);
  Effects effects = dialects::effectsOf(op);
  std::optional<Provenance> provenance = op.results.empty() ? std::nullopt : provenanceOf(op);
  if (provenance && provenance->kind == Provenance::Kind::Allocation)
    return refuse(say("each lane would need a buffer of its own from the ", op.name, " in it"));
  if (!effects.isEmpty())
    return refuse(noVectorForm(op));
  if (const Update *update = reductionAt(op)) {
    reductions.push_back(*update);
    hasVectorWork = true;
    // A reduction in each round is slow, so the load and the store gain nothing.
    gain -= 2 * weight * gainOf(AccessPattern::Kind::Invariant);
  } else if (!isUniform(op.operands)) {
    visitComputation(op, weight);
  }
}

void LaneAnalysis::visitAccess(const Op &op, const ElementAccess &access, double weight) {
  AccessPattern::Kind kind = patternOf(access).kind;
  bool isShared = kind == AccessPattern::Kind::Invariant;
  if (access.vector || access.memref->type.element().is(TypeKind::Vector)) {
    if (!isShared || access.kind != EffectKind::Read || (access.mask && !isUniform(*access.mask)))
      refuse("it works on vectors already");
    else if (llvm::any_of(op.operands, [&](const Operand &each) { return of(each).isVector(); }))
      refuse(noVectorForm(op));
    return;
  }
  if (!isPlainAccess(op, access))
    return refuse(noVectorForm(op));
  gain += weight * gainOf(kind);
  scalarized += kind == AccessPattern::Kind::Scattered ? 1 : 0;
  hasVectorWork |= !isShared && kind != AccessPattern::Kind::Scattered;
  if (!isShared && !op.results.empty())
    makeVector(op.results[0]);
}

void LaneAnalysis::visitComputation(const Op &op, double weight) {
  if (!op.isModelled())
    return refuse(noVectorForm(op));
  unsigned height = 0;
  for (const Operand &operand : op.operands)
    height = std::max(height, of(operand).height + 1);
  if (height > kLongestChain)
    return refuse(say("an index in it takes over ", kLongestChain, " operations to compute"));
  if (Stride stride = strideOf(op)) {
    variations[op.results.data()] = {Variation::Kind::Linear, *stride, height};
    return;
  }
  bool isWidened = canWiden(context, op);
  bool takesVector =
      llvm::any_of(op.operands, [&](const Operand &each) { return of(each).isVector(); });
  if (op.results.empty() && takesVector)
    return refuse(noVectorForm(op));
  gain += isWidened ? weight : 0;
  scalarized += isWidened ? 0 : 1;
  hasVectorWork |= isWidened;
  for (const Value &result : op.results) {
    makeVector(result);
    if (!isWidened && !takesVector)
      variations[&result] = {.kind = Variation::Kind::Computed, .height = height};
  }
}

void LaneAnalysis::visitLoop(const Op &op, const LoopParts &parts, double weight) {
  for (const Operand &operand : op.operands)
    if ((&operand < parts.inits.begin() || &operand >= parts.inits.end()) &&
        !of(operand).isUniform())
      return refuse(say("the bounds of the ", op.name, " in it depend on ", name));
  for (auto [carried, init] : llvm::zip(parts.carried, parts.inits))
    if (!of(init).isUniform())
      makeVector(carried);
  visit(op.entry(), weight * kUsualTrips);
  ArrayRef<Operand> yielded = yieldedBy(op.entry());
  if (parts.isParallel || parts.carried.size() != op.results.size()) {
    if (!isUniform(yielded) || !isUniform(parts.inits))
      refuse(say("the ", op.name, " in it cannot reduce vectors"));
    return;
  }
  for (auto [carried, next, result] : llvm::zip(parts.carried, yielded, op.results)) {
    if (!of(carried).isVector() && !of(next).isUniform()) {
      makeVector(carried);
      isStale = true;
    }
    if (of(carried).isVector())
      makeVector(result);
  }
}

/// Whether it may all run in lanes that do not take the branch.
bool LaneAnalysis::canMask(module::Block &block) const {
  return llvm::all_of(block.ops, [&](const Op &op) {
    if (std::optional<ElementAccess> access = elementAccessOf(op))
      return patternOf(*access).kind == AccessPattern::Kind::Contiguous;
    if (dividesIntegers(op))
      return canWiden(context, op) && of(op.results[0]).isVector();
    // The branch may be what keeps a divisor above zero, or a subscript within its tensor.
    if ((appliesMap(op) && !isPureAffine(dialects::MapOp{op}.use().map)) ||
        (computationOf(op) == Computation::Delinearize && op.operands.size() > 1) ||
        !llvm::all_of(typesOf(op.operands), dialects::isVectorElement))
      return false;
    return isSpeculatable(op) || op.has(trait::kTerminator) == Proof::Yes;
  });
}

void LaneAnalysis::visitBranch(const Op &op, double weight) {
  bool agrees = isUniform(op.operands);
  // All lanes meet an inequality that is linear in them if the first and the last do.
  bool isConvex = false;
  if (std::optional<dialects::IfOp> branch = dialects::dynCast<dialects::IfOp>(op)) {
    dialects::MapUse use = branch->constraints();
    agrees = isConvex = true;
    for (auto [expr, isEquality] : llvm::zip(use.map.results(), branch->set().isEquality)) {
      Stride stride = strideOf(use, expr);
      agrees &= stride == 0;
      isConvex &= stride == 0 || (stride && !isEquality);
    }
  }
  double gainBefore = gain;
  bool hadVectorWork = hasVectorWork;
  bool isMaskable = true;
  for (const module::Body *body : op.bodies) {
    for (module::Block *block : body->blocks) {
      visit(*block, weight);
      isMaskable &= refusal.empty() && canMask(*block);
      for (auto [yielded, result] : llvm::zip(yieldedBy(*block), op.results))
        if (!agrees || !of(yielded).isUniform())
          makeVector(result);
    }
  }
  Divergence &divergence = divergences[&op];
  if (agrees)
    divergence = Divergence::None;
  else if (isConvex && !(isMaskable && hasWork(*op.bodies[1])))
    divergence = Divergence::Versioned;
  else
    divergence = isMaskable ? Divergence::Masked : Divergence::LaneByLane;
  if (divergence == Divergence::LaneByLane) {
    gain = gainBefore;
    hasVectorWork = hadVectorWork;
  }
}

} // namespace alsp::transforms
