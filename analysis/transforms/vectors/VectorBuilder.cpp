#include "transforms/vectors/VectorBuilder.h"

#include "dialects/Views.h"
#include "dialects/vector/Elements.h"
#include "ir/Interfaces.h"
#include "ir/OpDefinition.h"
#include "ir/Wording.h"
#include "module/Names.h"

#include "transforms/loops/Traps.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using dialects::ReductionKind;

namespace {

struct SelectOp {
  static constexpr llvm::StringLiteral kName = "arith.select";
};

struct FPowIOp {
  static constexpr llvm::StringLiteral kName = "math.fpowi";
};

Attribute combiningKindOf(Context &context, ReductionKind kind) {
  using enum ReductionKind;
  StringRef keyword = combinerOf(kind);
  // The vector dialect has one name for the integer and the float form of these.
  if (llvm::is_contained({AddF, AddI, MulF, MulI, AndI, OrI, XOrI}, kind))
    keyword = keyword.drop_back();
  return Attribute::verbatim(context, AttributeKind::Dialect, say("#vector.kind<", keyword, ">"));
}

Attribute numberList(Context &context, ArrayRef<int64_t> numbers) {
  return Attribute::denseArray(context, Type::integer(context, 64), numbers);
}

Type vectorTypeOf(Context &context, VectorShape shape, Type element) {
  return Type::vector(context, shape, SmallVector<int64_t>(shape.size()), element);
}

} // namespace

Type VectorBuilder::vectorType(VectorShape shape, Type element) {
  return vectorTypeOf(b.context(), shape, element);
}

Operand VectorBuilder::named(StringRef stem) {
  Value &result = b.last()->results[0];
  module::suggestName(b.context(), result, stem);
  return module::useOf(result);
}

void VectorBuilder::define(Value &value) {
  MutableArrayRef<Value> &results = b.last()->results;
  if (value.packSize == 1) {
    value.type = results[0].type;
    results = value;
    return;
  }
  // A member of a pack cannot be defined alone.
  b.module.replaceAllUses(value, named(module::stemOf(value.name, say(value.number))));
}

Operand VectorBuilder::splat(Attribute scalar, VectorShape shape, StringRef stem) {
  if (scalar.type().width() > 64)
    return broadcast(b.constant(scalar, stem), shape, stem);
  return b.constant(
      Attribute::dense(b.context(), vectorType(shape, scalar.type()), scalar.integer()), stem);
}

Operand VectorBuilder::padding(Type element) {
  if (Attribute zero = zeroOf(b.context(), element))
    return b.constant(zero, "pad");
  OperationDraft draft = b.start("ub.poison", {});
  return b.create(draft, element, "pad");
}

Operand VectorBuilder::step(int64_t lanes, StringRef stem) {
  OperationDraft draft = b.start("vector.step", {});
  return b.create(draft, vectorType(lanes, Type::index(b.context())), stem);
}

Operand VectorBuilder::createMask(ArrayRef<Operand> sizes, VectorShape shape) {
  OperationDraft draft = b.start("vector.create_mask", sizes);
  return b.create(draft, vectorType(shape, booleanType()), "mask");
}

Operand VectorBuilder::constantMask(ArrayRef<int64_t> sizes, VectorShape shape) {
  OperationDraft draft = b.start("vector.constant_mask", {});
  draft.set("mask_dim_sizes", numberList(b.context(), sizes));
  return b.create(draft, vectorType(shape, booleanType()), "mask");
}

Operand VectorBuilder::broadcast(Operand value, VectorShape shape, StringRef stem) {
  Type type = vectorType(shape, value.type.elementOrSelf());
  if (type == value.type)
    return value;
  OperationDraft draft = b.start("vector.broadcast", value);
  return b.create(draft, type, stem);
}

Operand VectorBuilder::transpose(Operand vector, ArrayRef<int64_t> order, StringRef stem) {
  if (llvm::is_sorted(order))
    return vector;
  SmallVector<int64_t> shape;
  for (int64_t dimension : order)
    shape.push_back(vector.type.shape()[dimension]);
  OperationDraft draft = b.start("vector.transpose", vector);
  draft.set("permutation", numberList(b.context(), order));
  return b.create(draft, vectorType(shape, vector.type.element()), stem);
}

Operand VectorBuilder::reverse(Operand vector, StringRef stem) {
  OperationDraft draft = b.start("vector.shuffle", {vector, vector});
  SmallVector<int64_t> lanes(llvm::reverse(llvm::seq(vector.type.shape()[0])));
  draft.set("mask", numberList(b.context(), lanes));
  return b.create(draft, vector.type, stem);
}

Operand VectorBuilder::fromElements(ArrayRef<Operand> lanes, StringRef stem) {
  OperationDraft draft = b.start("vector.from_elements", lanes);
  return b.create(draft, vectorType(static_cast<int64_t>(lanes.size()), lanes[0].type), stem);
}

Operand VectorBuilder::extract(Operand vector, int64_t lane, ArrayRef<Operand> position,
                               StringRef stem) {
  OperationDraft draft = b.start("vector.extract", vector);
  llvm::append_range(draft.operands, position);
  draft.set("static_position", numberList(b.context(), lane));
  return b.create(draft, vector.type.element(), stem);
}

Operand VectorBuilder::insert(Operand value, Operand vector, int64_t lane,
                              ArrayRef<Operand> position, StringRef stem) {
  OperationDraft draft = b.start("vector.insert", {value, vector});
  llvm::append_range(draft.operands, position);
  draft.set("static_position", numberList(b.context(), lane));
  return b.create(draft, vector.type, stem);
}

Operand VectorBuilder::reduce(ReductionKind kind, Operand vector, ArrayRef<Operand> start,
                              StringRef stem) {
  OperationDraft draft = b.start("vector.reduction", vector);
  llvm::append_range(draft.operands, start);
  draft.set("kind", combiningKindOf(b.context(), kind));
  return b.create(draft, vector.type.element(), stem);
}

Operand VectorBuilder::reduceDimensions(ReductionKind kind, Operand vector, Operand start,
                                        ArrayRef<int64_t> dimensions, StringRef stem) {
  if (vector.type.rank() == 1)
    return reduce(kind, vector, start, stem);
  OperationDraft draft = b.start("vector.multi_reduction", {vector, start});
  draft.set("kind", combiningKindOf(b.context(), kind));
  draft.set("reduction_dims", numberList(b.context(), dimensions));
  return b.create(draft, start.type, stem);
}

OperationDraft VectorBuilder::startTransfer(StringRef name, ArrayRef<Operand> stored,
                                            const TransferPlace &place, ArrayRef<Operand> padding) {
  Context &context = b.context();
  OperationDraft draft = b.start(name, stored);
  draft.operands.push_back(place.base);
  llvm::append_range(draft.operands, place.indices);
  llvm::append_range(draft.operands, padding);
  if (place.mask)
    draft.operands.push_back(*place.mask);
  auto rank = static_cast<int64_t>(place.indices.size());
  int64_t masks = place.mask ? 1 : 0;
  if (stored.empty())
    draft.setSegments(context, {1, rank, 1, masks});
  else
    draft.setSegments(context, {1, 1, rank, masks});

  SmallVector<affine::Expr> directions;
  for (unsigned dimension : place.directions)
    directions.push_back(context.affine().dim(dimension));
  draft.set("permutation_map",
            Attribute::ofMap(context, context.affine().map(rank, 0, directions)));
  SmallVector<Attribute> flags(directions.size(), Attribute::boolean(context, true));
  draft.set("in_bounds", Attribute::array(context, flags));
  return draft;
}

Operand VectorBuilder::read(const TransferPlace &place, VectorShape shape, Operand padding,
                            StringRef stem) {
  OperationDraft draft = startTransfer("vector.transfer_read", {}, place, padding);
  return b.create(draft, vectorType(shape, place.base.type.element()), stem);
}

module::Op &VectorBuilder::write(Operand vector, const TransferPlace &place, StringRef stem) {
  OperationDraft draft = startTransfer("vector.transfer_write", vector, place, {});
  if (!place.base.type.isMemRef())
    draft.results.push_back(b.value(place.base.type, stem));
  return b.create(draft);
}

Operand VectorBuilder::gather(Operand base, ArrayRef<Operand> indices, Operand offsets,
                              Operand mask, Operand passThrough, StringRef stem) {
  OperationDraft draft = b.start("vector.gather", base);
  llvm::append_range(draft.operands, indices);
  draft.operands.append({offsets, mask, passThrough});
  return b.create(draft, passThrough.type, stem);
}

Operand VectorBuilder::safeDivisor(Operand divisor, const Operand *mask) {
  if (!mask)
    return divisor;
  Attribute one = Attribute::number(b.context(), divisor.type.element(),
                                    llvm::APInt(divisor.type.element().width(), 1));
  b.arith("select", {*mask, divisor, splat(one, divisor.type.shape(), "one")});
  return named("divisor");
}

Operand VectorBuilder::expand(affine::Map map, affine::Expr expr, ArrayRef<Operand> inputs,
                              VectorShape shape, const Operand *mask) {
  using affine::ExprKind;
  auto leaf = [&](affine::Expr each) {
    std::optional<int64_t> number = each.constant();
    if (!number)
      return inputs[map.inputPosition(each)];
    return splat(Attribute::integer(b.context(), Type::index(b.context()), *number), shape,
                 say("c", *number, "_vec"));
  };
  auto binary = [&](affine::Expr each, Operand lhs, Operand rhs) {
    if (each.kind() == ExprKind::Add || each.kind() == ExprKind::Mul)
      return b.arith(each.kind() == ExprKind::Add ? "addi" : "muli", {lhs, rhs});
    if (!each.rhs().constant())
      rhs = safeDivisor(rhs, mask);
    b.arith(each.kind() == ExprKind::CeilDiv ? "ceildivsi" : "floordivsi", {lhs, rhs});
    Operand quotient = named("quotient");
    if (each.kind() != ExprKind::Mod)
      return quotient;
    b.arith("subi", {lhs, b.arith("muli", {quotient, rhs})});
    return named("mod");
  };
  return affine::fold<Operand>(expr, leaf, binary);
}

void VectorBuilder::widen(module::Op &op, ArrayRef<Operand> operands, const Operand *mask) {
  SmallVector<Operand> wide(operands);
  if (dividesIntegers(op))
    wide[1] = safeDivisor(wide[1], mask);
  b.module.setOperands(op, wide);
  for (Value &result : op.results)
    result.type = vectorType(wide.back().type.shape(), result.type);
}

bool canWiden(Context &context, const Operation &op) {
  if (!op.isModelled() || !op.definition->print || op.operands.empty() || !op.regions.empty())
    return false;
  // LLVM has no power of floats by a vector of integers.
  if (dialects::isOp<FPowIOp>(op))
    return false;
  SmallVector<Type> types = typesOf(op.operands);
  llvm::append_range(types, op.resultTypes());
  if (!llvm::all_of(types, dialects::isVectorElement))
    return false;
  if (dialects::isOp<SelectOp>(op))
    return true;
  if (op.has(trait::kElementwise) != Proof::Yes || types.size() != op.definition->slotCount())
    return false;
  return llvm::all_of(llvm::seq(types.size()), [&](size_t slot) {
    const TypeRule *rule = op.definition->slot(slot).rule;
    return !rule || rule->accepts(vectorTypeOf(context, 2, types[slot]));
  });
}

bool mayStayScalar(const Operation &op, size_t operand) {
  return operand == 0 && dialects::isOp<SelectOp>(op);
}

bool isLaidOutAsInMemory(Type element) {
  return element.width() >= 8 && llvm::isPowerOf2_32(element.width());
}

Attribute zeroOf(Context &context, Type type) {
  return type.isIndex() || type.isSignless() || type.hasFloatSemantics()
             ? Attribute::number(context, type, llvm::APInt(type.width(), 0))
             : Attribute();
}

Attribute exactIdentityOf(Context &context, ReductionKind kind, Type type) {
  Attribute identity =
      identityOf(context, kind, type.isIndex() ? Type::integer(context, 64) : type);
  if (identity && type.isIndex())
    return Attribute::integer(context, type, identity.integer());
  // Adding 0.0 would turn -0.0 into 0.0. The small floats may have no negative zero.
  if (identity && kind == ReductionKind::AddF && type.width() >= 16)
    return Attribute::number(context, type, llvm::APInt::getSignMask(type.width()));
  return identity;
}

} // namespace alsp::transforms
