#include "ide/dumps/PassChanges.h"

#include "document/Cancellation.h"
#include "ide/dumps/LineDiff.h"
#include "ide/dumps/NormalText.h"
#include "syntax/Lexer.h"

#include "llvm/Support/xxhash.h"

#include <map>

namespace alsp::ide {

using ir::say;

namespace {

ArrayRef<DumpStep> stepsUnder(const Dump &dump, size_t heading) {
  auto [first, last] = std::ranges::equal_range(dump.steps, heading, {}, &DumpStep::heading);
  return ArrayRef(dump.steps).slice(first - dump.steps.begin(), last - first);
}

std::vector<uint64_t> lineHashesOf(const NormalText &normal) {
  std::vector<uint64_t> hashes;
  hashes.reserve(normal.lines.size());
  for (const NormalText::Line &line : normal.lines)
    hashes.push_back(llvm::xxh3_64bits(normal.spell(line)));
  return hashes;
}

std::string textOf(const NormalText &normal) {
  std::string text;
  for (const NormalText::Line &line : normal.lines)
    text.append(line.indent, ' ').append(normal.spell(line)).append("\n");
  return text;
}

class StepDiffer {
public:
  explicit StepDiffer(const Dump &dump) : dump(dump), text(dump.snapshot.text()) {}

  struct Diff {
    NormalText before;
    NormalText after;
    ChangeSize size;
  };

  Diff diff(const DumpStep &step) {
    document::pollCancellation();
    Diff diff{normal(step.before), normal(step.after)};
    adoptNames(diff.after, diff.before);
    size_t shared = matchLines(lineHashesOf(diff.before), lineHashesOf(diff.after)).size();
    diff.size = {diff.after.lines.size() - shared, diff.before.lines.size() - shared};
    return diff;
  }

  std::optional<ChangeSize> sizeUnder(size_t heading) {
    ArrayRef<DumpStep> steps = stepsUnder(dump, heading);
    ChangeSize total;
    for (const DumpStep &step : steps) {
      ChangeSize size = isPlainlyUnchanged(step) ? ChangeSize() : diff(step).size;
      total = {total.added + size.added, total.removed + size.removed};
    }
    bool namesPass = !llvm::all_of(steps, std::mem_fn(&DumpStep::isUnnamed));
    return namesPass || !total.isEmpty() ? std::optional(total) : std::nullopt;
  }

private:
  AliasTexts &aliasesOf(size_t section) {
    return aliases.try_emplace(section, text, dump.sections[section].statement).first->second;
  }

  /// Most passes leave most functions alone, and this sees that without reading their tokens.
  bool isPlainlyUnchanged(const DumpStep &step) {
    if (!step.before || !step.after || step.before->ranges.size() != 1 ||
        step.after->ranges.size() != 1 ||
        step.before->ranges[0].size() != step.after->ranges[0].size())
      return false;
    std::string written = text.slice(step.before->ranges[0]);
    if (written != text.slice(step.after->ranges[0]))
      return false;
    for (StringRef rest = written; !rest.empty();) {
      rest = rest.drop_until([](char c) { return c == '#' || c == '!'; });
      StringRef name =
          rest.take_front(1 + rest.substr(1).take_while(syntax::isNameCharacter).size());
      if (aliasesOf(step.before->section).expand(name) != aliasesOf(step.section).expand(name))
        return false;
      rest = rest.substr(1);
    }
    return true;
  }

  NormalText normal(const DumpUnit *unit) {
    return unit ? normalTextOf(text, unit->ranges, aliasesOf(unit->section)) : NormalText();
  }

  const Dump &dump;
  const text::Text &text;
  std::map<size_t, AliasTexts> aliases;
};

} // namespace

std::string ChangeSize::describe() const {
  if (isEmpty())
    return "no change";
  return say(added > 0 ? say("+", added, " ") : "", removed > 0 ? say("-", removed, " ") : "",
             added + removed == 1 ? "line" : "lines");
}

std::vector<std::optional<ChangeSize>> changeSizesOf(const Dump &dump) {
  StepDiffer differ(dump);
  std::vector<std::optional<ChangeSize>> sizes(dump.sections.size());
  for (auto [section, size] : llvm::enumerate(sizes))
    size = differ.sizeUnder(section);
  return sizes;
}

std::optional<size_t> nextChange(const Dump &dump, size_t section, bool isBackwards) {
  StepDiffer differ(dump);
  // Going back from the first section wraps around, which ends the loop.
  size_t step = isBackwards ? SIZE_MAX : 1;
  for (section += step; section < dump.sections.size(); section += step)
    if (!differ.sizeUnder(section).value_or(ChangeSize()).isEmpty())
      return section;
  return std::nullopt;
}

std::optional<PassChanges> changesOf(const Dump &dump, size_t section) {
  ArrayRef<DumpStep> steps = stepsUnder(dump, section);
  if (steps.empty())
    return std::nullopt;
  StepDiffer differ(dump);
  PassChanges changed;
  PassChanges unchanged;
  for (const DumpStep &step : steps) {
    StepDiffer::Diff diff = differ.diff(step);
    PassChanges &changes = diff.size.isEmpty() ? unchanged : changed;
    changes.before += textOf(diff.before);
    changes.after += textOf(diff.after);
    changes.beforeSection = std::max(changes.beforeSection, step.before ? step.before->section : 0);
    changes.afterSection = std::max(changes.afterSection, step.section);
    changes.size = {changes.size.added + diff.size.added, changes.size.removed + diff.size.removed};
  }
  return changed.size.isEmpty() ? unchanged : changed;
}

} // namespace alsp::ide
