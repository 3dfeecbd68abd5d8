#pragma once

// Runs a pattern over a module. A pattern is a function that builds what takes the place of one
// operation. As in MLIR's dialect conversion, operands keep their old values until the pass ends,
// so a pattern sees the operations that defined them as they were.

#include "dialects/Views.h"
#include "dialects/affine/Canonical.h"
#include "module/Builder.h"

namespace alsp::transforms {

using module::Module;
using module::Op;

class PatternBuilder final : public module::Builder, public dialects::ValueOracle {
public:
  /// Returns whether what it has built replaces the operation.
  using Pattern = llvm::function_ref<bool(PatternBuilder &, Op &)>;

  /// Offers each operation to `pattern`, an owner before those in its regions. The last operation
  /// that replaces one gets its discardable attributes. Returns whether any was replaced.
  static bool rewriteAll(Module &module, Pattern pattern);

  /// The operation, as it was, around the one that is being replaced. Null if it was not imported.
  const Op *parent() const { return owner; }
  /// The operation, as it was, that gave a value before the one that is being replaced.
  const Op *definerOf(const ir::Operand &operand) const { return definers.lookup(operand.value); }

  std::optional<dialects::MapUse> applyOf(const ir::Operand &operand) override;
  std::optional<int64_t> constantOf(const ir::Operand &operand) override;
  bool isSymbol(const ir::Operand &operand) override {
    return module.symbols.contains(operand.value) || constantOf(operand);
  }

  /// Suggests a better name for a value, if it is new and no constant.
  void suggestName(ir::Operand value, StringRef stem);
  /// Has all uses of `old` use `value`, which takes over the name if it can.
  void replace(const ir::Value &old, ir::Operand value);
  /// Reports that the operation has no such form.
  void refuse(LocalRange range, std::string reason);
  /// Tells the user why an operation is left as it is.
  void remark(LocalRange range, std::string reason);

private:
  PatternBuilder(Module &module, Pattern pattern) : Builder(module), pattern(pattern) {}

  void rewriteBody(const module::Body &body);
  void rewriteOne(Op &op);
  void carryAttributes(const Op &old, Op &made);
  Op *newDefinerOf(ir::Operand value) const;

  Pattern pattern;
  const Op *owner = nullptr;
  llvm::DenseMap<const ir::Value *, const Op *> definers;
  bool hasReplaced = false;
};

} // namespace alsp::transforms
