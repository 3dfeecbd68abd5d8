#include "transforms/loops/Remedy.h"

#include "module/Import.h"
#include "polyhedral/model/Extract.h"
#include "transforms/EditSequence.h"
#include "transforms/fusion/Fusion.h"
#include "transforms/loops/Band.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <vector>

namespace alsp::transforms {

using ir::say;

namespace {

/// A step that may clear the way for another.
struct Preparation {
  const char *verb;
  const char *flag;
  Plan (*transform)(const LoopView &);
  /// It is made on each loop of the band from the innermost outwards, and not just on the first.
  /// A loop with one loop in it can be split only once that one is.
  bool climbsBand = false;
};

constexpr std::array kPreparations{
    Preparation{"Distribute", "--affine-loop-distribute",
                [](const LoopView &loop) { return distribute(loop); }, /*climbsBand=*/true},
    Preparation{"Skew", "--affine-loop-skew", [](const LoopView &loop) { return skew(loop); }},
    Preparation{"Normalize", "--affine-loop-normalize",
                [](const LoopView &loop) { return normalize(loop); }},
};

/// Each trial reads the nest and the names of its function again, and may pair all its accesses.
bool isSmallEnoughForRemedy(const polyhedral::Nest &nest) {
  constexpr Offset kMostNestBytes = 16 << 10;
  constexpr Offset kMostFunctionBytes = 128 << 10;
  constexpr size_t kMostNestAccesses = 64;
  return nest.accesses.size() <= kMostNestAccesses &&
         nest.statements[0].range().size() <= kMostNestBytes &&
         nest.function.size() <= kMostFunctionBytes;
}

/// A loop that lies in a range, and in no other loop of that range.
struct OuterLoop {
  std::shared_ptr<const polyhedral::Nest> nest;
  Index index = 0;

  const polyhedral::Statement &statement() const { return nest->statements[index]; }

  unsigned depth() const {
    unsigned deepest = 0;
    for (Index each = index; each < statement().end; ++each)
      for (Index body : nest->statements[each].bodies)
        deepest = std::max(deepest, nest->places[body].depth);
    return deepest;
  }
};

std::vector<OuterLoop> outerLoopsIn(const document::Snapshot &snapshot, Range range) {
  std::vector<OuterLoop> loops;
  polyhedral::forEachNest(snapshot, range, [&](polyhedral::Nest found) {
    auto nest = std::make_shared<const polyhedral::Nest>(std::move(found));
    for (Index index = 0; index < nest->statements.size();) {
      const polyhedral::Statement &statement = nest->statements[index];
      bool isOuter = range.contains(statement.range()) && dialects::asLoop(*statement.op);
      if (isOuter)
        loops.push_back({nest, index});
      index = isOuter ? statement.end : index + 1;
    }
  });
  return loops;
}

enum class Success : uint8_t { None, InPart, InFull };

/// Decides on a transform without making it. If it succeeds, `premise` gets what it rests on.
Success tryOn(const document::Snapshot &snapshot, const OuterLoop &loop,
              const LoopTransform &transform, polyhedral::Premise &premise) {
  if (!whyNoView(loop.statement()).empty())
    return Success::None;
  module::Module module(snapshot);
  import(module, loop.statement().range(), module::Surroundings::Skip);
  if (!module.errors.empty())
    return Success::None;
  polyhedral::Solver solver(*loop.nest);
  Plan plan = transform(LoopView(module, solver, loop.index));
  if (!plan.refusal.empty() || plan.growth > mostGrowthOf(snapshot.text()))
    return Success::None;
  premise.merge(solver.takePremise());
  return plan.remark.empty() ? Success::InFull : Success::InPart;
}

/// Returns the refusal if there is one.
std::string makeOn(EditSequence &sequence, const OuterLoop &loop, const LoopTransform &transform) {
  Rewrite rewrite = refactorLoop(sequence.snapshot(), *loop.nest, loop.index, transform);
  if (rewrite.refusal.empty())
    sequence.apply(rewrite.edits);
  return std::move(rewrite.refusal);
}

} // namespace

/// The document after a preparation.
struct RemedyFinder::Trial {
  EditSequence sequence;
  /// All of it but `build`.
  Remedy remedy;
  /// The loops that stand where the refused one did.
  std::vector<OuterLoop> loops;
};

RemedyFinder::RemedyFinder(const LoopView &loop) : snapshot(loop.module.snapshot) {
  static_assert(kPreparations.size() == kSteps);
  if (!isSmallEnoughForRemedy(loop.nest))
    return;
  // A pass may already have changed the loops within this one, in its own module.
  module::Module module(snapshot);
  import(module, loop.statement.range(), module::Surroundings::Skip);
  if (!module.errors.empty())
    return;
  for (const LoopView &each : Band(LoopView(module, loop.solver, loop.index)).loops) {
    if (each.isParallel())
      break;
    band.emplace_back(each.statement.range(), each.name());
  }
}

std::optional<Remedy> RemedyFinder::find(const LoopTransform &transform) {
  auto prepare = [&](const Preparation &preparation) -> std::shared_ptr<const Trial> {
    auto trial = std::make_shared<Trial>(Trial{EditSequence(snapshot)});
    SmallVector<std::string> names;
    SmallVector<std::string> flags;
    for (auto [range, name] :
         llvm::reverse(ArrayRef(band).take_front(preparation.climbsBand ? band.size() : 1))) {
      EditSequence &sequence = trial->sequence;
      std::vector<OuterLoop> loops = outerLoopsIn(sequence.snapshot(), sequence.follow(range));
      if (loops.size() != 1 ||
          tryOn(sequence.snapshot(), loops[0], preparation.transform, trial->remedy.premise) ==
              Success::None ||
          !makeOn(sequence, loops[0], preparation.transform).empty())
        return nullptr;
      names.push_back(say(name));
      flags.push_back(say("--at ", name, " ", preparation.flag));
    }
    trial->remedy.step =
        say(preparation.verb, preparation.climbsBand ? say(" ", ir::listed(names)) : "");
    trial->remedy.flags = llvm::join(flags, " ");
    trial->loops = outerLoopsIn(trial->sequence.snapshot(), trial->sequence.follow(band[0].first));
    return trial;
  };

  for (size_t step = 0; step < kSteps && !band.empty(); ++step) {
    if (!trials[step])
      trials[step] = prepare(kPreparations[step]);
    std::shared_ptr<const Trial> trial = *trials[step];
    if (!trial)
      continue;
    unsigned deepest = 0;
    for (const OuterLoop &loop : trial->loops)
      deepest = std::max(deepest, loop.depth());
    Remedy remedy = trial->remedy;
    SmallVector<size_t> taken;
    bool isCleared = llvm::all_of(llvm::enumerate(trial->loops), [&](const auto &each) {
      Success success = tryOn(trial->sequence.snapshot(), each.value(), transform, remedy.premise);
      if (success != Success::None)
        taken.push_back(each.index());
      return success == Success::InFull || each.value().depth() < deepest;
    });
    if (!isCleared || taken.empty())
      continue;
    remedy.build = [trial, taken, transform, range = band[0].first]() -> Rewrite {
      EditSequence sequence = trial->sequence;
      // From the last loop back, so that those before it keep their numbers.
      for (size_t number : llvm::reverse(taken)) {
        OuterLoop loop = outerLoopsIn(sequence.snapshot(), sequence.follow(range)).at(number);
        if (std::string refusal = makeOn(sequence, loop, transform); !refusal.empty())
          return {.refusal = std::move(refusal)};
      }
      return {sequence.edits()};
    };
    return remedy;
  }
  return std::nullopt;
}

std::string Adviser::adviceFor(const LoopView &loop, const LoopTransform &transform) {
  if (trialsLeft == 0)
    return {};
  --trialsLeft;
  std::optional<Remedy> remedy = RemedyFinder(loop).find(transform);
  if (!remedy)
    return {};
  remedy->step[0] = llvm::toLower(remedy->step[0]);
  return say("; ", remedy->step, " first, with ", remedy->flags,
             remedy->premise.empty() ? "" : say(", which helps if ", remedy->premise.spell()));
}

} // namespace alsp::transforms
