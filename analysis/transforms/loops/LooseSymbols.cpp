#include "transforms/loops/LooseSymbols.h"

#include "dialects/Views.h"
#include "dialects/affine/MapUse.h"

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

bool hasRegionResultInMap(const polyhedral::Nest &nest, polyhedral::Index loop) {
  const polyhedral::Statement &own = nest.statements[loop];
  llvm::DenseSet<const Value *> derived;
  auto isIndex = [](const Value &result) { return result.type.isIndex(); };
  bool reachesSiblings = own.parent != polyhedral::kNone && llvm::any_of(own.op->results, isIndex);
  for (polyhedral::Index i = loop; i < nest.statements[reachesSiblings ? own.parent : loop].end;
       ++i) {
    const polyhedral::Statement &statement = nest.statements[i];
    const Operation &op = *statement.op;
    auto isDerived = [&](const Operand &each) {
      return derived.contains(statement.uses[&each - op.operands.data()].value);
    };
    bool computes = op.regions.empty() && op.has(trait::kPure) == Proof::Yes;
    if (!computes && !derived.empty() && op.isModelled() &&
        llvm::any_of(dialects::mapUsesOf(op), [&](const dialects::MapUse &use) {
          return llvm::any_of(use.operands, isDerived);
        }))
      return true;
    if (computes ? llvm::any_of(op.operands, isDerived)
                 : !op.regions.empty() && i < own.end && statement.parent != polyhedral::kNone)
      for (const Value &result : llvm::make_filter_range(op.results, isIndex))
        derived.insert(&result);
  }
  return false;
}

} // namespace alsp::transforms
