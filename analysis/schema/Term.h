#pragma once

// What TableGen says in snippets of C++, as trees over a small vocabulary: constraints, relations
// between types, and the ways to build a type. Any part that is outside the vocabulary is
// `Unknown`.
//
// The value of a term is a truth value, an integer, a type, an attribute, a list of those, or
// unknown. A term that is applied to a value of the wrong sort, such as the rank of `i32`, is
// unknown too. `And`, `Or` and `Not` follow three-valued logic.

#include <cstdint>
#include <string>
#include <vector>

namespace alsp::schema {

/// In the comments, `a` and `b` are the term's first and second operands.
enum class TermKind : uint8_t {
  Unknown,
  /// The type or attribute that is constrained, or from which another type follows.
  Self,
  /// What the operation or definition calls `text`. An operand or a result stands for its type, and
  /// a variadic one for the list of its types. An absent one is unknown.
  Named,
  /// Whether the optional operand, result or attribute `text` is there.
  IsPresent,
  /// The lists of the types of all operands, and of all results.
  OperandTypes,
  ResultTypes,
  /// The builtin type that is spelled `text`, such as `i32` or `index`, or a type of a dialect that
  /// has no parameters, such as `!async.token`.
  Type,
  /// The integer `number`.
  Integer,
  /// The string `text`.
  String,
  /// Its operands, as a list.
  List,

  /// With no operands, `And` is true and `Or` is false.
  And,
  Or,
  Not,
  /// Of two integers, strings, types, attributes or lists.
  Equal,
  Less,
  Add,
  Multiply,
  /// Element `b` of the list `a`.
  At,
  /// The length of the list `a`.
  Size,
  /// Whether the list `a` has the element `b`.
  Contains,
  /// Whether `b` holds of each element of the list `a`. Within `b`, `Self` is that element.
  AllOf,

  /// Whether `a` is of the `BuiltinClass` that is `number`.
  Is,
  /// Whether `a` is the dialect's type or attribute whose name is `text`, such as `llvm.ptr`. The
  /// name ends with its dot if the definition has no mnemonic.
  IsDefinition,
  /// Whether `a` has the interface whose unqualified C++ name is `text`. C++ can attach an
  /// interface to any type, so its absence from a description proves nothing.
  Implements,
  /// Whether `a` is a dialect's type or attribute that has the trait whose unqualified C++ name is
  /// `text`. A trait cannot be attached later, so a description decides it either way.
  HasTrait,

  /// Of a shaped or complex type.
  ElementType,
  /// The element type of a shaped type, and any other type itself.
  ElementTypeOrSelf,
  /// The list of a ranked type's dimensions, where `?` is INT64_MIN. The rank is its `Size`.
  Shape,
  /// For each dimension of a vector, the integer 1 if it is scalable and 0 if not.
  ScalableDimensions,
  /// Of a type with a static shape.
  ElementCount,
  /// Of an integer or floating-point type.
  BitWidth,
  /// The list of a tuple's types.
  TupleTypes,
  /// The type with the shape of `a` and the element type `b`; or `b` itself if `a` is not shaped.
  WithElementType,
  /// The vector type with the list of dimensions `a` and the element type `b`.
  VectorOf,
  /// The ranked tensor type with the list of dimensions `a` and the element type `b`.
  TensorOf,
  /// The parameter `text` of `a`, which is a dialect's type or attribute.
  Parameter,

  /// The type of a typed attribute. Of a type, or a list of types, it is `a` itself.
  TypeOf,
  /// What the attribute `a` holds: the signed value of an integer, the text of a string, the type
  /// of a type attribute, the list of an array's attributes or of a dense array's integers.
  ValueOf,
};

/// The classes of builtin types and attributes that constraints ask about.
enum class BuiltinClass : uint8_t {
  IndexType,
  IntegerType,
  SignlessIntegerType,
  SignedIntegerType,
  UnsignedIntegerType,
  /// A dialect can add floating-point types, and shaped, tensor and memref types, of its own.
  FloatType,
  NoneType,
  ComplexType,
  TupleType,
  FunctionType,
  ShapedType,
  VectorType,
  /// Ranked or not.
  TensorType,
  RankedTensorType,
  UnrankedTensorType,
  /// Ranked or not.
  BaseMemRefType,
  MemRefType,
  UnrankedMemRefType,
  /// A shaped type that has a rank.
  RankedType,
  /// A shaped type that has a rank and no `?`.
  StaticShapeType,

  UnitAttr,
  BoolAttr,
  IntegerAttr,
  FloatAttr,
  StringAttr,
  ArrayAttr,
  DictionaryAttr,
  TypeAttr,
  SymbolRefAttr,
  FlatSymbolRefAttr,
  AffineMapAttr,
  IntegerSetAttr,
  LocationAttr,
  StridedLayoutAttr,
  /// A dialect can add attributes to these two.
  TypedAttr,
  ElementsAttr,
  DenseElementsAttr,
  DenseIntElementsAttr,
  DenseFPElementsAttr,
  /// `array<T: ...>`, where the term's `text`, unless it is empty, spells T.
  DenseArrayAttr,
};

struct Term {
  TermKind kind = TermKind::Unknown;
  std::vector<Term> operands;
  int64_t number = 0;
  std::string text;

  bool isUnknown() const { return kind == TermKind::Unknown; }
  bool operator==(const Term &) const = default;
};

} // namespace alsp::schema
