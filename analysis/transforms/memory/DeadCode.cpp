#include "transforms/memory/DeadCode.h"

#include "dialects/Effects.h"
#include "transforms/memory/KnownElements.h"

namespace alsp::transforms {

using namespace ir;

namespace {

void removeOverwrittenIn(MemoryModel &model, Op &owner, KnownElements *outer,
                         MemoryReport &report) {
  for (module::Body *body : owner.bodies) {
    for (module::Block *block : body->blocks) {
      KnownElements overwritten(model, outer, KnownElements::entryOf(owner));
      for (Op *next = block->ops.empty() ? nullptr : &block->ops.back(); next;) {
        Op &op = *std::exchange(next, next->previous());
        ArrayRef<MemoryUse *> uses = model.usesOf(op);
        if (!uses.empty() && uses[0]->isPlain() && uses[0]->writes) {
          if (overwritten.find(uses[0]->location)) {
            erase(op);
            report.hasChanged = true;
            continue;
          }
          if (const polyhedral::Premise *premise = overwritten.premiseFor(uses[0]->location))
            report.withhold(op, *premise);
          overwritten.add(*uses[0]);
        } else if (KnownElements::entryOf(op) == KnownElements::Entry::Once) {
          removeOverwrittenIn(model, op, &overwritten, report);
        } else {
          walkFrom(op, [&](const Op &each) { overwritten.forgetBy(each, /*byReads=*/true); });
          bool seesOuter = isTransparent(op) && !model.isBarrier(op) && uses.empty();
          removeOverwrittenIn(model, op, seesOuter ? &overwritten : nullptr, report);
        }
      }
    }
  }
}

/// Returns the memref that the operation frees, if that is all that it does.
const Operand *freedBy(const Op &op) {
  Effects effects = dialects::effectsOf(op);
  return op.results.empty() && effects.memory.size() == 1 &&
                 effects.memory[0].kind == EffectKind::Free
             ? effects.memory[0].memref
             : nullptr;
}

/// Returns the only buffer that an operation writes, if it has no other outcome.
Index soleTargetOf(const MemoryModel &model, const Op &op) {
  Index target = polyhedral::kNone;
  for (const MemoryUse *use : model.usesOf(op))
    if (use->writes && std::exchange(target, use->access->buffer) != polyhedral::kNone)
      return polyhedral::kNone;
  bool hasMore = !op.results.empty() || model.isBarrier(op);
  for (const module::Body *body : op.bodies)
    walk(*body, [&](const Op &inner) {
      hasMore |= model.isBarrier(inner) || !model.usesOf(inner).empty();
    });
  return hasMore ? polyhedral::kNone : target;
}

/// Whether nothing but its results would be missed.
bool onlyComputes(const MemoryModel &model, Op &root) {
  bool computes = root.has(trait::kTerminator) != Proof::Yes;
  walkFrom(root, [&](const Op &op) {
    computes = computes && model.mobilityOf(op) != Mobility::Fixed &&
               llvm::none_of(model.usesOf(op), std::mem_fn(&MemoryUse::writes));
  });
  return computes;
}

} // namespace

void removeOverwrittenStores(MemoryModel &model, Op &root, MemoryReport &report) {
  removeOverwrittenIn(model, root, nullptr, report);
}

DeadCodeRemover::DeadCodeRemover(MemoryModel &model, Op &root) : model(model), root(root) {
  count(root, 1);
  walkFrom(root, [&](Op &op) {
    if (!isUsed(op) && onlyComputes(model, op))
      idle.insert(&op);
  });
}

void DeadCodeRemover::count(Op &op, int change) {
  walkFrom(op, [&](Op &each) {
    for (const Operand &operand : each.operands)
      useCounts[model.module.current(operand).value] += change;
    for (const MemoryUse *use : model.usesOf(each))
      if (use->reads && use->access->buffer != soleTargetOf(model, each))
        readerCounts[use->access->buffer] += change;
  });
}

bool DeadCodeRemover::isUsed(const Op &op) const {
  return llvm::any_of(op.results, [&](const Value &each) { return useCounts.lookup(&each) > 0; });
}

bool DeadCodeRemover::onlyWritesUnreadBuffer(const Op &op) const {
  Index target = soleTargetOf(model, op);
  return target != polyhedral::kNone && model.buffers.local.contains(target) &&
         readerCounts.lookup(target) == 0 && !freedBy(op);
}

bool DeadCodeRemover::isDead(Op &op) {
  if (model.localBufferOf(op) != polyhedral::kNone) {
    SmallVector<Op *, 1> ends = frees.lookup(op.results.data());
    if (op.results.size() != 1 ||
        std::cmp_not_equal(useCounts.lookup(op.results.data()), ends.size()))
      return false;
    for (Op *end : ends)
      remove(*end);
    return true;
  }
  return onlyWritesUnreadBuffer(op) ||
         (!isUsed(op) && !idle.contains(&op) && onlyComputes(model, op));
}

void DeadCodeRemover::remove(Op &op) {
  count(op, -1);
  erase(op);
  hasRemoved = true;
}

/// It goes backwards, so that the uses of a value have gone before its definition is met.
void DeadCodeRemover::sweep(Op &owner) {
  for (module::Body *body : llvm::reverse(owner.bodies)) {
    for (module::Block *block : llvm::reverse(body->blocks)) {
      for (Op *next = block->ops.empty() ? nullptr : &block->ops.back(); next;) {
        Op &op = *std::exchange(next, next->previous());
        // A mask must keep the operation in it.
        if (controlOf(op) != Control::Masked)
          sweep(op);
        if (const Operand *freed = freedBy(op))
          frees[model.module.current(*freed).value].push_back(&op);
        else if (isDead(op))
          remove(op);
      }
    }
  }
}

bool DeadCodeRemover::run() {
  useCounts.clear();
  readerCounts.clear();
  count(root, 1);
  sweep(root);
  return hasRemoved;
}

} // namespace alsp::transforms
