#include "transforms/memory/MemoryModel.h"

#include "affine/Walk.h"
#include "dialects/Effects.h"
#include "ir/OpDefinition.h"
#include "transforms/loops/LoopPass.h"
#include "transforms/loops/LooseSymbols.h"
#include "transforms/loops/Traps.h"

#include <bit>

namespace alsp::transforms {

using namespace ir;
using polyhedral::Access;
using polyhedral::kNone;

namespace {

// The lanes that these set do not lie on their own elements.
struct ExpandLoadOp {
  static constexpr llvm::StringLiteral kName = "vector.expandload";
};
struct CompressStoreOp {
  static constexpr llvm::StringLiteral kName = "vector.compressstore";
};

int64_t identityOf(const void *pointer) { return std::bit_cast<intptr_t>(pointer); }

/// Whether a mask, or the end of the memref, may leave out some of its lanes.
bool isPartial(const polyhedral::Nest &nest, const Access &access, const ElementAccess &element) {
  return element.mask || llvm::any_of(access.lanes, [&](polyhedral::Id lane) {
           ArrayRef<polyhedral::LinearForm> counts = nest.variable(lane).upper;
           return !llvm::all_of(counts, [&](const polyhedral::LinearForm &count) {
             return isSurelyNonNegative(nest, count - counts[0]);
           });
         });
}

bool isElementwise(const Op &op) {
  return op.has(trait::kElementwise) == Proof::Yes ||
         (op.isModelled() && op.definition->hasNativeTrait("Elementwise"));
}

} // namespace

bool isTransparent(const Op &op) {
  return op.isModelled() && op.has(trait::kIsolatedFromAbove) == Proof::No &&
         op.has(trait::kGraphRegion) == Proof::No &&
         (!op.definition->description || loopPartsOf(op) || controlOf(op) != Control::Unknown) &&
         llvm::all_of(op.bodies, [](const module::Body *body) { return body->blocks.size() <= 1; });
}

void walkFrom(Op &root, llvm::function_ref<void(Op &)> visit) {
  visit(root);
  for (const module::Body *body : root.bodies)
    walk(*body, visit);
}

Operand &MemoryUse::stored() const {
  ElementAccess element = *elementAccessOf(*op);
  return *llvm::find_if(op->operands, [&](const Operand &each) {
    return &each != element.memref && &each != element.mask &&
           (&each < element.indices.begin() || &each >= element.indices.end());
  });
}

MemoryModel::MemoryModel(module::Module &module, const polyhedral::Nest &nest, Op &root,
                         bool assumesDistinct)
    : module(module), nest(nest), solver(nest, kPassBudgetScale), buffers{solver, assumesDistinct} {
  std::vector<Op *> ops;
  walkFrom(root, [&](Op &op) {
    ops.push_back(&op);
    if (Index statement = statementOf(op); statement != kNone)
      readAccesses(op, statement);
    else if (!dialects::effectsOf(op).isEmpty())
      barriers.insert(&op);
  });
  findLocalBuffers(ops);
  findUsedPadding(ops);
  pinSymbolCandidates(ops);
}

Index MemoryModel::statementOf(const Op &op) const {
  auto found = std::ranges::lower_bound(nest.statements, op.range.begin, {},
                                        [](const auto &each) { return each.range().begin; });
  return op.origin == &op && found != nest.statements.end() &&
                 found->range().begin == op.range.begin
             ? found - nest.statements.begin()
             : kNone;
}

bool MemoryModel::isKnownLoop(const Op &op) const {
  Index statement = isAffineLoop(op) ? statementOf(op) : kNone;
  return statement != kNone && nest.statements[statement].isUnderstood;
}

ArrayRef<MemoryUse *> MemoryModel::usesOf(const Op &op) const {
  auto found = uses.find(&op);
  return found == uses.end() ? ArrayRef<MemoryUse *>() : found->second;
}

Index MemoryModel::localBufferOf(const Op &allocation) const {
  auto found = allocations.find(&allocation);
  return found == allocations.end() ? kNone : found->second;
}

void MemoryModel::readAccesses(Op &op, Index statement) {
  if (llvm::binary_search(nest.obstacles, statement) ||
      std::ranges::binary_search(nest.stops, statement, {}, &polyhedral::Stop::statement))
    barriers.insert(&op);
  bool isElement = elementAccessOf(op).has_value();
  for (const Access &access : nest.accessesIn(statement)) {
    if (access.statement != statement)
      break;
    MemoryUse &use = all.emplace_back(nest, access);
    use.op = &op;
    use.writes = access.writes();
    use.reads = !isElement || access.kind != Access::Kind::Write;
    if (isElement && access.kind != Access::Kind::Atomic)
      use.location = locationOf(use);
    uses[&op].push_back(&use);
  }
}

Index MemoryModel::locationOf(const MemoryUse &use) {
  const Op &op = *use.op;
  if (op.results.size() != (use.writes ? 0U : 1U) ||
      dialects::isOp<ExpandLoadOp, CompressStoreOp>(op) ||
      (op.parent() && controlOf(*op.parent()) == Control::Masked))
    return kNone;
  ElementAccess element = *elementAccessOf(op);
  // Where two lanes share an address, memory does not keep the vector that is stored.
  if (use.writes && !use.access->lanes.empty() && mayOverlapItself(solver, *use.access))
    return kNone;
  std::vector<int64_t> key = use.key();
  key.push_back(identityOf((use.writes ? use.stored().type : op.results[0].type).get()));
  if (element.vector) {
    // Two views of one buffer may run in different directions, or end at different elements.
    for (const Operand *each : {element.memref, element.mask}) {
      Operand value = each ? module.current(*each) : Operand();
      key.insert(key.end(), {identityOf(value.value), value.number});
    }
    size_t rank = element.memref->type.rank();
    size_t count =
        element.permutation ? element.permutation.results().size() : element.vector.rank();
    for (size_t i = 0; i < count; ++i) {
      affine::Expr direction =
          element.permutation ? element.permutation.results()[i] : affine::Expr();
      key.push_back(!direction             ? static_cast<int64_t>(rank - count + i)
                    : direction.constant() ? -1
                                           : int64_t{direction.position()});
    }
    if (isPartial(nest, *use.access, element))
      llvm::append_range(key, element.stopsAtEnd);
  }
  return locations.try_emplace(std::move(key), locations.size()).first->second;
}

Mobility MemoryModel::mobilityOf(const Op &op) const {
  if (isBarrier(op) || pinned.contains(&op) || op.hasLooseNames() ||
      (!op.regions.empty() && !isTransparent(op)))
    return Mobility::Fixed;
  if (!usesOf(op).empty()) {
    Effects effects = dialects::effectsOf(op);
    bool onlyAccesses = llvm::all_of(effects.memory, [](const Effect &each) {
      return each.kind == EffectKind::Read || each.kind == EffectKind::Write;
    });
    bool givesBuffer =
        llvm::any_of(op.results, [](const Value &each) { return each.type.isMemRef(); });
    return onlyAccesses && !givesBuffer ? Mobility::MayTrap : Mobility::Fixed;
  }
  if (op.has(trait::kPure | trait::kSometimesPure | trait::kMayTrap | trait::kTerminator) !=
      Proof::Yes)
    return Mobility::Fixed;
  Index statement = statementOf(op);
  ArrayRef<polyhedral::Statement::Use> operands;
  if (statement != kNone)
    operands = nest.statements[statement].uses;
  return mayTrap(op, operands) ? Mobility::MayTrap : Mobility::Free;
}

/// An allocation is local if each use of it, or of a view of it, is a view, a size or an access.
void MemoryModel::findLocalBuffers(ArrayRef<Op *> ops) {
  llvm::DenseMap<const Value *, const Op *> roots;
  for (const Op *op : ops) {
    for (auto [i, result] : llvm::enumerate(op->results)) {
      std::optional<Provenance> from = provenanceOf(*op, i);
      if (from && from->kind == Provenance::Kind::Allocation && usesOf(*op).empty() &&
          !isBarrier(*op))
        roots[&result] = op;
      else if (const Op *root = from && from->source
                                    ? roots.lookup(module.current(*from->source).value)
                                    : nullptr)
        roots[&result] = root;
    }
  }
  if (roots.empty())
    return;
  llvm::DenseSet<const Op *> escaped;
  for (const Op *op : ops) {
    for (const Operand &operand : op->operands) {
      const Op *root = roots.lookup(module.current(operand).value);
      if (!root || computationOf(*op) == Computation::DimensionSize)
        continue;
      bool isSource = false;
      bool givesBuffer = false;
      for (auto [i, result] : llvm::enumerate(op->results)) {
        isSource |= roots.contains(&result) && provenanceOf(*op, i)->source == &operand;
        givesBuffer |= result.type.isMemRef() && !roots.contains(&result);
      }
      std::optional<ElementAccess> element = elementAccessOf(*op);
      const auto *use = llvm::find_if(usesOf(*op), [&](const MemoryUse *each) {
        return element ? element->memref == &operand : each->access->memref == operand.spelling();
      });
      bool isAccessed = use != usesOf(*op).end() && nest.buffers[(*use)->access->buffer].kind ==
                                                        polyhedral::Buffer::Kind::Allocation;
      if (isAccessed)
        allocations[root] = (*use)->access->buffer;
      // The region of an unknown operation may run at any later time.
      bool isDeferred = false;
      for (const Op *outer = op->parent(); outer && outer != root->parent();
           outer = outer->parent())
        isDeferred |= !isTransparent(*outer) || isBarrier(*outer);
      if (isBarrier(*op) || isDeferred || givesBuffer || (!isSource && !isAccessed))
        escaped.insert(root);
    }
  }
  for (const Op *root : escaped)
    allocations.erase(root);
  for (Index buffer : llvm::make_second_range(allocations))
    buffers.local.insert(buffer);
}

/// Padding is unused if it only passes through elementwise operations that cannot trap, to stores
/// of the same location, which leave those lanes out again.
void MemoryModel::findUsedPadding(ArrayRef<Op *> ops) {
  if (llvm::none_of(all, [&](MemoryUse &use) {
        return use.isPlain() && use.reads &&
               isPartial(nest, *use.access, *elementAccessOf(*use.op));
      }))
    return;
  // The one location that all of a value's lanes go to, or `kNone` if there is no such location.
  llvm::DenseMap<const Value *, Index> sinks;
  auto flowsTo = [&](const Operand &operand, Index location) {
    if (auto [found, isNew] = sinks.try_emplace(module.current(operand).value, location);
        !isNew && found->second != location)
      found->second = kNone;
  };
  for (const Op *op : llvm::reverse(ops)) {
    MemoryUse *use = usesOf(*op).empty() || !usesOf(*op)[0]->isPlain() ? nullptr : usesOf(*op)[0];
    auto found = op->results.size() == 1 ? sinks.find(op->results.data()) : sinks.end();
    Index sink = found == sinks.end() ? kNone : found->second;
    if (use && use->reads)
      use->usesPadding =
          sink != use->location && isPartial(nest, *use->access, *elementAccessOf(*op));
    bool isLanewise = isElementwise(*op) && mobilityOf(*op) == Mobility::Free;
    for (const Operand &operand : op->operands)
      flowsTo(operand, isLanewise                                         ? sink
                       : use && use->writes && &operand == &use->stored() ? use->location
                                                                          : kNone);
  }
}

void MemoryModel::pinSymbolCandidates(ArrayRef<Op *> ops) {
  llvm::DenseSet<const Value *> sources = sourcesOfLooseSymbols(module, ops);
  auto isSource = [&](const Value &result) { return sources.contains(&result); };
  for (const Op *op : ops)
    if (op->has(trait::kPure) != Proof::Yes && llvm::any_of(op->results, isSource))
      pinned.insert(op);
  for (MemoryUse &use : all)
    if (use.isPlain() && use.reads && pinned.contains(use.op))
      use.location = kNone;
}

} // namespace alsp::transforms
