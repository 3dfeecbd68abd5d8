#include "ide/actions/LoopMenu.h"

#include "dialects/ReductionKind.h"
#include "ide/actions/Answers.h"
#include "transforms/fusion/Fusion.h"
#include "transforms/loops/Band.h"
#include "transforms/memory/Memory.h"
#include "transforms/vectors/Vectorize.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace alsp::ide {

using namespace transforms;
using ir::counted;
using ir::say;

namespace {

/// More copies than this are more than anyone wants to read in the source.
constexpr int64_t kMostOfferedCopies = 256;
constexpr const char *kLetRound = "Let floats round differently";
constexpr const char *kIsParallel = "it is an affine.parallel; make it sequential first";

/// An action that asks nothing and never reassociates.
LoopAction plainAction(std::string title, Plan (*transform)(const LoopView &)) {
  return {.title = std::move(title),
          .transform = [transform](const LoopView &loop, bool) { return transform(loop); }};
}

LoopAction refusedAction(std::string title, std::string reason) {
  return {.title = std::move(title), .refusal = std::move(reason)};
}

bool hasAtMost(const LoopChoice &choice, int64_t trips) {
  return choice.trips.most && *choice.trips.most <= trips;
}

std::string isShort(const LoopChoice &choice) {
  return say("it has at most ", counted(*choice.trips.most, "iteration"));
}

/// The variables of a loop and of those that are perfectly nested in it.
SmallVector<std::string> variablesOfBand(const LoopView &loop) {
  Band band(loop);
  SmallVector<std::string> names;
  for (size_t depth = 0; depth < band.ids.size(); ++depth)
    names.push_back(say(band.name(depth)));
  return names;
}

bool holdsLoop(const LoopView &loop) {
  return llvm::any_of(llvm::seq(loop.index + 1, loop.statement.end),
                      [&](Index each) { return !loop.nest.variablesOf(each).empty(); });
}

/// An action such as "Unroll by 4", which asks for the one number. It has no transform yet.
std::pair<LoopAction, int64_t> actionByFactor(const LoopChoice &choice, const char *verb,
                                              std::string prompt, int64_t usual) {
  NumberList factor = choice.input ? readNumbers(*choice.input, 2, 1) : NumberList{{usual}};
  LoopAction action{.title = factor.mistake.empty() ? say(verb, " by ", factor.spell()) : verb,
                    .question = Question{verb, std::move(prompt), say(usual)},
                    .refusal = factor.mistake};
  if (!choice.input && hasAtMost(choice, 2))
    action.question.reset();
  return {std::move(action), factor.mistake.empty() ? factor.numbers[0] : 0};
}

std::string whyTooManyCopies(int64_t copies) {
  return copies > kMostOfferedCopies
             ? say("the limit in an editor is ", kMostOfferedCopies, " copies")
             : "";
}

LoopAction parallelizeAction(const LoopChoice &choice) {
  if (choice.loop.isParallel())
    return plainAction("Make this loop sequential", serialize);
  SmallVector<dialects::ReductionKind> kinds = reductionKindsOf(choice.loop);
  bool mayRound = llvm::any_of(kinds, dialects::rounds);
  bool reduces = !kinds.empty() || !choice.loop.carried.empty();
  return {
      .title = reduces ? say("Make this loop a parallel reduction",
                             mayRound ? " (may round differently)" : "")
                       : "Make this loop parallel",
      // After another step, a loop may have a reduction that the title does not announce.
      .transform = [reduces](const LoopView &loop, bool) { return parallelize(loop, reduces); }};
}

LoopAction tileAction(const LoopChoice &choice) {
  // The usual size is the largest of a few that makes more than one tile.
  int64_t usual = kUsualTile;
  while (usual > 1 && hasAtMost(choice, usual))
    usual /= 4;
  if (usual == 0 && !choice.input)
    return refusedAction("Tile", isShort(choice));
  SmallVector<std::string> names = variablesOfBand(choice.loop);
  Question question{"Tile",
                    names.size() == 1 ? say("Tile size of ", names[0])
                                      : say("Tile sizes of ", llvm::join(names, ", "),
                                            " (one for all, or one each; 0 leaves a loop whole)"),
                    say(std::max<int64_t>(usual, 2))};
  NumberList sizes = choice.input ? readNumbers(*choice.input, 0) : NumberList{{usual}};
  if (!sizes.mistake.empty())
    return {.title = "Tile", .question = question, .refusal = sizes.mistake};
  // The loops after those of a list stay whole.
  SmallVector<int64_t> each = sizes.numbers;
  size_t listed = each.size() > 1 ? each.size() : 0;
  if (listed > 0)
    each.push_back(0);
  return {.title = say("Tile by ", sizes.spell()),
          .question = question,
          .transform = [=](const LoopView &loop,
                           bool reassociates) { return tile(loop, each, listed, reassociates); },
          .reassociation = kLetRound};
}

LoopAction interchangeAction(const LoopChoice &choice) {
  SmallVector<std::string> names = variablesOfBand(choice.loop);
  LoopAction action{.title = "Interchange", .brief = "Interchange", .reassociation = kLetRound};
  SmallVector<int64_t> depths{1, 0};
  if (names.size() == 1)
    action.refusal = "no affine.for is perfectly nested in it";
  else
    action.title = say("Interchange ", names[0], " and ", names[1]);
  if (names.size() > 2) {
    SmallVector<std::string> swapped = names;
    std::swap(swapped[0], swapped[1]);
    action.question = {"Interchange", say("New order of ", llvm::join(names, ", ")),
                       llvm::join(swapped, ", ")};
  }
  if (names.size() > 1 && choice.input) {
    SmallVector<std::string> order;
    for (StringRef entry : entriesOf(*choice.input))
      order.push_back(say("%", entry.ltrim('%')));
    if (!std::ranges::is_permutation(order, names))
      return {.title = "Interchange",
              .question = action.question,
              .refusal = say("the order must name each of ", ir::listed(names), " once")};
    depths.clear();
    for (const std::string &name : names)
      depths.push_back(llvm::find(order, name) - order.begin());
    action.title = action.brief = say("Interchange to ", llvm::join(order, ", "));
  }
  action.transform = [depths](const LoopView &loop, bool reassociates) {
    return permute(loop, depths, reassociates);
  };
  return action;
}

LoopAction unrollAction(const LoopChoice &choice) {
  if (choice.loop.isParallel())
    return refusedAction("Unroll", kIsParallel);
  auto [action, factor] =
      actionByFactor(choice, "Unroll", say("Unroll factor of ", choice.loop.name()), kUsualFactor);
  if (action.refusal.empty())
    action.refusal = hasAtMost(choice, factor) ? isShort(choice) : whyTooManyCopies(factor);
  if (action.refusal.empty())
    action.transform = [factor = factor](const LoopView &loop, bool) {
      return unroll(loop, factor);
    };
  return std::move(action);
}

LoopAction unrollFullyAction(const LoopChoice &choice) {
  if (choice.trips.isSingle() && *choice.trips.most > kMostOfferedCopies)
    return refusedAction("Unroll fully",
                         say("it has ", *choice.trips.most,
                             " iterations, and the limit in an editor is ", kMostOfferedCopies));
  return plainAction("Unroll fully", [](const LoopView &loop) { return unroll(loop, kFully); });
}

LoopAction unrollAndJamAction(const LoopChoice &choice) {
  auto [action, factor] = actionByFactor(
      choice, "Unroll and jam", say("Unroll factor of ", choice.loop.name()), kUsualFactor);
  if (!holdsLoop(choice.loop))
    return refusedAction("Unroll and jam", "there is no loop in it");
  if (action.refusal.empty())
    action.refusal = hasAtMost(choice, factor - 1) ? isShort(choice) : whyTooManyCopies(factor);
  if (action.refusal.empty())
    action.transform = [factor = factor](const LoopView &loop, bool reassociates) {
      return unrollAndJam(loop, factor, reassociates);
    };
  action.reassociation = kLetRound;
  return std::move(action);
}

LoopAction vectorizeAction(const LoopChoice &choice) {
  int64_t usual = kUsualLanes;
  while (usual > 2 && hasAtMost(choice, usual - 1))
    usual /= 2;
  auto [action, lanes] = actionByFactor(choice, "Vectorize", "Number of lanes", usual);
  if (lanes > kMostLoopLanes)
    action.refusal = say("a vector has at most ", kMostLoopLanes, " lanes");
  if (action.refusal.empty())
    action.transform = [lanes = lanes](const LoopView &loop, bool reassociates) {
      return vectorize(loop, lanes, /*withReductions=*/reassociates);
    };
  action.reassociation = "Regroup its reductions (floats may round differently)";
  return std::move(action);
}

constexpr LoopMenuEntry kLoopMenu[] = {
    {"parallelize", parallelizeAction},
    {"normalize", [](const LoopChoice &) { return plainAction("Normalize this loop", normalize); }},
    {"tile", tileAction},
    {"interchange", interchangeAction},
    {"unroll", unrollAction},
    {"unroll-fully", unrollFullyAction, /*isForParallel=*/false},
    {"unroll-jam", unrollAndJamAction, /*isForParallel=*/false},
    {"skew",
     [](const LoopChoice &) {
       return plainAction("Skew", [](const LoopView &loop) { return skew(loop); });
     },
     /*isForParallel=*/false},
    {"distribute",
     [](const LoopChoice &choice) {
       return plainAction(say("Distribute ", choice.loop.name()), distribute);
     },
     /*isForParallel=*/false, /*pairsAllAccesses=*/true},
    {"hoist",
     [](const LoopChoice &) { return plainAction("Hoist what is invariant", hoistInvariants); }},
    {"scalars",
     [](const LoopChoice &) { return plainAction("Keep values out of memory", replaceScalars); }},
    {"vectorize", vectorizeAction},
};

} // namespace

ArrayRef<LoopMenuEntry> loopMenu() { return kLoopMenu; }

} // namespace alsp::ide
