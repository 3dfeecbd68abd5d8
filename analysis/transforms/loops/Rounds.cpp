// A pass rewrites whole statements as text. So a loop within one that has changed waits for the
// next round, which reads the new text.

#include "transforms/loops/Rounds.h"

#include "polyhedral/model/Extract.h"
#include "transforms/Verify.h"

#include <map>
#include <set>

namespace alsp::transforms {

using namespace ir;
using polyhedral::Nest;
using Takes = LoopPass::Takes;

namespace {

bool isTaken(const Nest &nest, Index index, Takes takes) {
  const polyhedral::Statement &statement = nest.statements[index];
  auto isFor = [&](Index each) { return nest.statements[each].op->is("affine.for"); };
  if (!isFor(index))
    return takes == Takes::EveryLoop && statement.op->is("affine.parallel");
  if (takes == Takes::OutermostFor)
    for (Index outer = statement.parent; outer != polyhedral::kNone;
         outer = nest.statements[outer].parent)
      if (isFor(outer))
        return false;
  if (takes == Takes::InnermostFor)
    for (Index inner = index + 1; inner < statement.end; ++inner)
      if (isFor(inner))
        return false;
  return true;
}

struct Change {
  Range statement;
  Range name;
  Range function;
  Trail replacement;
  std::vector<text::Edit> renames;
  /// Where the replacement lands.
  Range output;
};

class Round {
public:
  /// `isDue` is asked about the name of each loop.
  Round(Stages &stages, const LoopPass &pass, llvm::function_ref<bool(Range)> isDue)
      : stages(stages), pass(pass) {
    polyhedral::forEachNest(
        stages.snapshot, stages.selected,
        [&](const Nest &nest) {
          for (auto [index, statement] : llvm::enumerate(nest.statements))
            if (stages.selected.contains(statement.range()) && isTaken(nest, index, pass.takes) &&
                isDue(statement.op->nameRange.shifted(statement.shift)))
              visit(nest, index);
        },
        /*largest=*/UINT32_MAX);
  }

  /// Moves the stages on. Returns the way back.
  std::shared_ptr<const Trail> apply() {
    auto trail = std::make_shared<Trail>(assemble());
    document::Snapshot next = stages.snapshot.update(text::Text(trail->text()));
    Range selected = stages.selected.size() == stages.snapshot.text().size()
                         ? Range{0, next.text().size()}
                         : trail->outputOf(stages.selected);
    stages.advance(std::move(next), selected,
                   [trail](Range range) { return trail->sourceOf(range); });
    return trail;
  }

  bool hasChanges() const { return !changes.empty(); }

  /// The starts of the names of the loops that must wait.
  std::set<Offset> waiting;

private:
  void refuse(Range name, StringRef reason) {
    stages.remarks.push_back(
        {stages.originOf(name), say("this loop is not ", pass.done, ": ", reason)});
  }

  bool isClaimed(Range range) const {
    auto after = claims.lower_bound(range.end);
    return after != claims.begin() && std::prev(after)->second > range.begin;
  }

  void visit(const Nest &nest, Index index) {
    const polyhedral::Statement &statement = nest.statements[index];
    Range name = statement.op->nameRange.shifted(statement.shift);
    if (isClaimed(statement.range())) {
      waiting.insert(name.begin);
      return;
    }
    if (std::string reason = whyNoSubject(statement); !reason.empty())
      return refuse(name, reason);
    polyhedral::Solver solver(nest);
    Subject subject(stages.snapshot, solver, index);
    Plan plan = pass.plan(subject);
    if (plan.growth > stages.growthLeft)
      plan = {"its copies would take the program past the limit on growth, which is 16 MB and 8 "
              "times the size of the input"};
    if (!plan.refusal.empty() && !plan.isNeedless)
      refuse(name, plan.refusal);
    if (!plan.write)
      return;
    Rewriter out(
        subject,
        functions.try_emplace(nest.function.begin, stages.snapshot, nest.function).first->second);
    plan.write(out);
    if (llvm::any_of(out.renames, [&](const text::Edit &edit) { return isClaimed(edit.range); })) {
      waiting.insert(name.begin);
      return;
    }
    claims[statement.range().begin] = statement.range().end;
    for (const text::Edit &edit : out.renames)
      claims[edit.range.begin] = edit.range.end;
    changes.push_back(
        {statement.range(), name, nest.function, out.finish(), std::move(out.renames)});
    stages.growthLeft -= plan.growth;
    if (!plan.remark.empty())
      stages.remarks.push_back({stages.originOf(name), plan.remark});
  }

  Trail assemble() {
    // Of a change, its statement or one of its renames.
    std::map<Offset, std::pair<Change *, const text::Edit *>> parts;
    for (Change &change : changes) {
      parts[change.statement.begin] = {&change, nullptr};
      for (const text::Edit &edit : change.renames)
        parts[edit.range.begin] = {&change, &edit};
    }
    const text::Text &text = stages.snapshot.text();
    Trail trail;
    Offset done = 0;
    auto copyUpTo = [&](Offset end) {
      trail.add(text.slice({done, end}), {done, end}, /*isCopy=*/true);
    };
    for (auto [begin, part] : parts) {
      auto [change, rename] = part;
      copyUpTo(begin);
      done = rename ? rename->range.end : change->statement.end;
      if (rename) {
        trail.add(rename->text, rename->range, /*isCopy=*/false);
        continue;
      }
      change->output.begin = trail.text().size();
      trail.add(change->replacement);
      change->output.end = trail.text().size();
    }
    copyUpTo(text.size());
    return trail;
  }

  Stages &stages;
  const LoopPass &pass;
  std::map<Offset, Surroundings> functions;
  /// The ranges that changes replace.
  std::map<Offset, Offset> claims;
  std::vector<Change> changes;
};

/// Without what its text shares with the old at either end, so that cursors there stay.
text::Edit narrowed(const text::Text &text, Range range, StringRef replacement) {
  std::string old = text.slice(range);
  StringRef rest = old;
  auto nextLine = [](StringRef each) { return each.take_front(each.find('\n') + 1); };
  for (StringRef line; !(line = nextLine(rest)).empty() && replacement.consume_front(line);) {
    rest = rest.drop_front(line.size());
    range.begin += line.size();
  }
  for (size_t at; (at = rest.rfind('\n')) != StringRef::npos;) {
    StringRef line = rest.drop_front(at > 0 && rest[at - 1] == '\r' ? at - 1 : at);
    if (!replacement.consume_back(line))
      break;
    rest = rest.drop_back(line.size());
    range.end -= line.size();
  }
  return {range, replacement.str()};
}

} // namespace

void Stages::advance(document::Snapshot next, Range nextSelected,
                     std::function<Range(Range)> back) {
  waysBack.push_back(std::move(back));
  if (std::optional<Diagnostic> error = verifyChange(snapshot, next)) {
    error->range = originOf(error->range);
    errors.push_back(std::move(*error));
  }
  snapshot = std::move(next);
  selected = nextSelected;
}

Range Stages::originOf(Range range) const {
  for (const auto &back : llvm::reverse(waysBack))
    range = back(range);
  return range;
}

bool Stages::run(const LoopPass &pass) {
  std::shared_ptr<const Trail> last;
  std::set<Offset> waiting;
  do {
    Round round(*this, pass,
                [&](Range name) { return !last || waiting.contains(last->sourceOf(name).begin); });
    if (!round.hasChanges())
      break;
    waiting = std::move(round.waiting);
    last = round.apply();
  } while (!waiting.empty() && errors.empty());
  return last != nullptr;
}

Rewrite editsFor(const Subject &subject, const Plan &plan) {
  const document::Snapshot &snapshot = subject.snapshot;
  Surroundings surroundings(snapshot, subject.nest.function);
  Rewriter out(subject, surroundings);
  plan.write(out);
  Rewrite result{out.renames};
  result.edits.push_back(narrowed(snapshot.text(), subject.statement.range(), out.finish().text()));
  std::ranges::sort(result.edits, {}, [](const text::Edit &edit) { return edit.range.begin; });

  return verified(snapshot, std::move(result.edits));
}

} // namespace alsp::transforms
