#include "transforms/vectors/structured/OperandOverlap.h"

#include "ir/Wording.h"
#include "polyhedral/memory/Footprint.h"
#include "polyhedral/model/Buffers.h"

namespace alsp::transforms {

using namespace polyhedral;
using ir::say;

namespace {

/// The lanes of an access of a structured operation are its loops.
bool mayShareElement(Solver &solver, const Access &a, const Access &b) {
  const Nest &nest = solver.nest;
  Pairing pairing{a.lanes[0]};
  System system(nest, pairing);
  system.enter(a).requireLanes(b, /*inSecond=*/true);
  if (a.frame == b.frame && a.layout == Layout::OneToOne &&
      a.coordinates.size() == b.coordinates.size()) {
    for (auto [here, there] : llvm::zip(a.coordinates, b.coordinates))
      system.require({equal(here, pairing.second(nest, there))});
  } else if (a.address && b.address) {
    LinearForm there = pairing.second(nest, *b.address);
    system.require({below(*a.address, there + b.width)});
    system.require({below(there, *a.address + a.width)});
  } else if (a.frame == b.frame && a.coordinates == b.coordinates) {
    return llvm::any_of(a.lanes, [&](Id lane) {
      return llvm::none_of(a.subscripts,
                           [&](const LinearForm &each) { return each == LinearForm::of(lane); });
    });
  }
  Clause differ;
  for (Id lane : a.lanes)
    llvm::append_range(differ,
                       negationOf(equal(LinearForm::of(lane), LinearForm::of(secondOf(lane)))));
  return Set(solver, system.require(differ)).isEmpty() != Proof::Yes;
}

/// Loops that are all parallel promise distinct elements, so an unknown layout is no bar to them.
bool isSelfOverlapABar(Solver &solver, const Access &write, bool isAllParallel) {
  const Nest &nest = solver.nest;
  if (write.layout != Layout::AsPassed || !nest.callers)
    return !(isAllParallel && write.layout == Layout::Unknown) && mayOverlapItself(solver, write);
  const Buffer &buffer = nest.buffers[write.buffer];
  Aliasing aliasing = nest.callers->between(buffer, buffer);
  if (aliasing != Aliasing::Visible && aliasing != Aliasing::Never && !isAllParallel)
    solver.premise.add(nest, write.buffer, write.buffer, aliasing);
  return aliasing == Aliasing::Visible;
}

std::string whyPairOverlaps(Solver &solver, const Access &a, const Access &b, bool isAllParallel) {
  const Nest &nest = solver.nest;
  if (a.object.isApartFrom(b.object))
    return "";
  if (a.buffer == b.buffer)
    return mayShareElement(solver, a, b)
               ? say("one iteration may write an element of ", a.memref, " that another ",
                     b.writes() ? "writes" : "reads", a.memref == b.memref ? "" : " as " + b.memref)
               : "";
  auto [first, second] = std::minmax(a.buffer, b.buffer);
  Separation separation = separationOf(nest.buffers[first], nest.buffers[second]);
  if (separation == Separation::Apart)
    return "";
  if (separation == Separation::Unknown || !nest.callers)
    return isAllParallel ? "" : say(a.memref, " and ", b.memref, " may be one buffer");
  Aliasing aliasing = nest.callers->between(nest.buffers[first], nest.buffers[second]);
  if (aliasing == Aliasing::Visible)
    return say("a call in this file makes ", a.memref, " and ", b.memref, " one buffer");
  if (aliasing != Aliasing::Never && !isAllParallel)
    solver.premise.add(nest, first, second, aliasing);
  return "";
}

} // namespace

std::string whyOperandsOverlap(Solver &solver, Index statement, bool isAllParallel) {
  ArrayRef<Access> accesses = solver.nest.accessesIn(statement);
  if (llvm::is_contained(solver.nest.obstacles, statement))
    return "it is not known which elements it touches";
  for (const Access &write : accesses)
    if (write.writes() && isSelfOverlapABar(solver, write, isAllParallel))
      return say("two elements of ", write.memref, " may lie at one address");
  for (const Access &write : accesses)
    for (const Access &other : accesses)
      if (write.writes() && &write != &other && !write.lanes.empty())
        if (std::string reason = whyPairOverlaps(solver, write, other, isAllParallel);
            !reason.empty())
          return reason;
  return "";
}

} // namespace alsp::transforms
