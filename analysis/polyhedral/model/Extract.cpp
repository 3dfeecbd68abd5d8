#include "polyhedral/model/Extract.h"

#include "polyhedral/model/NestReader.h"
#include "polyhedral/model/Roots.h"

namespace alsp::polyhedral {

using namespace ir;

std::string doubtAbout(const document::Scope &scope) {
  for (uint32_t depth = scope.depth(); depth > 1; --depth) {
    const document::Frame &frame = scope.at(depth);
    const Operation &owner = *frame.owner;
    if (frame.block > 0)
      return "it is not known when its block is reached";
    if (owner.symbol || owner.has(trait::kIsolatedFromAbove) == Proof::Yes)
      break;
    // The variables of a loop are parameters to the nests within it.
    if (!isModelledLoop(owner) && controlOf(owner) != Control::Once)
      return doubtWithin(owner);
  }
  return {};
}

NestFinder::NestFinder(const document::Snapshot &snapshot, Offset largest)
    : snapshot(snapshot), largest(largest) {}

NestFinder::~NestFinder() = default;

bool NestFinder::startsNest(const Operation &op) const { return isRoot(op, largest); }

void NestFinder::enter(const document::Visit &visit) {
  if (!reader && startsNest(*visit.op)) {
    reader = std::make_unique<NestReader>(snapshot, visit.scope, reads, doubtAbout(visit.scope));
    updateCallers(callers, snapshot, visit.scope);
    prepare(*reader);
  }
  if (reader)
    reader->enter(visit);
}

void NestFinder::enterRegion(const Region &region, ArrayRef<ValueFacts>) {
  if (reader)
    reader->enterRegion(region);
}

void NestFinder::leaveRegion() {
  if (reader)
    reader->leaveRegion();
}

void NestFinder::leave(const Operation &) {
  if (std::optional<Nest> nest = reader ? reader->leave() : std::nullopt) {
    reader.reset();
    nest->callers = callers;
    found(std::move(*nest));
  }
}

void forEachNest(const document::Snapshot &snapshot, Range range,
                 llvm::function_ref<void(Nest)> visit, Offset largest) {
  struct Finder final : NestFinder {
    using NestFinder::NestFinder;
    void found(Nest nest) override {
      if (covered.contains(nest.statements[0].range()))
        visit(std::move(nest));
    }
    llvm::function_ref<void(Nest)> visit;
    Range covered;
  };
  Finder finder(snapshot, largest);
  finder.visit = visit;
  finder.covered = widened(snapshot, range, largest);
  snapshot.walk(finder.covered, finder);
}

std::optional<Nest> nestAt(const document::Snapshot &snapshot, Offset offset, Offset largest) {
  std::optional<Nest> result;
  forEachNest(
      snapshot, Range::at(offset),
      [&](Nest nest) {
        if (nest.statements[0].range().touches(Range::at(offset)))
          result = std::move(nest);
      },
      largest);
  return result;
}

} // namespace alsp::polyhedral
