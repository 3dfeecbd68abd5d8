#include "ide/update/Update.h"

#include "ide/query/Tokens.h"
#include "ide/update/Mend.h"
#include "ide/update/NewDirectives.h"
#include "lit/directives/CheckFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <deque>

namespace alsp::ide {

using namespace ir;
using lit::Directive;

namespace {

/// A text, and how each call matches it.
struct Draft {
  document::Snapshot snapshot;
  std::vector<MatchedCall> calls;

  const text::Text &text() const { return snapshot.text(); }
  bool passes() const {
    return llvm::all_of(calls, [](const MatchedCall &each) { return each.result.passed; });
  }

  /// How far FileCheck gets from `line` on, in the call that gets least far.
  uint32_t firstFailureFrom(uint32_t line) const {
    uint32_t first = UINT32_MAX;
    for (const MatchedCall &call : calls) {
      if (!call.result.passed && call.result.mismatches.empty())
        return 0;
      for (const lit::Mismatch &mismatch : call.result.mismatches)
        if (mismatch.line >= line)
          first = std::min(first, *mismatch.line);
    }
    return first;
  }
};

/// A script of the transform dialect is printed with the program, but is not what is tested.
bool isTransformScript(const text::Text &text, const NamedFunction &function) {
  return viewOf(text, {function.range.begin, function.nameRange.begin}).starts_with("transform.");
}

class Updater {
public:
  Updater(const document::Snapshot &test, ArrayRef<CheckedOutput> outputs,
          ArrayRef<std::string> folders)
      : source(test), draft{test} {
    for (const CheckedOutput &each : outputs)
      calls.emplace_back(source, each.options, each.output, folders);
    draft = draftWith({});
  }

  llvm::Expected<text::Text> update() {
    // Each step mends a directive, or adds some for a line of the output, or moves one by a place.
    constexpr size_t kStepsForEachLine = 4;
    size_t steps = draft.text().lineCount();
    for (const CallOutput &call : calls)
      steps += call.listing.text().lineCount();
    steps *= kStepsForEachLine;
    llvm::DenseSet<uint64_t> seen;
    while (!draft.passes()) {
      const MatchedCall &failing = earliestFailure();
      bool isNew = seen.insert(llvm::xxh3_64bits(draft.text().str()) >> 1).second;
      std::vector<Mend> mends = isNew && steps-- > 0 ? planMends(failing) : std::vector<Mend>();
      if (mends.empty())
        return llvm::createStringError(whyStuck(failing));
      draft = bestDraftOf(mends);
    }
    addMissingDirectives();
    return draft.text();
  }

private:
  Draft draftWith(ArrayRef<text::Edit> edits) {
    Draft next{draft.snapshot.update(draft.text().apply(edits))};
    for (CallOutput &call : calls)
      next.calls.emplace_back(next.text(), call);
    return next;
  }

  const MatchedCall &earliestFailure() const {
    return *std::ranges::min_element(draft.calls, {}, [](const MatchedCall &call) {
      return call.result.passed               ? UINT32_MAX
             : call.result.mismatches.empty() ? 0
                                              : call.result.mismatches[0].line.value_or(0);
    });
  }

  /// Mending it for one RUN line would break it for another, or make it say less.
  bool holdsElsewhere(const MatchedCall &failing, uint32_t line) const {
    return llvm::any_of(draft.calls, [&](const MatchedCall &other) {
      return &other != &failing && !other.result.matchesOf(line).empty() &&
             !llvm::is_contained(
                 llvm::map_range(other.result.mismatches, std::mem_fn(&lit::Mismatch::line)), line);
    });
  }

  std::vector<Mend> planMends(const MatchedCall &failing) const {
    std::vector<NamedFunction> functions = functionsOf(draft.snapshot);
    std::vector<Mend> mends;

    for (const lit::Mismatch &mismatch : failing.result.mismatches) {
      size_t index = failing.indexOfLine(mismatch.line.value_or(UINT32_MAX));
      if (index == failing.directives.size() ||
          failing.directives[index].kind == Directive::Kind::Not ||
          holdsElsewhere(failing, *mismatch.line))
        continue;
      std::optional<Mend> mend = planMend(failing, index, functions);
      if (mend && mend->reachesOut && mends.empty())
        return {std::move(*mend)};
      if (mend && !mend->reachesOut)
        mends.push_back(std::move(*mend));
      // The calls that share a prefix have each stopped at their own places, so only the first
      // failure is known to hold in no other.
      if (!mends.empty() && sharesPrefix(failing, failing.directives[index].prefix))
        break;
    }
    return mends;
  }

  bool sharesPrefix(const MatchedCall &call, StringRef prefix) const {
    return llvm::any_of(calls, [&](const CallOutput &other) {
      return &other != call.call && other.options.hasPrefix(prefix) &&
             other.listing.text().damageSince(call.call->listing.text()).begin <
                 std::max(other.listing.text().size(), call.call->listing.text().size());
    });
  }

  std::string whyStuck(const MatchedCall &failing) const {
    if (failing.result.mismatches.empty())
      return "FileCheck rejects its directives";
    const lit::Mismatch &mismatch = failing.result.mismatches[0];
    if (!mismatch.line)
      return "the output has what `--implicit-check-not` forbids";
    const Directive &directive = failing.directives[failing.indexOfLine(*mismatch.line)];
    std::string written =
        llvm::join(llvm::split(*draft.text().view(directive.range()), kLostMark), "");
    std::string shown = say("`", abbreviate(written, 100), "`");
    if (directive.kind == Directive::Kind::Not)
      return say(shown, " fails, and changing it would weaken the test");
    if (holdsElsewhere(failing, directive.line))
      return say(shown, " holds for one RUN line and fails for another; give them prefixes of ",
                 "their own");
    return say("no change was found that makes ", shown, " hold");
  }

  /// Takes for each mend the strictest alternative of those with which FileCheck gets furthest.
  /// The blocks are independent, so one run tries an alternative of each.
  Draft bestDraftOf(ArrayRef<Mend> mends) {
    std::vector<size_t> chosen(mends.size());
    auto editsFor = [&](ArrayRef<size_t> choices) {
      std::vector<text::Edit> edits;
      for (auto [mend, choice] : llvm::zip(mends, choices)) {
        llvm::append_range(edits, mend.edits);
        if (!mend.alternatives.empty())
          edits.push_back({mend.pattern, mend.alternatives[choice]});
      }
      return edits;
    };
    std::vector<text::Edit> strictest = editsFor(chosen);
    Draft best = draftWith(strictest);
    std::vector<uint32_t> lines;
    std::vector<uint32_t> reached;
    for (const Mend &mend : mends) {
      lines.push_back(lineAfter(strictest, mend.pattern.begin));
      reached.push_back(best.firstFailureFrom(lines.back()));
    }

    for (size_t choice = 1;; ++choice) {
      std::vector<size_t> tried = chosen;
      for (auto [i, mend] : llvm::enumerate(mends))
        if (choice < mend.alternatives.size() && reached[i] != UINT32_MAX)
          tried[i] = choice;
      if (tried == chosen)
        break;
      Draft other = draftWith(editsFor(tried));
      for (size_t i = 0; i < mends.size(); ++i) {
        // A failure beyond the next mend is that one's matter.
        uint32_t next = i + 1 < mends.size() ? lines[i + 1] : UINT32_MAX;
        uint32_t got = other.firstFailureFrom(lines[i]);
        if (tried[i] == choice && got > reached[i] && reached[i] < next) {
          chosen[i] = choice;
          reached[i] = got;
        }
      }
    }
    return llvm::all_of(chosen, [](size_t each) { return each == 0; })
               ? std::move(best)
               : draftWith(editsFor(chosen));
  }

  /// The line that `offset` is on once the edits are made.
  uint32_t lineAfter(ArrayRef<text::Edit> edits, Offset offset) const {
    const text::Text &text = draft.text();
    uint32_t line = text.lineOf(offset);
    for (const text::Edit &edit : edits)
      if (edit.range.end <= offset)
        line += StringRef(edit.text).count(text.lineEnding()) -
                (text.lineOf(edit.range.end) - text.lineOf(edit.range.begin));
    return line;
  }

  /// The calls that are to check a new function: those that check at least half of the others.
  std::vector<size_t> callsForNewFunctions(ArrayRef<size_t> checkedCounts, size_t checked) const {
    std::vector<size_t> chosen;
    for (auto [i, count] : llvm::enumerate(checkedCounts))
      if (draft.calls[i].directives.empty() || 2 * count >= checked)
        chosen.push_back(i);
    return chosen.empty() ? std::vector<size_t>{0} : chosen;
  }

  void addMissingDirectives() {
    std::vector<NamedFunction> functions = functionsOf(draft.snapshot);
    std::vector<size_t> unchecked;
    std::vector<size_t> counts(calls.size());
    size_t checked = 0;
    for (auto [i, function] : llvm::enumerate(functions)) {
      bool isUnchecked = function.hasBody;
      for (auto [call, count] : llvm::zip(draft.calls, counts))
        if (function.hasBody &&
            isChecked(call, function, i == 0 ? 0 : functions[i - 1].range.end)) {
          isUnchecked = false;
          ++count;
        }
      if (isUnchecked && !isTransformScript(draft.text(), function))
        unchecked.push_back(i);
      checked += function.hasBody && !isUnchecked ? 1 : 0;
    }

    std::vector<size_t> chosen = callsForNewFunctions(counts, checked);
    for (size_t call : chosen)
      addDirectives(unchecked, call);
  }

  /// Uses the first of the call's prefixes with which every call still passes. If there is none,
  /// some of the functions may still get their directives.
  void addDirectives(ArrayRef<size_t> indices, size_t callIndex) {
    std::vector<NamedFunction> all = functionsOf(draft.snapshot);
    std::vector<NamedFunction> functions;
    for (size_t index : indices)
      if (!isChecked(draft.calls[callIndex], all[index], all[index].range.begin))
        functions.push_back(all[index]);
    for (StringRef prefix : calls[callIndex].options.prefixes) {
      std::vector<text::Edit> edits = writeDirectives(draft.calls[callIndex], functions, prefix);
      if (edits.empty())
        return;
      if (Draft next = draftWith(edits); next.passes()) {
        draft = std::move(next);
        return;
      }
    }
    if (indices.size() > 1) {
      addDirectives(indices.take_front(indices.size() / 2), callIndex);
      addDirectives(indices.drop_front(indices.size() / 2), callIndex);
    }
  }

  Listing source;
  std::deque<CallOutput> calls;
  Draft draft;
};

} // namespace

llvm::Expected<text::Text> updateDirectives(const document::Snapshot &test,
                                            ArrayRef<CheckedOutput> outputs,
                                            ArrayRef<std::string> folders) {
  if (outputs.empty())
    return test.text();
  return Updater(test, outputs, folders).update();
}

std::string describeUpdate(const text::Text &before, const text::Text &after) {
  lit::Prefixes prefixes = lit::readCheckSetup(before).prefixes;
  llvm::StringMap<int64_t> balance;
  for (const Directive &directive : lit::findDirectives(before, prefixes))
    --balance[*before.view(directive.range())];
  for (const Directive &directive : lit::findDirectives(after, prefixes))
    ++balance[*after.view(directive.range())];
  size_t added = 0;
  size_t removed = 0;
  for (const auto &entry : balance)
    (entry.second > 0 ? added : removed) += std::abs(entry.second);
  size_t rewritten = std::min(added, removed);
  SmallVector<std::string> parts;
  for (auto [count, verb] : {std::pair(rewritten, "rewritten"),
                             {added - rewritten, "added"},
                             {removed - rewritten, "removed"}})
    if (count > 0)
      parts.push_back(say(parts.empty() ? counted(count, "directive") : say(count), " ", verb));
  return parts.empty() ? "directives reordered" : listed(parts);
}

bool differOnlyInDirectives(const text::Text &before, const text::Text &after) {
  auto essenceOf = [](const text::Text &text) {
    std::string essence;
    forEachToken(text, {0, text.size()},
                 [&](const Token &token) { essence += say(token.text, "\n"); });
    lit::Script script = lit::readScript(text);
    for (const lit::RunLine &runLine : script.runLines)
      for (Range line : runLine.lines)
        essence += say(*text.view(line), "\n");
    return say(essence, script.required.size(), " ", script.unsupported.size(), " ",
               script.expectedFailures.size());
  };
  return essenceOf(before) == essenceOf(after);
}

} // namespace alsp::ide
