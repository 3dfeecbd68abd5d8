#include "module/InlineMaps.h"

#include "affine/MapInputs.h"
#include "affine/Walk.h"
#include "dialects/Views.h"
#include "dialects/affine/Side.h"
#include "module/Builder.h"
#include "module/Names.h"

namespace alsp::module {

using namespace ir;
using affine::Expr;
using dialects::MapUse;

namespace {

bool isInPack(const Operand &operand) { return operand.value->packSize > 1 || operand.number > 0; }

/// Adds a group's expressions to `results`, with a symbol in place of each dimension that is the
/// same value as a symbol that the group uses.
void preferSymbols(const MapUse &use, ArrayRef<Expr> group, SmallVectorImpl<Expr> &results) {
  SmallVector<affine::Replacement> replacements;
  if (use.map.dimCount() > 0 && use.map.symbolCount() > 0)
    forEachInput(group, [&](Expr input) {
      if (input.kind() != affine::ExprKind::Symbol)
        return;
      for (unsigned i = 0; i < use.map.dimCount(); ++i)
        if (isSameValue(use.operands[i], use.operands[use.map.inputPosition(input)]))
          replacements.emplace_back(use.map.context().dim(i), input);
    });
  for (Expr expr : group)
    results.push_back(replacements.empty() ? expr : replace(expr, replacements));
}

/// Adds the operands of a group that belong to a pack that the group names more than once.
void findAmbiguous(const MapUse &use, ArrayRef<Expr> group, SmallVectorImpl<Operand> &found) {
  SmallVector<Operand> mentions;
  for (Expr expr : group)
    affine::fold<bool>(
        expr,
        [&](Expr leaf) {
          if (!leaf.constant() && isInPack(use.operands[use.map.inputPosition(leaf)]))
            mentions.push_back(use.operands[use.map.inputPosition(leaf)]);
          return true;
        },
        [](Expr, bool, bool) { return true; });
  llvm::SmallDenseMap<Name, size_t> counts;
  for (const Operand &mention : mentions)
    ++counts[mention.value->name];
  for (const Operand &mention : mentions)
    if (counts[mention.value->name] > 1 &&
        llvm::none_of(found, [&](const Operand &each) { return isSameValue(each, mention); }))
      found.push_back(mention);
}

Operand copyOfIndex(Builder &b, const Operand &operand) {
  affine::Context &algebra = b.context().affine();
  OperationDraft draft = b.start(dialects::ApplyOp::kName, operand);
  draft.set("map", Attribute::ofMap(b.context(), algebra.map(1, 0, algebra.dim(0))));
  return b.create(draft, operand.type, stemOf(operand.value->name, say(operand.number)));
}

bool prepare(Builder &b, Op &op) {
  SmallVector<Operand> ambiguous;
  auto visit = [&](StringRef attribute, const MapUse &use, ArrayRef<size_t> groupStarts) {
    SmallVector<Expr> results;
    for (auto [begin, end] : llvm::zip(groupStarts, groupStarts.drop_front())) {
      ArrayRef<Expr> group = use.map.results().slice(begin, end - begin);
      preferSymbols(use, group, results);
      if (llvm::any_of(use.operands, isInPack))
        findAmbiguous(use, group, ambiguous);
    }
    if (use.map.results() != ArrayRef(results))
      b.module.setAttribute(
          op, attribute,
          Attribute::ofMap(b.context(), b.context().affine().map(use.map.dimCount(),
                                                                 use.map.symbolCount(), results)));
  };
  if (dialects::isOp<dialects::ParallelOp>(op)) {
    dialects::Loop loop = *dialects::asLoop(op);
    visit(dialects::kLower.parallelMap, loop.lower, loop.lower.groupStarts);
    visit(dialects::kUpper.parallelMap, loop.upper, loop.upper.groupStarts);
  } else if (op.regions.empty() &&
             llvm::any_of(op.operands, [](const Operand &each) { return each.type.isMemRef(); })) {
    for (auto [slot, access] : llvm::zip(op.definition->attributes, dialects::accessesOf(op)))
      visit(slot.name, access.subscripts, {0, access.subscripts.map.results().size()});
  }
  if (ambiguous.empty())
    return false;
  b.rewrite(op, [&] {
    for (const Operand &operand : ambiguous) {
      Operand copy = copyOfIndex(b, operand);
      for (Operand &each : op.operands)
        if (isSameValue(each, operand))
          rebind(each, copy);
    }
  });
  return true;
}

bool isAsWritten(const Op &op) {
  return op.isUntouched && llvm::all_of(op.operands, [](const Operand &each) {
           return each.name == each.value->name;
         });
}

} // namespace

bool prepareInlineMaps(Module &module, bool onlyChanged) {
  Builder builder(module);
  bool hasAdded = false;
  module.walk([&](Op &op) {
    if (!op.operands.empty() && dialects::isAffine(op) && !(onlyChanged && isAsWritten(op)))
      hasAdded |= prepare(builder, op);
  });
  if (hasAdded)
    module.finishChanges();
  return hasAdded;
}

} // namespace alsp::module
