#include "transforms/memory/LoopContents.h"

namespace alsp::transforms {

using namespace ir;

void forEachDefinition(Op &op, llvm::function_ref<void(Value &)> visit) {
  llvm::for_each(op.results, visit);
  for (auto [region, body] : llvm::zip(op.regions, op.bodies)) {
    llvm::for_each(region.arguments, visit);
    for (module::Block *block : body->blocks)
      if (block->label)
        llvm::for_each(block->label->results, visit);
  }
}

LoopContents::LoopContents(MemoryModel &model, Op &loop) : model(model) {
  for (const Value &argument : loop.regions[0].arguments)
    definers[&argument] = &loop;
  walk(*loop.bodies[0], [&](Op &op) {
    ops.push_back(&op);
    llvm::append_range(uses, model.usesOf(op));
    if (!barrier && model.isBarrier(op))
      barrier = &op;
    forEachDefinition(op, [&](const Value &value) { definers[&value] = &op; });
  });
}

LoopContents::Obstacle
LoopContents::obstacleTo(const polyhedral::Footprint &kept, bool isWritten,
                         llvm::function_ref<bool(const MemoryUse &)> isIgnored) {
  if (barrier && model.buffers.isExposed(kept.access->buffer))
    return {barrier};
  std::optional<polyhedral::FootprintIndex> &index = indices[isWritten ? 1 : 0];
  if (!index) {
    index.emplace(model.buffers);
    for (const MemoryUse *use : uses)
      if (isWritten || use->writes)
        index->insert(*use);
  }
  return {.conflict = index->find(kept, [&](const polyhedral::Footprint &other) {
    return isIgnored && isIgnored(MemoryUse::of(other));
  })};
}

std::string LoopContents::Obstacle::explain(MemoryModel &model,
                                            const polyhedral::Footprint &kept) const {
  if (!barrier)
    return conflict.other ? explainOverlap(model.solver, kept, *conflict.other) : "";
  Effects effects = declaredEffectsOf(*barrier);
  std::string name = abbreviate(barrier->name.text(), 60);
  return effects.touchesAnything || !effects.mayNotReturn
             ? say("it is not known what the ", name, " in the loop does to memory")
             : say("the ", name, " in the loop may stop the program");
}

} // namespace alsp::transforms
