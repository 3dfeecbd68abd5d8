#include "transforms/memory/KnownElements.h"

namespace alsp::transforms {

KnownElements::Entry KnownElements::entryOf(const Op &owner) {
  if (controlOf(owner) == ir::Control::IntegerSet)
    return Entry::Once;
  std::optional<ir::LoopParts> loop = loopPartsOf(owner);
  return loop && !loop->isParallel ? Entry::Repeatedly : Entry::Concurrently;
}

const MemoryUse *KnownElements::find(Index location, bool inThisThread) const {
  if (const MemoryUse *use = known.lookup(location))
    return use;
  return outer && !(inThisThread && entry == Entry::Concurrently)
             ? outer->find(location, inThisThread)
             : nullptr;
}

const polyhedral::Premise *KnownElements::premiseFor(Index location) const {
  if (auto found = lost.find(location); found != lost.end())
    return &found->second;
  return outer ? outer->premiseFor(location) : nullptr;
}

void KnownElements::add(const MemoryUse &use) {
  known[use.location] = &use;
  lost.erase(use.location);
  index.insert(use);
}

void KnownElements::forgetBy(const Op &op, bool byReads) {
  auto forget = [&](const polyhedral::Footprint &footprint, const polyhedral::Premise &premise) {
    Index location = MemoryUse::of(footprint).location;
    known.erase(location);
    if (!premise.empty())
      lost[location] = premise;
  };
  if (model.isBarrier(op))
    index.removeExposed(forget);
  for (const MemoryUse *use : model.usesOf(op)) {
    if (byReads ? !use->reads : !use->writes)
      continue;
    index.remove(*use, forget);
    lost.erase(use->location);
  }
  if (outer && entry == Entry::Once)
    outer->forgetBy(op, byReads);
}

} // namespace alsp::transforms
