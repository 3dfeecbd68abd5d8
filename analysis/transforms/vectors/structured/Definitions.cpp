#include "transforms/vectors/structured/StructuredPlan.h"

namespace alsp::transforms {

Definitions::Definitions(const module::Module &module) {
  module.walk([&](const module::Op &op) {
    for (const ir::Value &result : op.results) {
      definers[&result] = &op;
      places[result.name].push_back(op.range.begin);
    }
    for (auto [region, body] : llvm::zip(op.regions, op.bodies)) {
      for (const ir::Value &argument : region.arguments)
        places[argument.name].push_back(op.range.begin);
      for (const module::Block *block : body->blocks)
        for (const ir::Value &argument :
             block->label ? block->label->results : ArrayRef<ir::Value>())
          places[argument.name].push_back(block->label->range.begin);
    }
  });
  for (auto &[name, offsets] : places)
    llvm::sort(offsets);
}

bool Definitions::canLeave(ir::Name name, const module::Op &op) const {
  if (llvm::is_contained(llvm::map_range(op.results, std::mem_fn(&ir::Value::name)), name))
    return false;
  auto found = places.find(name);
  if (found == places.end())
    return true;
  const Offset *next = llvm::lower_bound(found->second, op.range.end);
  return next == found->second.end() || *next >= op.block->body->range.end;
}

} // namespace alsp::transforms
