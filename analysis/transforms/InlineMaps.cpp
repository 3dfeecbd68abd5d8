#include "transforms/InlineMaps.h"

#include "affine/MapInputs.h"
#include "affine/Walk.h"
#include "dialects/affine/Side.h"
#include "transforms/Builder.h"

namespace alsp::transforms {

using namespace ir;
using affine::Expr;
using dialects::MapUse;

namespace {

bool isSameValue(const Operand &a, const Operand &b) {
  return a.value == b.value && a.number == b.number;
}

bool isInPack(const Operand &operand) { return operand.value->packSize > 1 || operand.number > 0; }

/// Has the map use the symbol wherever a dimension is the same value.
affine::Map preferSymbols(const MapUse &use) {
  affine::Context &algebra = use.map.context();
  ArrayRef<Operand> symbols = use.operands.drop_front(use.map.dimCount());
  SmallVector<affine::Replacement> replacements;
  for (auto [i, dim] : llvm::enumerate(use.operands.take_front(use.map.dimCount()))) {
    const Operand *same = llvm::find_if(
        symbols, [&dim = dim](const Operand &each) { return isSameValue(each, dim); });
    if (same != symbols.end())
      replacements.emplace_back(algebra.dim(i), algebra.symbol(same - symbols.begin()));
  }
  return replacements.empty()
             ? use.map
             : replace(use.map, replacements, use.map.dimCount(), use.map.symbolCount());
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
  OperationDraft draft = b.start("affine.apply", operand);
  draft.set("map", Attribute::ofMap(b.context(), algebra.map(1, 0, algebra.dim(0))));
  return b.finish(draft, operand.type, stemOfPackResult(operand.value->name, operand.number));
}

bool prepare(Builder &b, Operation &op) {
  if (op.definition->attributes.empty() || op.operands.empty() ||
      dialectOf(op.name.text()) != "affine")
    return false;
  SmallVector<Operand> ambiguous;
  auto visit = [&](StringRef attribute, const MapUse &use, ArrayRef<size_t> groupStarts) {
    if (affine::Map map = preferSymbols(use); map != use.map)
      b.setAttribute(op, attribute, Attribute::ofMap(b.context(), map));
    if (llvm::any_of(use.operands, isInPack))
      for (auto [begin, end] : llvm::zip(groupStarts, groupStarts.drop_front()))
        findAmbiguous(use, use.map.results().slice(begin, end - begin), ambiguous);
  };
  if (op.is("affine.parallel")) {
    dialects::Loop loop = *dialects::asLoop(op);
    visit(dialects::kLower.parallelMap, loop.lower, loop.lower.groupStarts);
    visit(dialects::kUpper.parallelMap, loop.upper, loop.upper.groupStarts);
  } else if (op.regions.empty() &&
             llvm::any_of(op.operands, [](const Operand &each) { return each.type.isMemRef(); })) {
    for (auto [slot, access] : llvm::zip(op.definition->attributes, dialects::accessesOf(op)))
      visit(slot.name, access.subscripts, {0, access.subscripts.map.results().size()});
  }
  for (const Operand &operand : ambiguous) {
    Operand copy = copyOfIndex(b, operand);
    for (Operand &each : op.operands)
      if (isSameValue(each, operand))
        each = copy;
  }
  return !ambiguous.empty();
}

} // namespace

bool prepareInlineMaps(Module &module) {
  bool hasAdded = false;
  Builder::rewriteAll(module, [&](Builder &b, Operation &op) {
    hasAdded |= prepare(b, op);
    return false;
  });
  return hasAdded;
}

} // namespace alsp::transforms
