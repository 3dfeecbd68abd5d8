#include "ir/Type.h"

#include "ir/Attribute.h"
#include "ir/Undecided.h"

#include "llvm/ADT/APFloat.h"

#include <array>

namespace alsp::ir {
namespace {

using llvm::APFloat;

struct FloatFormat {
  llvm::StringLiteral keyword;
  APFloat::Semantics semantics;
};

constexpr auto kFloatFormats = std::to_array<FloatFormat>({
    {"f32", APFloat::S_IEEEsingle},
    {"f64", APFloat::S_IEEEdouble},
    {"f16", APFloat::S_IEEEhalf},
    {"bf16", APFloat::S_BFloat},
    {"tf32", APFloat::S_FloatTF32},
    {"f80", APFloat::S_x87DoubleExtended},
    {"f128", APFloat::S_IEEEquad},
    {"f8E5M2", APFloat::S_Float8E5M2},
    {"f8E4M3", APFloat::S_Float8E4M3},
    {"f8E4M3FN", APFloat::S_Float8E4M3FN},
    {"f8E5M2FNUZ", APFloat::S_Float8E5M2FNUZ},
    {"f8E4M3FNUZ", APFloat::S_Float8E4M3FNUZ},
    {"f8E4M3B11FNUZ", APFloat::S_Float8E4M3B11FNUZ},
    {"f8E3M4", APFloat::S_Float8E3M4},
    {"f8E8M0FNU", APFloat::S_Float8E8M0FNU},
    {"f6E2M3FN", APFloat::S_Float6E2M3FN},
    {"f6E3M2FN", APFloat::S_Float6E3M2FN},
    {"f4E2M1FN", APFloat::S_Float4E2M1FN},
});

Type make(Context &context, TypeKind kind, ArrayRef<int64_t> numbers,
          ArrayRef<const Node *> children = {}, StringRef text = {}) {
  return Type(context.intern({.kind = static_cast<uint8_t>(kind),
                              .numbers = numbers,
                              .children = children,
                              .text = text,
                              .hasVerbatimPart = kind == TypeKind::Dialect}));
}

/// The rank, or -1, and then the sizes.
SmallVector<int64_t> encode(Shape shape) {
  if (!shape)
    return {-1};
  SmallVector<int64_t> numbers{static_cast<int64_t>(shape->size())};
  llvm::append_range(numbers, *shape);
  return numbers;
}

Type makeList(Context &context, TypeKind kind, ArrayRef<Type> inputs, ArrayRef<Type> results) {
  SmallVector<const Node *> children;
  for (Type type : llvm::concat<const Type>(inputs, results))
    children.push_back(type.get());
  return make(context, kind, {static_cast<int64_t>(inputs.size())}, children);
}

SmallVector<Type> typesOf(ArrayRef<const Node *> nodes) { return {nodes.begin(), nodes.end()}; }

} // namespace

Type Type::integer(Context &context, unsigned width, Signedness sign) {
  if (const Node *common = context.commonSignlessType(width);
      common && sign == Signedness::Signless)
    return Type(common);
  return make(context, TypeKind::Integer, {width, static_cast<int64_t>(sign)});
}

Type Type::floating(Context &context, StringRef keyword) {
  for (const FloatFormat &format : kFloatFormats) {
    if (format.keyword != keyword)
      continue;
    int64_t width = APFloat::getSizeInBits(APFloat::EnumToSemantics(format.semantics));
    return make(context, TypeKind::Float, {width, format.semantics}, {}, keyword);
  }
  // This format is newer than the APFloat that we link.
  if (keyword == "f8E5M3FNU")
    return make(context, TypeKind::Float, {8, -1}, {}, keyword);
  return {};
}

Type Type::none(Context &context) { return make(context, TypeKind::None, {}); }

Type Type::token(Context &context) { return make(context, TypeKind::Token, {}); }

Type Type::complex(Context &context, Type element) {
  return make(context, TypeKind::Complex, {}, {element.get()});
}

Type Type::tuple(Context &context, ArrayRef<Type> elements) {
  return makeList(context, TypeKind::Tuple, elements, {});
}

Type Type::function(Context &context, ArrayRef<Type> inputs, ArrayRef<Type> results) {
  return makeList(context, TypeKind::Function, inputs, results);
}

Type Type::vector(Context &context, ArrayRef<int64_t> shape, ArrayRef<int64_t> isScalable,
                  Type element) {
  SmallVector<int64_t> numbers = encode(shape);
  llvm::append_range(numbers, isScalable);
  return make(context, TypeKind::Vector, numbers, {element.get(), nullptr, nullptr});
}

Type Type::tensor(Context &context, Shape shape, Type element, Attribute encoding) {
  return make(context, TypeKind::Tensor, encode(shape), {element.get(), encoding.get(), nullptr});
}

Type Type::memref(Context &context, Shape shape, Type element, Attribute layout, Attribute space) {
  if (layout.is(AttributeKind::AffineMap) && layout.map().isIdentity() &&
      layout.map().symbolCount() == 0)
    layout = {};
  if (space.is(AttributeKind::Integer) && space.bits().isZero())
    space = {};
  return make(context, TypeKind::MemRef, encode(shape), {element.get(), layout.get(), space.get()});
}

Type Type::dialect(Context &context, StringRef spelling) {
  return make(context, TypeKind::Dialect, {}, {}, spelling);
}

const llvm::fltSemantics &Type::floatSemantics() const {
  return APFloat::EnumToSemantics(static_cast<APFloat::Semantics>(node->numbers[1]));
}

Type Type::withElement(Context &context, Type element) const {
  if (!isShaped())
    return element;
  return make(context, kind(), node->numbers,
              {element.get(), node->children[1], node->children[2]});
}

Attribute Type::layout() const { return Attribute(node->children[1]); }
Attribute Type::memorySpace() const { return Attribute(node->children[2]); }

SmallVector<Type> Type::inputs() const {
  return typesOf(node->children.take_front(node->numbers[0]));
}

SmallVector<Type> Type::results() const {
  return typesOf(node->children.drop_front(node->numbers[0]));
}

bool haveCompatibleShapes(Type a, Type b) {
  if (!a.isRanked() || !b.isRanked())
    return a.isShaped() == b.isShaped();
  return a.rank() == b.rank() && llvm::all_of(llvm::zip(a.shape(), b.shape()), [](auto sizes) {
           auto [x, y] = sizes;
           return x == y || x == kDynamic || y == kDynamic;
         });
}

Proof isSame(Type a, Type b) {
  if (!a || !b)
    return Proof::Unknown;
  if (a == b)
    return Proof::Yes;
  if (isUndecided(a.get()) || isUndecided(b.get()))
    return Proof::Unknown;
  bool mayBeRespelled = a.kind() == b.kind() && a.get()->numbers == b.get()->numbers &&
                        ((a.get()->hasVerbatimPart && b.get()->hasVerbatimPart) ||
                         hasUndecidedPart(a.get()) || hasUndecidedPart(b.get()));
  return mayBeRespelled ? Proof::Unknown : Proof::No;
}

} // namespace alsp::ir
