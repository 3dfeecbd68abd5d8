#include "schema/BuiltinClasses.h"

namespace alsp::schema {

using namespace ir;

Proof isOfClass(Type type, BuiltinClass wanted) {
  using enum BuiltinClass;
  if (!type)
    return Proof::Unknown;
  // A dialect's type can join the classes that are interfaces.
  auto open = [&](bool holds) {
    return type.is(TypeKind::Dialect) ? Proof::Unknown : proved(holds);
  };
  auto hasSign = [&](Signedness sign) {
    return proved(type.isInteger() && type.signedness() == sign);
  };
  switch (wanted) {
  case IndexType:
    return proved(type.isIndex());
  case IntegerType:
    return proved(type.isInteger());
  case SignlessIntegerType:
    return hasSign(Signedness::Signless);
  case SignedIntegerType:
    return hasSign(Signedness::Signed);
  case UnsignedIntegerType:
    return hasSign(Signedness::Unsigned);
  case FloatType:
    return open(type.isFloat());
  case NoneType:
    return proved(type.is(TypeKind::None));
  case ComplexType:
    return proved(type.is(TypeKind::Complex));
  case TupleType:
    return proved(type.is(TypeKind::Tuple));
  case FunctionType:
    return proved(type.is(TypeKind::Function));
  case ShapedType:
    return open(type.isShaped());
  case VectorType:
    return proved(type.is(TypeKind::Vector));
  case TensorType:
    return open(type.is(TypeKind::Tensor));
  case RankedTensorType:
    return proved(type.is(TypeKind::Tensor) && type.isRanked());
  case UnrankedTensorType:
    return proved(type.is(TypeKind::Tensor) && !type.isRanked());
  case BaseMemRefType:
    return open(type.isMemRef());
  case MemRefType:
    return proved(type.isMemRef() && type.isRanked());
  case UnrankedMemRefType:
    return proved(type.isMemRef() && !type.isRanked());
  case RankedType:
    return open(type.isRanked());
  case StaticShapeType:
    return open(type.hasStaticShape());
  default:
    return Proof::Unknown;
  }
}

Proof isOfClass(Attribute value, BuiltinClass wanted) {
  using enum BuiltinClass;
  using Kind = AttributeKind;
  if (!value)
    return Proof::Unknown;
  // What is kept as it was spelled may be of several classes.
  auto is = [&](bool holds, Kind undecoded) {
    return value.is(undecoded) ? Proof::Unknown : proved(holds);
  };
  bool isDense = value.is(Kind::Dense);
  Type element = isDense ? value.type().elementOrSelf() : Type();
  switch (wanted) {
  case UnitAttr:
    return proved(value.is(Kind::Unit));
  case BoolAttr:
    return proved(value.isBoolean());
  case IntegerAttr:
    return is(value.is(Kind::Integer), Kind::Literal);
  case FloatAttr:
    return is(value.is(Kind::Float), Kind::Literal);
  case StringAttr:
    return proved(value.is(Kind::String));
  case ArrayAttr:
    return proved(value.is(Kind::Array));
  case DictionaryAttr:
    return proved(value.is(Kind::Dictionary));
  case TypeAttr:
    return proved(value.is(Kind::Type));
  case SymbolRefAttr:
    return proved(value.is(Kind::Symbol));
  case FlatSymbolRefAttr:
    return proved(value.is(Kind::Symbol) && value.elements().empty());
  case AffineMapAttr:
    return proved(value.is(Kind::AffineMap));
  case IntegerSetAttr:
    return proved(value.is(Kind::IntegerSet));
  case LocationAttr:
    return is(value.is(Kind::Location), Kind::Dialect);
  case StridedLayoutAttr:
    return proved(value.is(Kind::Strided));
  case TypedAttr:
    return value.is(Kind::Literal)
               ? Proof::Unknown
               : is(isDense || value.is(Kind::Elements) || value.is(Kind::Integer) ||
                        value.is(Kind::Float) || value.is(Kind::String),
                    Kind::Dialect);
  case ElementsAttr:
    return is(isDense || value.is(Kind::Elements), Kind::Dialect);
  case DenseElementsAttr:
    return is(isDense, Kind::Elements);
  case DenseIntElementsAttr:
    return is(element.isInteger() || element.isIndex(), Kind::Elements);
  case DenseFPElementsAttr:
    return is(element.isFloat(), Kind::Elements);
  case DenseArrayAttr:
    return is(value.is(Kind::DenseArray), Kind::Literal);
  default:
    return Proof::Unknown;
  }
}

} // namespace alsp::schema
