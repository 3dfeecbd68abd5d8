// Decides which loop transforms to offer on a loop, with which sizes and under which titles.

#include "ide/actions/Actions.h"
#include "module/Import.h"
#include "polyhedral/Iterations.h"
#include "polyhedral/Reductions.h"
#include "polyhedral/model/Extract.h"
#include "transforms/Pipeline.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/LoopPass.h"

namespace alsp::ide {

using namespace transforms;
using ir::counted;
using ir::say;

namespace {

/// More copies than this are more than anyone wants to read in the source.
constexpr int64_t kMostOfferedCopies = 256;

/// The largest of a few usual sizes that makes more than one tile. The shortest loops have none.
std::optional<int64_t> tileSizeFor(std::optional<int64_t> mostTrips) {
  for (int64_t size : {kUsualTile, kUsualTile / 4, kUsualTile / 16})
    if (!mostTrips || *mostTrips > size)
      return size;
  return std::nullopt;
}

std::string titleOfParallelize(const LoopView &loop) {
  if (loop.carried.empty())
    return "Make this loop parallel";
  bool mayRound = false;
  for (size_t i = 0; i < loop.carried.size(); ++i)
    if (std::optional<polyhedral::Reduction> found = reductionOf(loop.nest, loop.index, i))
      mayRound |= rounds(found->kind);
  return say("Make this loop a parallel reduction", mayRound ? " (may round differently)" : "");
}

void offerAll(const LoopView &loop, RefactoringVisitor visit) {
  auto refuse = [&](std::string title, std::string reason) {
    visit({std::move(title), std::move(reason)});
  };
  // With `brief`, that stands for the title before a list of buffers to mark.
  auto offer = [&](std::string title, const LoopTransform &transform, StringRef brief = {}) {
    Verdict verdict = judge(loop, transform);
    if (!verdict.refusal.empty())
      return refuse(std::move(title), std::move(verdict.refusal));
    if (!verdict.marked.empty())
      title = say(brief.empty() ? title : brief, ", and mark ", verdict.marked, " noalias");
    visit({.title = std::move(title),
           .build =
               [&] { return refactorLoop(loop.module.snapshot, loop.nest, loop.index, transform); },
           .cost = Refactoring::Cost::High});
  };
  if (loop.loop.variables.empty())
    return refuse("Transform this loop", "it has no induction variable");
  polyhedral::Interval trips =
      tripsOf(loop.solver, loop.index, loop.id()).value_or(polyhedral::Interval());
  auto isShort = [&] { return say("it has at most ", counted(*trips.most, "iteration")); };

  if (loop.isParallel())
    offer("Make this loop sequential", serialize);
  else
    offer(titleOfParallelize(loop),
          [](const LoopView &view) { return parallelize(view, /*withReductions=*/true); });
  offer("Normalize this loop", normalize);
  if (std::optional<int64_t> size = tileSizeFor(trips.most))
    offer(say("Tile by ", *size), [&](const LoopView &view) { return tile(view, *size); });
  else
    refuse("Tile", isShort());
  if (loop.isParallel()) {
    for (const char *title : {"Interchange", "Unroll"})
      refuse(title, "it is an affine.parallel; make it sequential first");
    return;
  }
  if (Band band(loop, 2); band.loops.size() == 2)
    offer(
        say("Interchange ", loop.name(), " and ", band.loops[1].name()),
        [](const LoopView &view) { return permute(view, {1, 0}); }, "Interchange");
  else
    refuse("Interchange", "no affine.for is perfectly nested in it");
  if (std::string title = say("Unroll by ", kUsualFactor);
      !trips.most || *trips.most > kUsualFactor)
    offer(title, [](const LoopView &view) { return unroll(view, kUsualFactor); });
  else
    refuse(title, isShort());
  if (trips.isSingle() && *trips.most > kMostOfferedCopies)
    refuse("Unroll fully", say("it has ", *trips.most,
                               " iterations, and the limit in an editor is ", kMostOfferedCopies));
  else
    offer("Unroll fully", [](const LoopView &view) { return unroll(view, kFully); });
}

} // namespace

void forEachLoopAction(const document::Snapshot &snapshot, const Site &loop,
                       RefactoringVisitor visit) {
  Offset inName = loop.nameRange().begin + 1;
  std::optional<polyhedral::Nest> nest = polyhedral::nestAt(snapshot, inName);
  if (!nest)
    return;
  Index index = nest->statementAt(inName);
  std::vector<ir::Diagnostic> errors = errorsIn(snapshot, nest->statements[0].range());
  std::string refusal = errors.empty()
                            ? whyNoView(nest->statements[index])
                            : say("its nest has an error on ", summarize(snapshot.text(), errors));
  module::Module module(snapshot);
  if (refusal.empty())
    import(module, nest->statements[index].range(), module::Surroundings::Skip);
  if (!module.errors.empty())
    refusal = summarize(snapshot.text(), module.errors);
  polyhedral::Solver solver(*nest);
  if (refusal.empty())
    offerAll(LoopView(module, solver, index), visit);
  else
    visit({"Transform this loop", refusal});
}

} // namespace alsp::ide
