#pragma once

// MLIR's builtin attributes. They are interned in a `Context`, so equal attributes are equal
// handles.

#include "ir/Type.h"

namespace llvm {
class APInt;
} // namespace llvm

namespace alsp::ir {

/// Numbered after the kinds of type, with which they share a table.
enum class AttributeKind : uint8_t {
  Unit = 32,
  /// An integer or index; `true` and `false` are the integers of type i1.
  Integer,
  Float,
  String,
  Array,
  Dictionary,
  Type,
  Symbol,
  AffineMap,
  IntegerSet,
  /// `dense<...>` of numbers of up to 64 bits.
  Dense,
  /// `array<i64: 1, 2>`.
  DenseArray,
  Strided,
  Location,
  /// Other elements, such as a hex string, `sparse` or `dense_resource`, kept as spelled.
  Elements,
  /// Numbers that we do not decode, such as `0.1 : f128` or `array<i128: 1>`. The spelling includes
  /// the type.
  Literal,
  /// `#dialect.name<...>` or `distinct[...]<...>`, kept as spelled.
  Dialect,
};

class NamedAttribute;

/// An interned attribute. Of the null attribute every `is` is false.
class Attribute {
public:
  Attribute() = default;
  explicit Attribute(const Node *node) : node(node) {}
  explicit operator bool() const { return static_cast<bool>(node); }
  bool operator==(const Attribute &) const = default;

  static Attribute unit(Context &context);
  static Attribute boolean(Context &context, bool value);
  static Attribute integer(Context &context, Type type, int64_t value);
  /// An integer or float with these bits.
  static Attribute number(Context &context, Type type, const llvm::APInt &bits);
  static Attribute string(Context &context, StringRef value, Type type = {});
  static Attribute array(Context &context, ArrayRef<Attribute> elements);
  /// An array of i64 integers.
  static Attribute integers(Context &context, ArrayRef<int64_t> values);
  static Attribute dictionary(Context &context, ArrayRef<NamedAttribute> entries);
  static Attribute ofType(Context &context, Type type);
  /// `@path[0]::@path[1]`, and so on.
  static Attribute symbol(Context &context, ArrayRef<std::string> path);
  static Attribute ofMap(Context &context, affine::Map map);
  static Attribute ofSet(Context &context, const affine::IntegerSet &set);
  /// `values` has each element's bits, or one value for them all.
  static Attribute dense(Context &context, Type type, ArrayRef<int64_t> values);
  static Attribute denseArray(Context &context, Type element, ArrayRef<int64_t> values);
  static Attribute strided(Context &context, ArrayRef<int64_t> strides, int64_t offset);
  static Attribute verbatim(Context &context, AttributeKind kind, StringRef spelling,
                            Type type = {});

  AttributeKind kind() const { return static_cast<AttributeKind>(node->kind); }
  bool is(AttributeKind wanted) const { return node && kind() == wanted; }
  bool isBoolean() const { return is(AttributeKind::Integer) && type().isSignless(1); }

  /// The type of a typed attribute, the element of a dense array, or the value of a type attribute.
  Type type() const;
  /// The value of an integer, sign-extended; the low word of a wider one.
  int64_t integer() const { return node->numbers[0]; }
  llvm::APInt bits() const;
  /// The contents of a string, the root of a symbol, or the spelling of what is kept verbatim.
  StringRef text() const { return node->text; }
  /// The values of dense elements or a dense array.
  ArrayRef<int64_t> values() const { return node->numbers; }
  /// An array's elements, or the strings after a symbol's root.
  SmallVector<Attribute> elements() const;
  SmallVector<NamedAttribute> entries() const;
  /// An affine map, or the constraints of a set.
  affine::Map map() const { return node->map; }
  affine::IntegerSet set() const;
  ArrayRef<int64_t> strides() const { return node->numbers.drop_back(); }
  int64_t offset() const { return node->numbers.back(); }

  const Node *get() const { return node.get(); }

private:
  Handle<Node> node;
};

class NamedAttribute {
public:
  NamedAttribute() = default;
  /// `name` must outlive it.
  NamedAttribute(StringRef name, Attribute value, LocalRange range = {})
      : value(value), range(range), nameSize(name.size()), nameStart(name.data()) {}

  StringRef name() const { return {nameStart, nameSize}; }
  /// Names are compared by where they are stored.
  bool operator==(const NamedAttribute &) const = default;
  void rename(StringRef name) {
    nameStart = name.data();
    nameSize = name.size();
  }

  Attribute value;
  /// Where the value is written, if it is.
  LocalRange range;
  /// Written between `<{` and `}>`.
  bool isProperty : 1 = false;
  /// Written as a clause of a custom form that is newer than MLIR 22, such as `alignment(16)`.
  bool isClause : 1 = false;

private:
  // A `StringRef` would make it a third larger.
  uint32_t nameSize : 30 = 0;
  const char *nameStart = nullptr;
};

} // namespace alsp::ir
