#pragma once

// Builds affine loops, conditions and index computations from the expressions of a transform.

#include "dialects/ReductionKind.h"
#include "module/Builder.h"
#include "transforms/loops/Overflow.h"

namespace alsp::transforms {

using Operands = SmallVector<ir::Operand>;

/// The constraints of an `affine.if`.
struct Condition {
  Exprs nonNegative;
  Exprs zero;
};

class LoopBuilder : public module::Builder {
public:
  LoopBuilder(module::Module &module, MapInputs inputs)
      : Builder(module), inputs(std::move(inputs)) {}

  MapInputs inputs;

  /// Takes the results from `op`, so that the operation that ends up around it or after it can have
  /// them, and gives it new ones.
  MutableArrayRef<ir::Value> takeResults(Op &op);
  /// New results like those that were taken, such as `%sum_part` for `%sum`.
  MutableArrayRef<ir::Value> partialResults(ArrayRef<ir::Value> results);

  /// Creates an `affine.for` that has no bounds yet. It carries values like `carried`.
  Op &createFor(ir::Value variable, ArrayRef<ir::Value> carried, ArrayRef<ir::Operand> inits);
  /// Creates an `affine.parallel` that has no bounds yet.
  Op &createParallel(ArrayRef<ir::Value> variables, ir::Attribute reductions);
  /// Creates an `affine.if` with these results. It has an `else` if it has results, or `needsElse`.
  Op &createIf(ArrayRef<Expr> nonNegative, ArrayRef<Expr> zero, MutableArrayRef<ir::Value> results,
               bool needsElse);
  /// Ends the block with an `affine.yield`, unless there are no values.
  void yield(module::Block &block, ArrayRef<ir::Operand> values);

  /// Gives a loop of either kind one extent for each of its variables.
  void setBounds(Op &loop, ArrayRef<Extent> extents);
  void setForBounds(Op &loop, const dialects::OwnedUse &lower, const dialects::OwnedUse &upper,
                    int64_t step);
  /// The identity of a float minimum or maximum is an infinity or a NaN, which fast-math flags may
  /// rule out. This takes them from the operations of that kind in the loop.
  void admitIdentity(const Op &loop, dialects::ReductionKind kind);
  void setInits(Op &loop, ArrayRef<ir::Operand> inits);

  /// Creates an `affine.apply`, or a constant. Its one result is for the caller to set.
  Op &compute(Expr expr);
  ir::Operand compute(Expr expr, StringRef stem);
  ir::Operand extremum(bool isMax, ArrayRef<Expr> entries, StringRef stem);
  /// Computes the clamps of a variable of `loop` before the outermost loop that they can leave.
  void computeClamps(Op &loop, ir::Name variable, ArrayRef<Clamp> clamps);

  /// Gives a loop a copy of its arguments, which all uses of the carried ones follow. Returns the
  /// old variables, which still have their uses.
  MutableArrayRef<ir::Value> detachVariables(Op &loop, size_t count);
  /// Moves all that follows `op` in its block to the start of `block`.
  static void moveFollowing(Op &op, module::Block &block);
  /// Puts all of a loop's body under an `affine.if`. Where that fails, it passes its values on.
  void guardBody(Op &loop, ArrayRef<Expr> nonNegative, ArrayRef<Expr> zero);
  /// Runs the body where one of the conditions holds. Each has a copy of it.
  void guardBody(Op &loop, ArrayRef<Condition> conditions);
  /// Moves operations from within a loop to the present place, just before it. A value keeps its
  /// name unless that is written again after the loop.
  void moveOut(const LoopView &loop, ArrayRef<Op *> ops);
};

/// The operations of a block, without its terminator.
std::vector<Op *> statementsOf(module::Block &block);

/// The operands of the `affine.yield` that ends the block, if there is one.
MutableArrayRef<ir::Operand> yieldedBy(module::Block &block);

} // namespace alsp::transforms
