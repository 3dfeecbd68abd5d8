#include "affine/Simplify.h"
#include "dialects/affine/Side.h"
#include "transforms/Folds.h"
#include "transforms/Passes.h"

namespace alsp::transforms {

using namespace ir;

namespace {

Attribute simplifyAttribute(Context &context, Attribute value) {
  if (value.is(AttributeKind::AffineMap))
    return Attribute::ofMap(context, simplify(value.map()));
  return value.is(AttributeKind::IntegerSet) ? Attribute::ofSet(context, simplify(value.set()))
                                             : value;
}

/// Gives the operation other operands, and other values for some of its attributes. Returns false
/// if that changes nothing.
bool rebuild(Builder &b, const Operation &op, ArrayRef<Operand> operands,
             ArrayRef<NamedAttribute> changed) {
  OperationDraft draft = b.start(op.name.text(), operands);
  draft.form = op.form;
  draft.parts.assign(op.parts.begin(), op.parts.end());
  for (NamedAttribute entry : op.attributes) {
    for (const NamedAttribute &change : changed)
      if (change.name == entry.name)
        entry.value = change.value;
    draft.set(entry.name, simplifyAttribute(b.context(), entry.value));
  }
  auto valueOf = [](const Operand &each) { return std::pair(each.value, each.number); };
  if (std::ranges::equal(draft.attributes, op.attributes, {}, &NamedAttribute::value,
                         &NamedAttribute::value) &&
      std::ranges::equal(operands, op.operands, {}, valueOf, valueOf))
    return false;
  b.finishAs(draft, op);
  return true;
}

bool simplifyFor(Builder &b, const Operation &op) {
  Context &context = b.context();
  dialects::Loop loop = *dialects::asLoop(op);
  dialects::OwnedUse lower = foldForBound(b, loop.lower, /*isLower=*/true);
  dialects::OwnedUse upper = foldForBound(b, loop.upper, /*isLower=*/false);
  SmallVector<Operand> operands;
  SmallVector<int64_t> sizes;
  for (ArrayRef<Operand> group :
       {ArrayRef<Operand>(lower.operands), ArrayRef<Operand>(upper.operands), op.group("inits")}) {
    llvm::append_range(operands, group);
    sizes.push_back(static_cast<int64_t>(group.size()));
  }
  return rebuild(
      b, op, operands,
      {{dialects::kLower.forMap, Attribute::ofMap(context, lower.map)},
       {dialects::kUpper.forMap, Attribute::ofMap(context, upper.map)},
       {kSegmentSizes, Attribute::denseArray(context, Type::integer(context, 32), sizes)}});
}

bool simplifyOperation(Builder &b, Operation &op) {
  if (dialectOf(op.name.text()) != "affine")
    return false;
  if (op.is("affine.for"))
    return simplifyFor(b, op);
  if (op.is("affine.if")) {
    affine::IntegerSet set = op.attribute("condition").set();
    dialects::OwnedUse use = foldCondition(b, {set.constraints, op.operands});
    return rebuild(b, op, use.operands,
                   {{"condition", Attribute::ofSet(b.context(), {use.map, set.isEquality})}});
  }
  if (op.is("affine.apply")) {
    dialects::OwnedUse use = simplified(b, {op.attribute("map").map(), op.operands});
    return rebuild(b, op, use.operands, {{"map", Attribute::ofMap(b.context(), use.map)}});
  }
  return rebuild(b, op, op.operands, {});
}

} // namespace

bool simplifyStructures(Module &module) { return Builder::rewriteAll(module, simplifyOperation); }

} // namespace alsp::transforms
