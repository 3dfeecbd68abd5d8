#include "document/Collect.h"

#include "document/Scope.h"

#include <deque>

namespace alsp::document {

using namespace ir;

namespace {

constexpr size_t kMostRepeatsNoted = 20;

/// A report that stays in its piece, as most that repeat another are never copied.
struct Report {
  const LocalDiagnostic *source = nullptr;
  Range range;
  Offset shift = 0;
  /// The start of the definition, function or section within which it is to be reported once.
  Offset extent = 0;
  /// What `kDefinitionLine` stands for in its message, or 0.
  uint32_t definitionLine = 0;
  /// Where its links lead.
  SmallVector<std::optional<Range>, 1> targets;

  Diagnostic copy() const {
    Diagnostic diagnostic = source->shifted(shift);
    for (auto [link, target] : llvm::zip(diagnostic.links, targets))
      if (target)
        diagnostic.note(*target, std::move(link.message));
    diagnostic.links = {};
    if (definitionLine != 0)
      diagnostic.message.replace(diagnostic.message.find(kDefinitionLine), kDefinitionLine.size(),
                                 std::to_string(definitionLine));
    return diagnostic;
  }
};

class Collector {
public:
  Collector(const text::Text &text, FileFixes fileFixes) : text(text), fileFixes(fileFixes) {}

  void visit(Frame frame) {
    scope.push(frame);
    for (auto [index, slot] : llvm::enumerate(frame.split->slots)) {
      if (!slot.checked->hasDiagnostics || onlyRepeats(slot.checked->onlyReports))
        continue;
      scope.enterSlot(index, slot.checked->facts.data());
      for (const LocalDiagnostic &diagnostic : slot.piece->diagnostics)
        place(diagnostic, std::nullopt, std::nullopt);
      for (const Finding &finding : slot.checked->findings)
        place(finding.diagnostic, finding.definition, finding.function);
      scope.top().statement = 0;
      const Operation *owner = slot.piece->statements.front();
      for (const std::shared_ptr<const CheckedRegion> &inner : slot.checked->regions)
        visit({owner, &owner->regions[inner->number], scope.top().run.shift, inner.get(),
               inner.get()});
    }
    scope.pop();
  }

  std::deque<Report> all;

private:
  static Offset startOf(const Frame &frame) { return frame.locatedOwner().range().begin; }

  /// A piece of small sections holds their regions whole, so what it lacks is nowhere.
  Definition find(Name name) { return scope.depth() == 0 ? Definition() : scope.find(name); }

  /// Pieces with no split region are visited in the order of the text.
  bool onlyRepeats(ArrayRef<FileWideReport> reports) {
    bool repeats = !reports.empty();
    for (FileWideReport report : reports) {
      bool isNew = seen.insert({static_cast<unsigned>(report.code), report.subject}).second;
      repeats &= !isNew && !(report.hasFix && fileFixes == FileFixes::Gather);
    }
    return repeats;
  }

  void place(const LocalDiagnostic &diagnostic, std::optional<Offset> ownDefinition,
             std::optional<Offset> function) {
    Frame &frame = scope.top();
    Offset shift = frame.run.shift;
    ArrayRef<Operation *> statements = frame.run.statements;
    frame.statement = llvm::partition_point(statements.drop_front(),
                                            [&](const Operation *op) {
                                              return op->range.begin <= diagnostic.operationOffset;
                                            }) -
                      statements.begin() - 1;
    Report &report = all.emplace_back(Report{&diagnostic, diagnostic.range.shifted(shift), shift});
    for (const Link &link : diagnostic.links) {
      std::optional<Range> &target = report.targets.emplace_back();
      if (!link.name)
        target = frame.locatedOwner().nameRange();
      else if (Definition found = find(link.name))
        target = found.definedName();
    }

    Once once = infoOf(diagnostic.code).once;
    bool namesLine =
        diagnostic.subject && StringRef(diagnostic.message).contains(kDefinitionLine[0]);
    Offset definition = ownDefinition.value_or(0) + shift;
    if ((namesLine || once == Once::PerDefinition) && !ownDefinition &&
        diagnostic.subject.text().starts_with("%"))
      if (Definition subject = find(diagnostic.subject))
        definition = subject.definedName().begin;
    if (namesLine)
      report.definitionLine = text.lineOf(definition) + 1;

    if (once == Once::PerDefinition)
      report.extent = definition;
    else if (once == Once::PerFunction && diagnostic.subject)
      report.extent = function ? *function + shift : startOf(scope.at(frame.isolatedDepth));
    else if (once == Once::PerSection)
      report.extent = scope.depth() == 0 ? statements[frame.statement]->range.begin + shift
                                         : startOf(scope.at(1));
  }

  const text::Text &text;
  FileFixes fileFixes;
  Scope scope;
  llvm::DenseSet<std::pair<unsigned, Name>> seen;
};

/// One fix upgrades the whole file. An edit within the text that another replaces is left out.
void mergeFix(Diagnostic &first, const Report &repeat) {
  if (repeat.source->fixes.empty())
    return;
  if (first.fixes.empty()) {
    first.fixes = repeat.copy().fixes;
    return;
  }
  std::vector<text::Edit> &edits = first.fixes[0].edits;
  for (const text::LocalEdit &edit : repeat.source->fixes[0].edits)
    if (Range range = edit.range.shifted(repeat.shift); range.begin >= edits.back().range.end)
      edits.push_back({range, edit.text});
}

bool comesBefore(const Report *a, const Report *b) {
  auto keyOf = [](const Report *each) {
    return std::tuple(each->range.end, each->source->code, StringRef(each->source->message));
  };
  return a->range.begin != b->range.begin ? a->range.begin < b->range.begin : keyOf(a) < keyOf(b);
}

} // namespace

std::vector<Diagnostic> collectDiagnostics(const text::Text &text, const CheckedRegion &file,
                                           FileFixes fileFixes) {
  Collector collector(text, fileFixes);
  collector.visit({.head = &file, .split = &file});
  std::vector<const Report *> sorted;
  sorted.reserve(collector.all.size());
  for (const Report &report : collector.all)
    sorted.push_back(&report);
  if (!std::ranges::is_sorted(sorted, comesBefore))
    std::ranges::stable_sort(sorted, comesBefore);

  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(sorted.size());
  llvm::DenseMap<std::tuple<unsigned, Name, Offset, uint32_t, StringRef>, uint32_t> firsts;
  for (const Report *report : sorted) {
    const LocalDiagnostic &next = *report->source;
    Once once = infoOf(next.code).once;
    if (once == Once::PerFile || (once != Once::PerPlace && next.subject)) {
      auto [entry, isFirst] =
          firsts.try_emplace({static_cast<unsigned>(next.code), next.subject, report->extent,
                              report->definitionLine, next.message},
                             diagnostics.size());
      if (!isFirst) {
        Diagnostic &first = diagnostics[entry->second];
        if (once == Once::PerFile && fileFixes == FileFixes::Gather)
          mergeFix(first, *report);
        else if (once != Once::PerFile && first.notes.size() < kMostRepeatsNoted)
          first.note(report->range, "also used here");
        continue;
      }
    }
    diagnostics.push_back(report->copy());
    if (once == Once::PerFile && fileFixes == FileFixes::Omit)
      diagnostics.back().fixes.clear();
  }
  return diagnostics;
}

} // namespace alsp::document
