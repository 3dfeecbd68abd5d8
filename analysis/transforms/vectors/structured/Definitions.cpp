#include "transforms/vectors/structured/Definitions.h"

namespace alsp::transforms {

Definitions::Definitions(const module::Module &module) {
  module.walk([&](const module::Op &op) {
    if (op.isModelled() && op.has(ir::trait::kConstant) == Proof::Yes && op.results.size() == 1 &&
        op.results[0].name && op.attribute("value") &&
        op.attribute("value").type() == op.results[0].type)
      constants.try_emplace({op.block, op.attribute("value").get()}, &op);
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

std::optional<ir::Operand> Definitions::constantBefore(ir::Attribute value,
                                                       const module::Op &op) const {
  for (const module::Op *user = &op; user; user = user->parent()) {
    const module::Op *found = constants.lookup({user->block, value.get()});
    if (found && found->range.begin <= user->range.begin)
      return module::useOf(found->results[0]);
    if (user->parent() && user->parent()->has(ir::trait::kIsolatedFromAbove) != Proof::No)
      break;
  }
  return std::nullopt;
}

void Definitions::addConstant(const module::Op &constant) {
  constants[{constant.block, constant.attribute("value").get()}] = &constant;
}

} // namespace alsp::transforms
