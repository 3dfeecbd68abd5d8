// Before: affine.for %i = 0 to 8 { FIRST(%i) }
//         affine.for %j = 0 to 8 { SECOND(%j), which needs FIRST(%j + 1) }
// After:  affine.for %i = 0 to 1 { FIRST(%i) }
//         affine.for %i = 1 to 8 { FIRST(%i) SECOND(%i - 1) }
//         affine.for %j = 7 to 8 { SECOND(%j) }

#include "module/Import.h"
#include "module/Print.h"
#include "polyhedral/model/Extract.h"
#include "polyhedral/model/Sequence.h"
#include "transforms/PassScope.h"
#include "transforms/Pipeline.h"
#include "transforms/fusion/Bodies.h"
#include "transforms/fusion/Fusion.h"
#include "transforms/fusion/Group.h"
#include "transforms/loops/NoAlias.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

namespace alsp::transforms {

using namespace ir;
using polyhedral::Nest;
using polyhedral::Premise;

namespace {

// These keep the work for each loop constant, however many siblings it has.
constexpr size_t kMostSiblingsAhead = 256;
constexpr size_t kMostLoopsPassed = 4;

using Siblings = std::vector<Sibling>;
using OpsByOffset = llvm::DenseMap<Offset, Op *>;

OpsByOffset opsOf(const module::Module &module) {
  OpsByOffset ops;
  module.walk([&](Op &op) { ops[op.range.begin] = &op; });
  return ops;
}

/// Fuses the loops of one sequence, from the outside in.
class Fuser {
public:
  Fuser(module::Module &module, const Nest &nest, const OpsByOffset &ops)
      : module(module), nest(nest), solver(nest, kPassBudgetScale), ops(ops) {}

  /// Whether a group may start at a loop, and whether another may join it.
  llvm::function_ref<bool(const Sibling &)> mayLead;
  llvm::function_ref<bool(const Group &, const Sibling &)> mayJoin;
  /// Has the last word on an admission, with the premise that it rests on. `isNext` is set for the
  /// first loop after the group, which is the only one whose refusal is explained.
  llvm::function_ref<bool(const Group &, const Sibling &, const Group::Admission &, const Premise &,
                          bool isNext)>
      accepts;

  /// Whether an inner loop may be brought outside, where that lets two nests be fused.
  bool interchanges = false;

  /// Returns whether any loops were fused.
  bool run() {
    visitWithin(0);
    if (!hasChanged)
      return false;
    for (module::Block *block : outermostChanged)
      renameClashes(module.context, llvm::to_vector(llvm::make_pointer_range(block->ops)));
    return true;
  }

private:
  bool isLoop(const Sibling &each) const {
    return each.op && dialects::isOp<dialects::ForOp>(*each.op) &&
           nest.statements[each.statement].isUnderstood;
  }

  Sibling siblingOf(Index statement) const {
    return {statement, ops.lookup(nest.statements[statement].range().begin)};
  }

  void visitWithin(Index owner) {
    Siblings siblings;
    for (Index child : nest.childrenOf(owner)) {
      if (!siblings.empty() &&
          nest.statements[child].place != nest.statements[siblings[0].statement].place)
        visitBlock(std::exchange(siblings, {}));
      siblings.push_back(siblingOf(child));
    }
    visitBlock(std::move(siblings));
  }

  void visitBlock(Siblings siblings) {
    llvm::DenseSet<const Sibling *> fused;
    std::vector<Siblings> fusedBodies;
    for (auto [i, leader] : llvm::enumerate(siblings)) {
      if (leader.hasMoved || !isLoop(leader) || !mayLead(leader))
        continue;
      Group group(module, solver, leader);
      gather(group, MutableArrayRef(siblings).drop_front(i + 1).take_front(kMostSiblingsAhead));
      if (group.members().size() == 1)
        continue;
      if (!isWithinChange)
        outermostChanged.insert(leader.op->block);
      group.fuse();
      fused.insert(group.members().begin(), group.members().end());
      fusedBodies.push_back(bodyOf(group));
    }
    hasChanged |= !fused.empty();
    llvm::SaveAndRestore within(isWithinChange, isWithinChange || !fused.empty());
    for (Siblings &body : fusedBodies)
      visitBlock(std::move(body));
    for (const Sibling &each : siblings)
      if (!fused.contains(&each))
        visitWithin(each.innermost());
  }

  void gather(Group &group, MutableArrayRef<Sibling> ahead) {
    std::vector<Sibling *> between;
    size_t loopsPassed = 0;
    for (Sibling &each : ahead) {
      if (each.hasMoved)
        continue;
      // A label, or the end of what was imported, has no operation.
      if (!each.op || loopsPassed > kMostLoopsPassed)
        return;
      if (isLoop(each) && mayJoin(group, each)) {
        solver.takePremise();
        Group::Admission admission = group.consider(each, between, loopsPassed == 0);
        if (interchanges && admission.isOutOfStep && loopsPassed == 0)
          admission = group.considerInnerLoops(each, between).value_or(admission);
        if (accepts(group, each, admission, solver.premise, loopsPassed == 0)) {
          group.admit(each, std::move(admission));
          llvm::erase_if(between, std::mem_fn(&Sibling::hasMoved));
          continue;
        }
        ++loopsPassed;
      }
      between.push_back(&each);
    }
  }

  Siblings bodyOf(const Group &group) const {
    Siblings body;
    for (auto [member, loop] : llvm::enumerate(group.members())) {
      size_t start = body.size();
      if (!loop->band.empty() && loop->band.back() != loop->statement) {
        body.push_back(siblingOf(*std::next(llvm::find(loop->band, loop->statement))));
        body.back().band = loop->band;
      } else {
        for (Index child : nest.childrenOf(loop->innermost()))
          if (nest.statements[child].op->has(trait::kTerminator) != Proof::Yes)
            body.push_back(siblingOf(child));
      }
      for (Sibling &each : llvm::drop_begin(body, start))
        each.origins = group.originsWithin(member);
    }
    return body;
  }

  module::Module &module;
  const Nest &nest;
  polyhedral::Solver solver;
  const OpsByOffset &ops;
  bool hasChanged = false;
  bool isWithinChange = false;
  llvm::SetVector<module::Block *> outermostChanged;
};

bool fuseAll(module::Module &module, PassScope &scope) {
  constexpr const char *kDone = "fused with the loop before it";
  OpsByOffset ops = opsOf(module);
  std::map<Offset, Withheld> functions;
  bool hasChanged = false;
  polyhedral::forEachSequence(module.snapshot, scope.range, [&](const Nest &nest) {
    auto mayLead = [&](const Sibling &loop) {
      return scope.covers(nest.statements[loop.statement].range());
    };
    auto mayJoin = [](const Group &, const Sibling &) { return true; };
    auto accepts = [&](const Group &group, const Sibling &loop, const Group::Admission &admission,
                       const Premise &premise, bool isNext) {
      Range name = nest.statements[loop.statement].nameRange();
      size_t growthLeft = scope.growthLeft + group.growth();
      StringRef refusal = admission.growth > growthLeft ? kGrowsTooMuch : admission.refusal.c_str();
      if (refusal.empty() && premise.empty()) {
        scope.growthLeft = growthLeft - admission.growth;
        return true;
      }
      if (isNext && refusal.empty())
        functions[nest.function.begin].add(premise, name);
      else if (isNext)
        module.remarks.push_back({name, say("this loop is not ", kDone, ": ", refusal)});
      return false;
    };
    Fuser fuser(module, nest, ops);
    fuser.mayLead = mayLead;
    fuser.mayJoin = mayJoin;
    fuser.accepts = accepts;
    fuser.interchanges = true;
    hasChanged |= fuser.run();
  });
  for (const auto &[function, withheld] : functions)
    module.remarks.push_back({withheld.first, withheld.explain("fused")});
  module.finishChanges();
  return hasChanged;
}

/// An `affine.for` and the next one in its block.
std::optional<std::pair<Range, Range>> pairAt(const document::Snapshot &snapshot, Offset start) {
  std::vector<document::LocatedOp> path = document::pathTo(snapshot, start);
  if (path.size() < 2 || !dialects::isOp<dialects::ForOp>(*path.back().op))
    return std::nullopt;
  Range first = path.back().range();
  std::optional<Range> second;
  for (const document::LocatedRegion &region : path[path.size() - 2].bodies()) {
    // A loop further on than this would be out of the user's sight.
    Range window{first.end, std::min(region.range().end, first.end + polyhedral::kLargestNest)};
    size_t seen = 0;
    if (region.range().contains(first))
      region.forEach(window, [&](const document::LocatedOp &each) {
        if (each.range().begin < first.end || second || seen++ >= kMostSiblingsAhead)
          return;
        if (each.op->form == Form::Label || each.op->has(trait::kIsolatedFromAbove) == Proof::Yes)
          seen = kMostSiblingsAhead;
        else if (dialects::isOp<dialects::ForOp>(*each.op))
          second = each.range();
      });
  }
  return second ? std::optional(std::pair(first, *second)) : std::nullopt;
}

struct PairOutcome {
  std::string refusal;
  Premise premise;
  Range function;
};

/// Fuses the pair in `module`, unless it `onlyJudges`.
PairOutcome fusePair(module::Module &module, Offset start, bool onlyJudges) {
  const document::Snapshot &snapshot = module.snapshot;
  std::optional<std::pair<Range, Range>> pair = pairAt(snapshot, start);
  if (!pair)
    return {"no affine.for follows it in its block"};
  Range both = pair->first.through(pair->second);
  if (std::vector<Diagnostic> errors = errorsIn(snapshot, both); !errors.empty())
    return {say("there is an error on ", summarize(snapshot.text(), errors))};
  import(module, both, onlyJudges ? module::Surroundings::Skip : module::Surroundings::Read);
  if (!module.errors.empty())
    return {summarize(snapshot.text(), module.errors)};

  OpsByOffset ops = opsOf(module);
  PairOutcome outcome{"one of the loops is nested too deeply, or has too many bounds"};
  polyhedral::forEachSequence(snapshot, both, [&](const Nest &nest) {
    auto rangeOf = [&](const Sibling &each) { return nest.statements[each.statement].range(); };
    auto mayLead = [&](const Sibling &loop) {
      return !loop.origins.empty() || rangeOf(loop) == pair->first;
    };
    // Loops that were siblings before are left for the user to choose.
    auto mayJoin = [&](const Group &group, const Sibling &loop) {
      return group.members().size() == 1 && pair->first.contains(rangeOf(*group.members()[0])) &&
             pair->second.contains(rangeOf(loop));
    };
    size_t growthLeft = mostGrowthOf(snapshot.text());
    auto accepts = [&](const Group &, const Sibling &loop, const Group::Admission &admission,
                       Premise premise, bool) {
      std::string refusal = admission.growth > growthLeft ? kGrowsTooMuch : admission.refusal;
      if (loop.origins.empty())
        outcome = {refusal, premise, nest.function};
      premise.merge(outcome.premise);
      if (onlyJudges || !refusal.empty() || premise.names() != outcome.premise.names())
        return false;
      growthLeft -= admission.growth;
      return true;
    };
    Fuser fuser(module, nest, ops);
    fuser.mayLead = mayLead;
    fuser.mayJoin = mayJoin;
    fuser.accepts = accepts;
    fuser.run();
  });
  return outcome;
}

} // namespace

bool hasNextLoop(const document::Snapshot &snapshot, Offset start) {
  return pairAt(snapshot, start).has_value();
}

Verdict judgeFusion(const document::Snapshot &snapshot, Offset start) {
  module::Module module(snapshot);
  PairOutcome outcome = fusePair(module, start, /*onlyJudges=*/true);
  if (!outcome.refusal.empty())
    return {std::move(outcome.refusal)};
  return {.marked = outcome.premise.empty() ? "" : outcome.premise.names()};
}

Rewrite fuseWithNext(const document::Snapshot &snapshot, Offset start) {
  module::Module module(snapshot);
  PairOutcome outcome = fusePair(module, start, /*onlyJudges=*/false);
  if (!outcome.refusal.empty())
    return {.refusal = std::move(outcome.refusal)};
  Rewrite rewrite = markNoAlias(snapshot, outcome.function, outcome.premise);
  if (!rewrite.refusal.empty())
    return rewrite;
  module.finishChanges();
  llvm::append_range(rewrite.edits, printInPlace(module).edits);
  return rewrite;
}

Pass makeFusion(PassOptions &) { return {.runAt = fuseAll}; }

} // namespace alsp::transforms
