#pragma once

// Where the values, names and constants of a module are defined. It is gathered once for all the
// operations of a pass, which must then be changed in the order of the text.

#include "module/Module.h"

namespace alsp::transforms {

class Definitions {
public:
  explicit Definitions(const module::Module &module);

  const module::Op *definerOf(const ir::Operand &operand) const {
    return definers.lookup(operand.value);
  }
  /// Whether a name that is defined within `op` could also be defined just before it.
  bool canLeave(ir::Name name, const module::Op &op) const;

  /// A constant with this value that `op` can use, if there is one.
  std::optional<ir::Operand> constantBefore(ir::Attribute value, const module::Op &op) const;
  void addConstant(const module::Op &constant);

private:
  llvm::DenseMap<const ir::Value *, const module::Op *> definers;
  /// The places of each name's definitions, in order.
  llvm::DenseMap<ir::Name, SmallVector<Offset, 1>> places;
  /// The first constant of each value in each block.
  llvm::DenseMap<std::pair<const module::Block *, const ir::Node *>, const module::Op *> constants;
};

} // namespace alsp::transforms
