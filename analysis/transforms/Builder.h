#pragma once

#include "dialects/affine/Canonical.h"
#include "transforms/Module.h"

namespace alsp::transforms {

/// Makes the operations that take the place of one. A value is handled as an operand that uses it.
class Builder final : public dialects::ValueOracle {
public:
  /// Returns whether it has replaced the operation with what it built.
  using Rewrite = llvm::function_ref<bool(Builder &, ir::Operation &)>;

  /// Offers each operation to `rewrite`, an owner before those in its regions. The last operation
  /// that replaces one gets its discardable attributes. Returns whether any was replaced.
  static bool rewriteAll(Module &module, Rewrite rewrite);

  ir::Context &context() { return module.context; }
  /// The operation, as it was, around the one that is being replaced. Null if it was not imported.
  const ir::Operation *parent() const { return owner; }
  /// What new operations map back to.
  Range source;

  /// The operation, as it was, that gave a value before the one that is being replaced.
  const ir::Operation *definerOf(const ir::Operand &operand) const {
    return definers.lookup(operand.value);
  }
  std::optional<dialects::MapUse> applyOf(const ir::Operand &operand) override;
  std::optional<int64_t> constantOf(const ir::Operand &operand) override;
  bool isSymbol(const ir::Operand &operand) override {
    return module.symbols.contains(operand.value) || constantOf(operand);
  }

  /// A draft of a modelled operation.
  ir::OperationDraft start(StringRef name, ArrayRef<ir::Operand> operands);
  /// Adds it with a new result. `stem` suggests a name.
  ir::Operand finish(ir::OperationDraft &draft, ir::Type result, StringRef stem);
  /// Adds it with the results and regions of the operation that it replaces.
  void finishAs(ir::OperationDraft &draft, const ir::Operation &old);
  /// Adds it as it is.
  void finish(ir::OperationDraft &draft);
  /// Makes a region of what `fill` adds, which is given the arguments.
  ir::Region region(ArrayRef<ir::Type> argumentTypes, ArrayRef<StringRef> stems,
                    llvm::function_ref<void(ArrayRef<ir::Operand>)> fill);

  MutableArrayRef<ir::Operation *> keep(ArrayRef<ir::Operation *> statements) {
    return ir::copyInto(module.arena, statements);
  }

  ir::Operand index(int64_t value);
  ir::Operand constant(ir::Attribute value, StringRef stem);
  /// An operation of arith whose result has the type of its last operand.
  ir::Operand arith(StringRef name, ArrayRef<ir::Operand> operands, ir::Attribute overflow = {});
  ir::Operand compare(StringRef predicate, ir::Operand lhs, ir::Operand rhs);

  void setAttribute(ir::Operation &op, StringRef name, ir::Attribute value);

  /// Suggests a better name for a value, if it is new and no constant.
  void suggestName(ir::Operand value, std::string stem);
  /// Has all uses of `old` use `value`, which takes over the name if it can.
  void replace(const ir::Value &old, ir::Operand value);
  /// Reports that the operation has no such form.
  void refuse(Range range, std::string reason);
  /// Tells the user why an operation is left as it is.
  void remark(Range range, std::string reason) {
    module.remarks.push_back({range, std::move(reason)});
  }

private:
  Builder(Module &module, Rewrite rewrite) : module(module), rewrite(rewrite) {}

  std::vector<ir::Operation *> rewriteRun(ArrayRef<ir::Operation *> statements);
  void rebind(ArrayRef<ir::Operation *> statements);
  void nameNewValues();
  void carryAttributes(const ir::Operation &old, ir::Operation &made);

  struct Unnamed {
    ir::Value *value;
    std::string stem;
    bool isConstant = false;
  };
  Unnamed *findUnnamed(ir::Operand value);

  Module &module;
  Rewrite rewrite;
  const ir::Operation *owner = nullptr;
  std::vector<ir::Operation *> *output = nullptr;
  llvm::DenseMap<const ir::Value *, const ir::Operation *> definers;
  std::vector<Unnamed> unnamed;
  /// The new names in the regions around here, each with the next number to try after it.
  llvm::DenseMap<ir::Name, unsigned> taken;
  /// How to restore `taken` on leaving a region; zero for a name that was absent.
  std::vector<std::pair<ir::Name, unsigned>> undo;
  std::vector<ir::Name> given;
  bool hasReplaced = false;
};

/// The attributes that an operation's definition does not declare.
SmallVector<ir::NamedAttribute> discardableAttributesOf(const ir::Operation &op);

/// `p_1`, as a name for `%p#1`.
std::string stemOfPackResult(ir::Name pack, uint32_t number);

} // namespace alsp::transforms
