#pragma once

// Builds the operations of the vector dialect, and turns scalar arithmetic into that of vectors.
// The vectorizers of loops and of linalg operations share it.

#include "dialects/ReductionKind.h"
#include "module/Builder.h"

namespace alsp::transforms {

using VectorShape = ArrayRef<int64_t>;

/// Where a transfer starts, and the dimension of `base` along which each one of the vector runs.
struct TransferPlace {
  ir::Operand base;
  SmallVector<ir::Operand> indices;
  SmallVector<unsigned> directions;
  std::optional<ir::Operand> mask;
};

/// It inserts wherever `b` does. Each `stem` is the name that the new value would like.
class VectorBuilder {
public:
  explicit VectorBuilder(module::Builder &b) : b(b) {}

  ir::Type vectorType(VectorShape shape, ir::Type element);
  ir::Type booleanType() { return ir::Type::integer(b.context(), 1); }
  /// Gives the last operation's only result another name.
  ir::Operand named(StringRef stem);
  /// Has the last operation define `value`, with its name and its uses, in a new type.
  void define(ir::Value &value);

  ir::Operand splat(ir::Attribute scalar, VectorShape shape, StringRef stem);
  /// A value for the lanes that a read leaves out.
  ir::Operand padding(ir::Type element);
  /// The indices from 0 on.
  ir::Operand step(int64_t lanes, StringRef stem);
  ir::Operand createMask(ArrayRef<ir::Operand> sizes, VectorShape shape);
  ir::Operand constantMask(ArrayRef<int64_t> sizes, VectorShape shape);

  ir::Operand broadcast(ir::Operand value, VectorShape shape, StringRef stem);
  /// Dimension k of the result is dimension `order[k]` of the vector.
  ir::Operand transpose(ir::Operand vector, ArrayRef<int64_t> order, StringRef stem);
  ir::Operand reverse(ir::Operand vector, StringRef stem);
  ir::Operand fromElements(ArrayRef<ir::Operand> lanes, StringRef stem);
  /// The lane is a number, or else `kDynamic` with a `position`.
  ir::Operand extract(ir::Operand vector, int64_t lane, ArrayRef<ir::Operand> position,
                      StringRef stem);
  ir::Operand insert(ir::Operand value, ir::Operand vector, int64_t lane,
                     ArrayRef<ir::Operand> position, StringRef stem);

  /// Combines the lanes of a vector of rank 1 from first to last, after `start` if there is one.
  ir::Operand reduce(dialects::ReductionKind kind, ir::Operand vector, ArrayRef<ir::Operand> start,
                     StringRef stem);
  ir::Operand reduceDimensions(dialects::ReductionKind kind, ir::Operand vector, ir::Operand start,
                               ArrayRef<int64_t> dimensions, StringRef stem);

  /// Every lane that the mask sets must be within the base.
  ir::Operand read(const TransferPlace &place, VectorShape shape, ir::Operand padding,
                   StringRef stem);
  /// On a tensor, the operation has the new tensor as its result.
  module::Op &write(ir::Operand vector, const TransferPlace &place, StringRef stem);
  /// Each lane reads the element that lies its offset after `indices`.
  ir::Operand gather(ir::Operand base, ArrayRef<ir::Operand> indices, ir::Operand offsets,
                     ir::Operand mask, ir::Operand passThrough, StringRef stem);

  /// Computes an expression in each lane. `inputs` has a vector for each input of the map.
  ir::Operand expand(affine::Map map, affine::Expr expr, ArrayRef<ir::Operand> inputs,
                     VectorShape shape, const ir::Operand *mask);

  /// Has an operation for which `canWiden` holds work on these operands, which are vectors. It must
  /// stand at the builder's place. A lane that `mask` leaves out divides by 1, so it cannot trap.
  void widen(module::Op &op, ArrayRef<ir::Operand> operands, const ir::Operand *mask);

private:
  ir::OperationDraft startTransfer(StringRef name, ArrayRef<ir::Operand> stored,
                                   const TransferPlace &place, ArrayRef<ir::Operand> padding);
  ir::Operand safeDivisor(ir::Operand divisor, const ir::Operand *mask);

  module::Builder &b;
};

/// Whether it is arithmetic on scalars that does the same to each lane of vectors.
bool canWiden(ir::Context &context, const ir::Operation &op);
/// Whether its operand at this position may stay a scalar when the others are vectors.
bool mayStayScalar(const ir::Operation &op, size_t operand);
/// Whether a vector of this element has the layout that so many elements have in a memref. That of
/// `vector<8xi1>`, for one, is a single byte.
bool isLaidOutAsInMemory(ir::Type element);

/// It is null for a type of which arith has no constants.
ir::Attribute zeroOf(ir::Context &context, ir::Type type);
/// The value that changes no other when it is combined with it, to the last bit. It is null for a
/// type that arith cannot combine.
ir::Attribute exactIdentityOf(ir::Context &context, dialects::ReductionKind kind, ir::Type type);

} // namespace alsp::transforms
