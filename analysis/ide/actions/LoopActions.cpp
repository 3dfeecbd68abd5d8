#include "ide/actions/Actions.h"
#include "polyhedral/Iterations.h"
#include "polyhedral/Reductions.h"
#include "polyhedral/model/Extract.h"
#include "transforms/Passes.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/Rounds.h"
#include "transforms/loops/Transforms.h"

namespace alsp::ide {

using namespace transforms;
using ir::counted;
using ir::say;

namespace {

/// More copies than this are more than anyone wants to read in the source.
constexpr int64_t kMostOfferedCopies = 256;

/// The largest of a few usual sizes that makes more than one tile. Nothing for the shortest loops.
std::optional<int64_t> tileSizeFor(std::optional<int64_t> mostTrips) {
  for (int64_t size : {kUsualTile, kUsualTile / 4, kUsualTile / 16})
    if (!mostTrips || *mostTrips > size)
      return size;
  return std::nullopt;
}

std::string titleOfParallelize(const Subject &loop) {
  if (loop.carried.empty())
    return "Make this loop parallel";
  bool rounds = false;
  for (size_t i = 0; i < loop.carried.size(); ++i)
    if (std::optional<polyhedral::Reduction> found = reductionOf(loop.nest, loop.index, i))
      rounds |= found->rounds();
  return say("Make this loop a parallel reduction", rounds ? " (may round differently)" : "");
}

void offerAll(const Subject &loop, RefactoringVisitor visit) {
  auto offer = [&](std::string title, const Plan &plan) {
    if (!plan.refusal.empty())
      visit({std::move(title), plan.refusal});
    else if (plan.growth > mostGrowthOf(loop.snapshot.text()))
      visit({std::move(title), "the copies of its body would be too large"});
    else
      visit({.title = std::move(title),
             .build = [&] { return editsFor(loop, plan); },
             .cost = Refactoring::Cost::High});
  };
  if (loop.loop.variables.empty())
    return offer("Transform this loop", {"it has no induction variable"});
  polyhedral::Interval trips =
      tripsOf(loop.solver, loop.index, loop.id()).value_or(polyhedral::Interval());
  auto isShort = [&] { return Plan{say("it has at most ", counted(*trips.most, "iteration"))}; };
  Plan isParallel{"it is an affine.parallel; make it sequential first"};

  if (loop.isParallel())
    offer("Make this loop sequential", serialize(loop));
  else
    offer(titleOfParallelize(loop), parallelize(loop, /*withReductions=*/true));
  offer("Normalize this loop", normalize(loop));
  if (std::optional<int64_t> size = tileSizeFor(trips.most))
    offer(say("Tile by ", *size), tile(loop, *size));
  else
    offer("Tile", isShort());
  if (loop.isParallel()) {
    offer("Interchange", isParallel);
    offer("Unroll", isParallel);
    return;
  }
  if (Band band(loop, 2); band.loops.size() == 2)
    offer(say("Interchange ", loop.name(), " and ", band.loops[1].name()), permute(loop, {1, 0}));
  else
    offer("Interchange", {"no affine.for is perfectly nested in it"});
  offer(say("Unroll by ", kUsualFactor),
        !trips.most || *trips.most > kUsualFactor ? unroll(loop, kUsualFactor) : isShort());
  offer("Unroll fully",
        trips.isSingle() && *trips.most > kMostOfferedCopies
            ? Plan{say("it has ", *trips.most, " iterations, and the limit in an editor is ",
                       kMostOfferedCopies)}
            : unroll(loop, kFully));
}

} // namespace

void forEachLoopAction(const document::Snapshot &snapshot, const Site &loop,
                       RefactoringVisitor visit) {
  Offset inName = loop.nameOffset() + 1;
  std::optional<polyhedral::Nest> nest = polyhedral::nestAt(snapshot, inName);
  if (!nest)
    return;
  Index index = nest->statementAt(inName);
  std::vector<ir::Diagnostic> errors = errorsIn(snapshot, nest->statements[0].range());
  std::string refusal = errors.empty()
                            ? whyNoSubject(nest->statements[index])
                            : say("its nest has an error on ", summarize(snapshot.text(), errors));
  polyhedral::Solver solver(*nest);
  if (refusal.empty())
    offerAll(Subject(snapshot, solver, index), visit);
  else
    visit({"Transform this loop", refusal});
}

} // namespace alsp::ide
