#pragma once

// MLIR's builtin types. They are interned in a `Context`, so equal types are equal handles.

#include "ir/Context.h"

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace alsp::ir {

class Attribute;

enum class TypeKind : uint8_t {
  Index,
  Integer,
  Float,
  None,
  Token,
  Complex,
  Tuple,
  Function,
  Vector,
  Tensor,
  MemRef,
  /// `!dialect.name<...>`, kept as it was spelled.
  Dialect,
};

enum class Signedness : uint8_t { Signless, Signed, Unsigned };

/// A size, stride or offset that is written `?`.
constexpr int64_t kDynamic = INT64_MIN;

/// A shaped type's dimensions; nothing if it is unranked.
using Shape = std::optional<ArrayRef<int64_t>>;

/// An interned type. The null type is the unknown one, of which every `is...` is false.
class Type {
public:
  Type() = default;
  explicit Type(const Node *node) : node(node) {}
  explicit operator bool() const { return static_cast<bool>(node); }
  bool operator==(const Type &) const = default;

  static Type index(Context &context) { return Type(context.indexType()); }
  static Type integer(Context &context, unsigned width, Signedness sign = Signedness::Signless);
  /// Null if `keyword` names no floating-point type.
  static Type floating(Context &context, StringRef keyword);
  static Type none(Context &context);
  static Type token(Context &context);
  static Type complex(Context &context, Type element);
  static Type tuple(Context &context, ArrayRef<Type> elements);
  static Type function(Context &context, ArrayRef<Type> inputs, ArrayRef<Type> results);
  static Type vector(Context &context, ArrayRef<int64_t> shape, ArrayRef<int64_t> isScalable,
                     Type element);
  static Type tensor(Context &context, Shape shape, Type element, Attribute encoding);
  static Type memref(Context &context, Shape shape, Type element, Attribute layout,
                     Attribute space);
  static Type dialect(Context &context, StringRef spelling);

  TypeKind kind() const { return static_cast<TypeKind>(node->kind); }
  bool is(TypeKind wanted) const { return node && kind() == wanted; }
  bool isIndex() const { return is(TypeKind::Index); }
  bool isFloat() const { return is(TypeKind::Float); }
  bool isInteger() const { return is(TypeKind::Integer); }
  bool isSignless() const { return isInteger() && signedness() == Signedness::Signless; }
  bool isSignless(unsigned bits) const { return isSignless() && width() == bits; }
  bool isShaped() const { return is(TypeKind::Vector) || is(TypeKind::Tensor) || isMemRef(); }
  bool isRanked() const { return isShaped() && node->numbers[0] >= 0; }
  bool isMemRef() const { return is(TypeKind::MemRef); }
  bool hasStaticShape() const { return isRanked() && dynamicSizeCount() == 0; }

  /// The bits of an integer, float or index.
  unsigned width() const { return isIndex() ? 64 : node->numbers[0]; }
  Signedness signedness() const { return static_cast<Signedness>(node->numbers[1]); }
  /// Whether it is a float that LLVM's library can compute with, as `floatSemantics` requires.
  bool hasFloatSemantics() const { return isFloat() && node->numbers[1] >= 0; }
  const llvm::fltSemantics &floatSemantics() const;

  /// The element of a shaped or complex type.
  Type element() const { return Type(node->children[0]); }
  /// The element of a shaped type; any other type itself.
  Type elementOrSelf() const { return isShaped() ? element() : *this; }
  /// A type of this shape with another element.
  Type withElement(Context &context, Type element) const;
  /// Empty if the type is unranked.
  ArrayRef<int64_t> shape() const { return node->numbers.slice(1, rank()); }
  size_t rank() const { return std::max<int64_t>(node->numbers[0], 0); }
  size_t dynamicSizeCount() const { return llvm::count(shape(), kDynamic); }
  /// A flag for each dimension of a vector.
  ArrayRef<int64_t> scalableFlags() const { return node->numbers.drop_front(1 + rank()); }
  /// A memref's layout or a tensor's encoding. Null for the identity layout.
  Attribute layout() const;
  Attribute memorySpace() const;

  /// A tuple's elements, or a function's inputs.
  SmallVector<Type> inputs() const;
  SmallVector<Type> results() const;

  const Node *get() const { return node.get(); }

private:
  Handle<Node> node;
};

/// Whether the two could have the same shape at run time.
bool haveCompatibleShapes(Type a, Type b);

/// Unknown for unknown types, and for dialect types that are only spelled differently.
Proof isSame(Type a, Type b);
inline bool differ(Type a, Type b) { return isSame(a, b) == Proof::No; }

} // namespace alsp::ir
