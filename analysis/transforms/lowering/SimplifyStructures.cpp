// `--affine-simplify-structures`.

#include "affine/Simplify.h"
#include "dialects/affine/Side.h"
#include "transforms/lowering/Folds.h"
#include "transforms/lowering/Lowering.h"

namespace alsp::transforms {

using namespace ir;
using namespace dialects;

namespace {

Attribute simplifyAttribute(Context &context, Attribute value) {
  if (value.is(AttributeKind::AffineMap))
    return Attribute::ofMap(context, simplify(value.map()));
  return value.is(AttributeKind::IntegerSet) ? Attribute::ofSet(context, simplify(value.set()))
                                             : value;
}

/// Gives the operation other operands, and other values for some of its attributes. Returns false
/// if that changes nothing.
bool rebuild(PatternBuilder &b, const Op &op, ArrayRef<Operand> operands,
             ArrayRef<NamedAttribute> changed) {
  OperationDraft draft = b.start(op.name.text(), operands);
  draft.parts.assign(op.parts.begin(), op.parts.end());
  for (NamedAttribute entry : op.attributes) {
    for (const NamedAttribute &change : changed)
      if (change.name() == entry.name())
        entry.value = change.value;
    draft.set(entry.name(), simplifyAttribute(b.context(), entry.value));
  }
  auto valueOf = [](const Operand &each) { return std::pair(each.value, each.number); };
  if (std::ranges::equal(draft.attributes, op.attributes, {}, &NamedAttribute::value,
                         &NamedAttribute::value) &&
      std::ranges::equal(operands, op.operands, {}, valueOf, valueOf))
    return false;
  b.createInPlaceOf(draft, op);
  return true;
}

bool simplifyFor(PatternBuilder &b, const Op &op) {
  Context &context = b.context();
  Loop loop = *asLoop(op);
  OwnedUse lower = foldForBound(b, loop.lower, /*isLower=*/true);
  OwnedUse upper = foldForBound(b, loop.upper, /*isLower=*/false);
  SmallVector<Operand> operands;
  SmallVector<int64_t> sizes;
  for (ArrayRef<Operand> group :
       {ArrayRef<Operand>(lower.operands), ArrayRef<Operand>(upper.operands), ForOp{op}.inits()}) {
    llvm::append_range(operands, group);
    sizes.push_back(static_cast<int64_t>(group.size()));
  }
  return rebuild(
      b, op, operands,
      {{kLower.forMap, Attribute::ofMap(context, lower.map)},
       {kUpper.forMap, Attribute::ofMap(context, upper.map)},
       {kSegmentSizes, Attribute::denseArray(context, Type::integer(context, 32), sizes)}});
}

bool simplifyOperation(PatternBuilder &b, Op &op) {
  if (!isAffine(op))
    return false;
  if (isOp<ForOp>(op))
    return simplifyFor(b, op);
  if (std::optional<IfOp> branch = dynCast<IfOp>(op)) {
    OwnedUse use = foldCondition(b, branch->constraints());
    return rebuild(
        b, op, use.operands,
        {{"condition", Attribute::ofSet(b.context(), {use.map, branch->set().isEquality})}});
  }
  if (std::optional<ApplyOp> apply = dynCast<ApplyOp>(op)) {
    OwnedUse use = simplified(b, apply->use());
    return rebuild(b, op, use.operands, {{"map", Attribute::ofMap(b.context(), use.map)}});
  }
  return rebuild(b, op, op.operands, {});
}

} // namespace

bool simplifyStructures(Module &module) {
  return PatternBuilder::rewriteAll(module, simplifyOperation);
}

} // namespace alsp::transforms
