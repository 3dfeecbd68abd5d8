#include "ide/query/LoopFacts.h"

#include "polyhedral/Bounds.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Iterations.h"
#include "polyhedral/Races.h"
#include "polyhedral/Reductions.h"
#include "polyhedral/memory/Footprint.h"
#include "polyhedral/model/Context.h"
#include "polyhedral/model/Extract.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using namespace polyhedral;

namespace {

constexpr size_t kMostLines = 16;
constexpr size_t kLongestSpelling = 120;

/// Calls `describe` if the statement is in a nest that is small enough to read.
void withStatement(const document::Snapshot &snapshot, Offset name,
                   llvm::function_ref<void(Solver &, Index)> describe) {
  // One past the start, where no statement before it can end.
  if (std::optional<Nest> nest = nestAt(snapshot, name + 1)) {
    Solver solver(*nest);
    describe(solver, nest->statementAt(name + 1));
  }
}

/// Asks again, with what runs before the nest, if `ask` returns that its answer has a fault. That
/// costs as much as the function.
void askInContext(const document::Snapshot &snapshot, Solver &solver,
                  llvm::function_ref<bool(Solver &)> ask) {
  if (!ask(solver))
    return;
  forEachNestInContext(
      snapshot, solver.nest.function, solver.nest.statements[0].range().begin,
      [&](const Nest &nest) {
        Solver again(nest);
        ask(again);
      },
      kLargestNest);
}

bool isUnderstoodAffineLoop(const Statement &statement) {
  return statement.isUnderstood && isAffineLoop(*statement.op);
}

/// " if %A and %C are distinct".
std::string ifClause(const Premise &premise) {
  return premise.empty() ? "" : say(" if ", premise.spell());
}

std::string ifClause(const Proviso &proviso) {
  return proviso.text.empty() ? "" : say(" if ", proviso.text);
}

std::string lineOf(const text::Text &text, const Access &access) {
  return say(abbreviate(text.slice(access.range), kLongestSpelling), " on line ",
             text.lineOf(access.range.begin) + 1);
}

std::string pairOf(const text::Text &text, const Access &first, const Access &second) {
  return &first == &second
             ? say("The access is ", lineOf(text, first), ".")
             : say("The accesses are ", lineOf(text, first), " and ", lineOf(text, second), ".");
}

/// Returns whether the sentence has a witness.
bool spellRaces(std::string &sentence, const text::Text &text, Solver &solver, Index loop) {
  Races races = findRaces(solver, loop, /*isThorough=*/true);
  auto race = std::ranges::max_element(races.found, {}, [](const Race &each) {
    return std::pair(each.isCertain, each.proviso.text.empty());
  });
  if (race == races.found.end()) {
    sentence = races.doubt.empty()
                   ? say("Its iterations do not race", ifClause(solver.takePremise()), ".")
                   : say("Whether its iterations race is unknown: ", races.doubt, ".");
    return false;
  }
  std::string condition = race->isCertain           ? ""
                          : race->condition.empty() ? " for some values"
                                                    : say(" if ", race->condition);
  sentence =
      say("Its iterations race", condition,
          condition.empty() || race->proviso.text.empty() ? "" : ", and", ifClause(race->proviso),
          ": ", race->message, ". ", pairOf(text, *race->write, *race->other));
  return true;
}

/// What the `iter_args` of an `affine.for` do.
struct Carried {
  /// "%sum (addf)".
  SmallVector<std::string> reductions;
  /// One that is no reduction.
  Name other;

  Carried(const Nest &nest, Index loop) {
    for (auto [i, value] :
         llvm::enumerate(nest.statements[loop].op->regions[0].arguments.drop_front()))
      if (std::optional<Reduction> reduction = reductionOf(nest, loop, i))
        reductions.push_back(say(value.name, " (", keywordOf(reduction->kind), ")"));
      else if (!other)
        other = value.name;
  }

  /// Adds the reductions through memory, and returns true, if they are its only dependences.
  bool addMemoryReductions(Solver &solver, Index loop) {
    std::vector<MemoryReduction> found = memoryReductionsOf(solver, loop);
    if (found.empty() ||
        checkCarriedApartFrom(solver, loop, found, /*explains=*/false).holds != Proof::Yes)
      return false;
    for (const MemoryReduction &each : found)
      reductions.push_back(say(abbreviate(spell(*each.accesses[0]), kLongestSpelling), " (",
                               keywordOf(each.kind), ")"));
    return true;
  }
};

void describeOrder(Hover &hover, const text::Text &text, Solver &solver, Index loop) {
  const Nest &nest = solver.nest;
  Carried carried(nest, loop);
  if (carried.other) {
    hover.prose(say("Not parallel: ", carried.other,
                    " passes from each iteration to the next, and is no reduction."));
    return;
  }
  Independence verdict = checkCarried(solver, loop, nest.variablesOf(loop)[0]);
  std::string premise = ifClause(solver.takePremise());
  if (verdict.holds == Proof::Unknown) {
    hover.prose(say("Whether it is parallel is unknown: ", verdict.reason, "."));
  } else if (verdict.holds == Proof::No) {
    hover.prose(say("Held by a dependence: ", verdict.reason, ". ",
                    pairOf(text, *verdict.first, *verdict.second)));
    if (carried.addMemoryReductions(solver, loop))
      hover.prose(say("It is a reduction through memory of ", listed(carried.reductions),
                      ", and otherwise parallel", ifClause(solver.takePremise()), "."));
    else if (const Operation *combiner = accumulatorOf(nest, *verdict.first, *verdict.second))
      hover.prose(say("They accumulate with ", combiner->name, ": a reduction through memory."));
  } else if (!carried.reductions.empty()) {
    hover.prose(say("A reduction of ", listed(carried.reductions), ", and otherwise parallel",
                    premise, "."));
  } else {
    hover.prose(say("Parallel", premise, ": no iteration depends on another."));
  }
}

/// A count that rests on a value which the model lacks may be wider than the truth.
std::string exactTrips(Solver &solver, Index loop, Id variable) {
  const Nest &nest = solver.nest;
  const LinearForm &trips = nest.variable(variable).trips;
  bool isExact = trips.asConstant() ||
                 System(nest).enter(nest.statements[loop].place).mention(trips).doubt().empty();
  return isExact ? describeTrips(solver, loop, variable) : "";
}

std::string subscriptLine(Solver &solver, const Access &access, size_t dimension) {
  const Nest &nest = solver.nest;
  const LinearForm &subscript = access.subscripts[dimension];
  Index place = nest.placeOf(access);
  std::optional<Interval> range = rangeIn(solver, place, subscript);
  bool isExact =
      access.doubt.empty() && System(nest).enter(place).mention(subscript).doubt().empty();
  std::optional<int64_t> size = access.sizes[dimension].asConstant();
  return say(abbreviate(access.spellings[dimension], kLongestSpelling), ": ",
             !range || (!range->least && !range->most) ? "no known range"
             : isExact || range->isSingle()            ? range->spell()
                                                       : say("within ", range->spell()),
             size ? say(", of ", *size) : "");
}

std::string boundsSentence(const BoundsVerdict &verdict) {
  switch (verdict.kind) {
  case BoundsVerdict::Kind::Inside:
    return "Always in bounds.";
  case BoundsVerdict::Kind::Outside:
    return say("Out of bounds", ifClause(verdict.proviso), ": ", verdict.text, ".");
  case BoundsVerdict::Kind::Conditional:
    return verdict.text.empty() ? "Whether it is in bounds depends on the caller's values."
                                : say("It is in bounds if ", verdict.text, ".");
  case BoundsVerdict::Kind::Unknown:
    break;
  }
  return say("Whether it is in bounds is unknown: ", verdict.text, ".");
}

std::string hintFor(Solver &solver, Index loop, const HintKinds &kinds) {
  const Nest &nest = solver.nest;
  SmallVector<std::string> labels;
  SmallVector<std::string> counts;
  for (Id id : kinds.tripCounts ? nest.variablesOf(loop) : ArrayRef<Id>())
    counts.push_back(exactTrips(solver, loop, id));
  if (llvm::any_of(counts, [](StringRef each) { return !each.empty(); })) {
    for (std::string &each : counts)
      each = each.empty()                                         ? "?"
             : counts.size() > 1 && StringRef(each).contains(' ') ? say("(", each, ")")
                                                                  : each;
    labels.push_back(say("trips: ", llvm::join(counts, " × ")));
  }
  if (kinds.parallel && !loopPartsOf(*nest.statements[loop].op)->isParallel) {
    Carried carried(nest, loop);
    if (!carried.other &&
        (checkCarried(solver, loop, nest.variablesOf(loop)[0], /*explains=*/false).holds ==
             Proof::Yes ||
         carried.addMemoryReductions(solver, loop)))
      labels.push_back(
          say(carried.reductions.empty() ? "parallel" : "reduction", ifClause(solver.premise)));
    solver.takePremise();
  }
  return llvm::join(labels, "; ");
}

} // namespace

void describeDeciders(Hover &hover, const document::Snapshot &snapshot, Offset name,
                      size_t variable, bool isUpper, ArrayRef<std::string> entries) {
  if (entries.size() < 2 || entries.size() > kMostLines)
    return;
  withStatement(snapshot, name, [&](Solver &solver, Index loop) {
    const Nest &nest = solver.nest;
    if (!isUnderstoodAffineLoop(nest.statements[loop]))
      return;
    Group group{loop, nest.variablesOf(loop)[variable], isUpper};
    Index place = nest.statements[loop].place;
    System system(nest);
    for (const LinearForm &entry : group.entries(nest))
      system.mention(entry);
    if (!system.enter(place).doubt().empty() || neverRuns(solver, place) != Proof::No)
      return;
    SmallVector<std::string> parts;
    for (auto [entry, when] : llvm::zip(entries, whenEntriesDecide(solver, group)))
      if (!when.empty())
        parts.push_back(say(abbreviate(entry, kLongestSpelling), " ", when));
    if (!parts.empty())
      hover.prose(say("The bound is ", llvm::join(parts, "; "), "."));
  });
}

void describeTripCounts(Hover &hover, const document::Snapshot &snapshot, Offset name,
                        ArrayRef<size_t> variables) {
  if (variables.empty())
    return;
  withStatement(snapshot, name, [&](Solver &solver, Index loop) {
    const Nest &nest = solver.nest;
    for (size_t i :
         isUnderstoodAffineLoop(nest.statements[loop]) ? variables : ArrayRef<size_t>()) {
      Id id = nest.variablesOf(loop)[i];
      if (std::string trips = exactTrips(solver, loop, id); !trips.empty())
        hover.prose(say("The trip count of ", nest.variable(id).name, " is ", trips, "."));
    }
  });
}

void describeDependences(Hover &hover, const document::Snapshot &snapshot, Offset name) {
  size_t before = hover.paragraphs.size();
  withStatement(snapshot, name, [&](Solver &solver, Index loop) {
    const Statement &statement = solver.nest.statements[loop];
    if (!isUnderstoodAffineLoop(statement))
      return;
    if (!loopPartsOf(*statement.op)->isParallel)
      return describeOrder(hover, snapshot.text(), solver, loop);
    std::string sentence;
    askInContext(snapshot, solver,
                 [&](Solver &each) { return spellRaces(sentence, snapshot.text(), each, loop); });
    hover.prose(sentence);
  });
  if (hover.paragraphs.size() == before)
    hover.prose("Its dependences are unknown: it has an error, or is too large to analyse.");
}

void describeAccess(Hover &hover, const document::Snapshot &snapshot, Offset name) {
  withStatement(snapshot, name, [&](Solver &solver, Index statement) {
    const Nest &nest = solver.nest;
    for (const Access &access : nest.accessesIn(statement)) {
      if (access.statement != statement || access.spellings.empty())
        continue;
      if (neverRuns(solver, nest.placeOf(access)) == Proof::Yes) {
        hover.prose("It never runs.");
        return;
      }
      SmallVector<std::string> lines;
      for (size_t i = 0; i < std::min(access.spellings.size(), kMostLines); ++i)
        lines.push_back(subscriptLine(solver, access, i));
      hover.heading(say("Subscripts of ", access.memref));
      hover.code(llvm::join(lines, "\n"));
      SmallVector<Id> around = nest.variablesAround(nest.placeOf(access));
      std::optional<int64_t> stride =
          around.empty() ? std::nullopt : strideOf(solver, access, around.back());
      BoundsVerdict verdict;
      askInContext(snapshot, solver, [&](Solver &each) {
        verdict = checkBounds(each, each.nest.accesses[&access - nest.accesses.data()],
                              /*withCondition=*/true);
        return verdict.kind == BoundsVerdict::Kind::Outside ||
               verdict.kind == BoundsVerdict::Kind::Conditional;
      });
      hover.prose(say(boundsSentence(verdict),
                      stride
                          ? say(" Its stride in ", nest.variable(around.back()).name, " is ",
                                *stride, *stride == 1 || *stride == -1 ? " element." : " elements.")
                          : ""));
    }
  });
}

std::vector<InlayHint> loopHints(const document::Snapshot &snapshot, Range range,
                                 const HintKinds &kinds) {
  std::vector<InlayHint> hints;
  // Some editors ask for the whole file after each edit.
  constexpr Offset kLargestRange = 256 << 10;
  if (range.size() > kLargestRange || (!kinds.tripCounts && !kinds.parallel))
    return hints;
  forEachNest(snapshot, range, [&](const Nest &nest) {
    Solver solver(nest);
    for (auto [index, statement] : llvm::enumerate(nest.statements)) {
      if (!isUnderstoodAffineLoop(statement) || statement.op->form != Form::Custom)
        continue;
      Offset afterBrace = statement.regionRange(0).begin + 1;
      if (!range.touches(Range::at(afterBrace)))
        continue;
      if (std::string label = hintFor(solver, index, kinds); !label.empty())
        hints.push_back({afterBrace, std::move(label)});
    }
  });
  return hints;
}

} // namespace alsp::ide
