#include "document/Collect.h"

#include "document/Scope.h"

#include "llvm/ADT/DenseSet.h"

#include <array>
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

/// Counts the reports of each code up to a limit.
class Quota {
public:
  explicit Quota(size_t most) : most(most) {}

  /// Returns whether the report is within the limit.
  bool count(Code code) {
    auto index = static_cast<size_t>(code);
    exceeded[index] = ++counts[index] > most;
    return !exceeded[index];
  }
  bool isExceeded(Code code) const { return exceeded[static_cast<size_t>(code)]; }

  CodeSet exceeded;

private:
  size_t most;
  std::array<size_t, CodeSet().size()> counts{};
};

bool isFileWide(Code code) { return infoOf(code).once == Once::PerFile; }

const LocalDiagnostic &reportAt(const syntax::Piece &piece, const CheckedPiece &checked,
                                uint32_t number) {
  return number < piece.diagnostics.size()
             ? piece.diagnostics[number]
             : checked.findings[number - piece.diagnostics.size()].diagnostic;
}

/// Orders two reports that start at one place.
bool winsTie(const LocalDiagnostic &a, const LocalDiagnostic &b) {
  return std::tuple(a.range.size(), a.code, StringRef(a.message)) <
         std::tuple(b.range.size(), b.code, StringRef(b.message));
}

/// Finds at least the first reports of each code, and one more if there is one.
class Collector {
public:
  Collector(const text::Text &text, FileFixes fileFixes, size_t most)
      : text(text), fileFixes(fileFixes), quota(most) {}

  void visit(Frame frame) {
    scope.push(frame);
    for (auto [index, slot] : llvm::enumerate(frame.split->slots)) {
      if ((slot.checked->codes & ~quota.exceeded).none())
        continue;
      scope.enterSlot(index, slot.checked->facts.data());
      for (ArrayRef<IndexedReport> rest = slot.checked->reports; !rest.empty();) {
        const IndexedReport *end = llvm::partition_point(
            rest, [&](IndexedReport each) { return each.code == rest[0].code; });
        placeAll(slot, {rest.begin(), end});
        rest = {end, rest.end()};
      }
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

  /// The reports have one code. Only the pieces with no split region are visited in the order of
  /// the text, so only their reports can make later ones needless.
  void placeAll(const CheckedSlot &slot, ArrayRef<IndexedReport> reports) {
    bool isInOrder = slot.checked->regions.empty();
    for (IndexedReport each : reports) {
      if (quota.isExceeded(each.code) || (each.isRepeat && fileFixes == FileFixes::Omit))
        return;
      const LocalDiagnostic &diagnostic = reportAt(*slot.piece, *slot.checked, each.number);
      bool isNew = !isFileWide(each.code) || !isInOrder ||
                   seen.insert({static_cast<unsigned>(each.code), diagnostic.subject}).second;
      if (!isNew && (fileFixes == FileFixes::Omit || diagnostic.fixes.empty()))
        continue;
      if (size_t parsed = slot.piece->diagnostics.size(); each.number < parsed)
        place(diagnostic, std::nullopt, std::nullopt);
      else
        place(diagnostic, slot.checked->findings[each.number - parsed].definition,
              slot.checked->findings[each.number - parsed].function);
      if (isNew && isInOrder)
        quota.count(each.code);
    }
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
  Quota quota;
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
  return a->range.begin != b->range.begin ? a->range.begin < b->range.begin
                                          : winsTie(*a->source, *b->source);
}

/// Makes one diagnostic of the reports of one mistake. They are in the order of the text.
Collected mergeReports(ArrayRef<const Report *> reports, FileFixes fileFixes, size_t most) {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(reports.size());
  Quota quota(most);
  llvm::DenseMap<std::tuple<unsigned, Name, Offset, uint32_t, StringRef>, uint32_t> firsts;
  for (const Report *report : reports) {
    const LocalDiagnostic &next = *report->source;
    Once once = infoOf(next.code).once;
    bool mayRepeat = once == Once::PerFile || (once != Once::PerPlace && next.subject);
    std::tuple key(static_cast<unsigned>(next.code), next.subject, report->extent,
                   report->definitionLine, StringRef(next.message));
    auto found = mayRepeat ? firsts.find(key) : firsts.end();
    Diagnostic *first = found == firsts.end() ? nullptr : &diagnostics[found->second];
    // How often a file-wide report is repeated depends on the pieces, so that must not count.
    if (first && once == Once::PerFile) {
      if (fileFixes == FileFixes::Gather)
        mergeFix(*first, *report);
      continue;
    }
    if (!quota.count(next.code))
      continue;
    if (first) {
      if (first->notes.size() < kMostRepeatsNoted)
        first->note(report->range, "also used here");
      continue;
    }
    if (mayRepeat)
      firsts.try_emplace(key, diagnostics.size());
    diagnostics.push_back(report->copy());
    if (once == Once::PerFile && fileFixes == FileFixes::Omit)
      diagnostics.back().fixes.clear();
  }
  return {std::move(diagnostics), quota.exceeded, reports.size()};
}

Collected collect(const text::Text &text, const CheckedRegion &file, FileFixes fileFixes,
                  size_t most) {
  Collector collector(text, fileFixes, most);
  collector.visit({.head = &file, .split = &file});
  std::vector<const Report *> sorted;
  sorted.reserve(collector.all.size());
  for (const Report &report : collector.all)
    sorted.push_back(&report);
  if (!std::ranges::is_sorted(sorted, comesBefore))
    std::ranges::stable_sort(sorted, comesBefore);
  return mergeReports(sorted, fileFixes, most);
}

} // namespace

void indexReports(const syntax::Piece &piece, CheckedPiece &checked) {
  for (const std::shared_ptr<const CheckedRegion> &region : checked.regions)
    for (const CheckedSlot &inner : region->slots)
      checked.codes |= inner.checked->codes;
  std::vector<IndexedReport> &reports = checked.reports;
  reports.resize(piece.diagnostics.size() + checked.findings.size());
  if (reports.empty())
    return;
  for (auto [number, each] : llvm::enumerate(reports)) {
    each = {.code = reportAt(piece, checked, number).code, .number = static_cast<uint32_t>(number)};
    checked.codes.set(static_cast<size_t>(each.code));
  }
  std::ranges::stable_sort(reports, [&](IndexedReport x, IndexedReport y) {
    const LocalDiagnostic &a = reportAt(piece, checked, x.number);
    const LocalDiagnostic &b = reportAt(piece, checked, y.number);
    return a.range.begin != b.range.begin ? a.range.begin < b.range.begin : winsTie(a, b);
  });
  llvm::SmallDenseSet<std::pair<unsigned, Name>> seen;
  for (IndexedReport &each : reports)
    each.isRepeat =
        isFileWide(each.code) && !seen.insert({static_cast<unsigned>(each.code),
                                               reportAt(piece, checked, each.number).subject})
                                      .second;
  std::ranges::stable_sort(reports, {},
                           [](IndexedReport each) { return std::pair(each.code, each.isRepeat); });
}

std::vector<Diagnostic> collectDiagnostics(const text::Text &text, const CheckedRegion &file,
                                           FileFixes fileFixes) {
  return collect(text, file, fileFixes, SIZE_MAX).diagnostics;
}

Collected collectFirst(const Snapshot &snapshot, FileFixes fileFixes, size_t most) {
  // What is no text has no pieces, and one error.
  if (snapshot.root().slots.empty())
    return {snapshot.diagnostics(fileFixes)};
  return collect(snapshot.text(), snapshot.root(), fileFixes, most);
}

} // namespace alsp::document
