#pragma once

// Makes, copies and replaces the operations of a module. A value is handled as an operand that uses
// it. When all changes are made, `Module::finishChanges` must be called.

#include "module/Module.h"

namespace alsp::module {

/// What stands for each value in a copy. A value that is missing stands for itself.
using ValueMap = llvm::DenseMap<const ir::Value *, ir::Operand>;

class Builder {
public:
  explicit Builder(Module &module) : module(module) {}

  Module &module;
  /// The text that new operations map back to.
  LocalRange source;

  ir::Context &context() { return module.context; }

  // New operations go to the place that was chosen last, one after another.
  void insertBefore(Op &op) { point = {op.block, op.getIterator()}; }
  void insertAfter(Op &op) { point = {op.block, std::next(op.getIterator())}; }
  void insertAtStart(Block &block) { point = {&block, block.ops.begin()}; }
  void insertAtEnd(Block &block) { point = {&block, block.ops.end()}; }
  /// Moves an operation here.
  void insert(Op &op) { point.block->insert(point.position, op); }
  /// Calls `build`, and then goes back to the present place.
  void keepingPlace(llvm::function_ref<void()> build);

  /// Calls `build` to put something in the place of `op`. It may leave `op` there, move it or erase
  /// it. What it makes has the location of `op`, and the comments around `op` stay around it all.
  void rewrite(Op &op, llvm::function_ref<void()> build);

  /// Starts a modelled operation.
  ir::OperationDraft start(StringRef name, ArrayRef<ir::Operand> operands);
  /// A new value, which would like to be called `%stem`.
  ir::Value value(ir::Type type, StringRef stem);
  /// New values that share one name, as `%stem:2` does.
  MutableArrayRef<ir::Value> pack(ArrayRef<ir::Type> types, StringRef stem);
  /// A region for a draft. It gets one empty block.
  ir::Region region(ArrayRef<ir::Value> arguments);

  Op &create(ir::OperationDraft &draft);
  /// Creates it with one new result.
  ir::Operand create(ir::OperationDraft &draft, ir::Type result, StringRef stem);
  /// Creates it with the results and the regions of `old`.
  Op &createInPlaceOf(ir::OperationDraft &draft, const Op &old);
  /// Inserts a copy of `op`, whose values have the names of the old ones and are added to `map`.
  Op &clone(const Op &op, ValueMap &map);
  ir::Operand lookup(const ValueMap &map, ir::Operand operand) const;

  /// Gives a region new arguments like its present ones, and returns the old. Their uses stay.
  MutableArrayRef<ir::Value> renewArguments(Op &op, size_t region = 0);

  ir::Operand constant(ir::Attribute value, StringRef stem);
  ir::Operand index(int64_t value);
  /// An operation of arith whose result has the type of its last operand.
  ir::Operand arith(StringRef name, ArrayRef<ir::Operand> operands, ir::Attribute overflow = {});
  ir::Operand compare(StringRef predicate, ir::Operand lhs, ir::Operand rhs);

  /// The operation before the present place, which is the one that was inserted last.
  Op *last() const {
    return point.position == point.block->ops.begin() ? nullptr : &*std::prev(point.position);
  }

private:
  Op &copyOf(const Op &op, ValueMap &map);
  MutableArrayRef<ir::Value> copyOf(ArrayRef<ir::Value> values, ValueMap &map);

  struct Point {
    Block *block = nullptr;
    Block::Position position;
  };
  Point point;
  std::array<ir::OperationHead, 16> recentHeads;
  const Op *origin = nullptr;
};

} // namespace alsp::module
