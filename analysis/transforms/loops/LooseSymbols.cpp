#include "transforms/loops/LooseSymbols.h"

#include "dialects/Views.h"

namespace alsp::transforms {

using namespace ir;

llvm::DenseSet<const Value *> sourcesOfLooseSymbols(const module::Module &module,
                                                    ArrayRef<module::Op *> ops) {
  llvm::DenseSet<const Value *> sources;
  auto isSource = [&](const Value &result) { return sources.contains(&result); };
  for (const module::Op *op : llvm::reverse(ops)) {
    ArrayRef<Operand> inputs;
    if (op->has(trait::kPure) == Proof::Yes && llvm::any_of(op->results, isSource))
      inputs = op->operands;
    else if (dialects::isOp<dialects::ApplyOp>(*op))
      inputs = op->operands.drop_front(op->attribute("map").map().dimCount());
    for (const Operand &input : inputs)
      if (const Value *value = module.current(input).value; !module.symbols.contains(value))
        sources.insert(value);
  }
  return sources;
}

} // namespace alsp::transforms
