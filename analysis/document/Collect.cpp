#include "document/Collect.h"

#include "document/Scope.h"

#include <map>

namespace alsp::document {

using namespace ir;

namespace {

constexpr size_t kMostRepeatsNoted = 20;

struct Placed {
  Diagnostic diagnostic;
  /// The start of the definition, function or section within which it is to be reported once.
  Offset extent = 0;
};

class Collector {
public:
  explicit Collector(const text::Text &text) : text(text) {}

  void visit(Frame frame) {
    scope.push(frame);
    for (auto [index, slot] : llvm::enumerate(frame.split->slots)) {
      if (!slot.checked->hasDiagnostics)
        continue;
      scope.enterSlot(index, slot.checked->facts.data());
      for (const Diagnostic &diagnostic : slot.piece->diagnostics)
        place({diagnostic});
      for (const Finding &finding : slot.checked->findings)
        place(finding);
      scope.top().statement = 0;
      const Operation *owner = slot.piece->statements.front();
      for (const std::shared_ptr<const CheckedRegion> &inner : slot.checked->regions)
        visit({owner, &owner->regions[inner->number], scope.top().run.shift, inner.get(),
               inner.get()});
    }
    scope.pop();
  }

  std::vector<Placed> all;

private:
  static Offset startOf(const Frame &frame) { return frame.owner->range.begin + frame.ownerShift; }

  /// A piece of small sections holds their regions whole, so what it lacks is nowhere.
  Definition find(Name name) { return scope.depth() == 0 ? Definition() : scope.find(name); }

  void place(Finding finding) {
    Frame &frame = scope.top();
    Offset shift = frame.run.shift;
    Diagnostic &diagnostic = finding.diagnostic;
    ArrayRef<Operation *> statements = frame.run.statements;
    frame.statement = llvm::partition_point(statements.drop_front(),
                                            [&](const Operation *op) {
                                              return op->range.begin <= diagnostic.operationOffset;
                                            }) -
                      statements.begin() - 1;
    diagnostic.shift(shift);
    for (const Link &link : std::exchange(diagnostic.links, {})) {
      if (!link.name)
        diagnostic.note(frame.owner->nameRange.shifted(frame.ownerShift), link.message);
      else if (Definition target = find(link.name))
        diagnostic.note(target.range().shifted(target.shift), link.message);
    }

    Offset definition = finding.definition.value_or(0) + shift;
    if (!finding.definition && diagnostic.subject.text().starts_with("%"))
      if (Definition subject = find(diagnostic.subject))
        definition = subject.range().begin + subject.shift;
    if (size_t gap = diagnostic.message.find(kDefinitionLine);
        gap != std::string::npos && diagnostic.subject)
      diagnostic.message.replace(gap, kDefinitionLine.size(),
                                 std::to_string(text.lineOf(definition) + 1));

    Offset extent = 0;
    Once once = infoOf(diagnostic.code).once;
    if (once == Once::PerDefinition)
      extent = definition;
    else if (once == Once::PerFunction && diagnostic.subject)
      extent =
          finding.function ? *finding.function + shift : startOf(scope.at(frame.isolatedDepth));
    else if (once == Once::PerSection)
      extent = scope.depth() == 0 ? statements[frame.statement]->range.begin + shift
                                  : startOf(scope.at(1));
    all.push_back({std::move(diagnostic), extent});
  }

  const text::Text &text;
  Scope scope;
};

/// One fix upgrades the whole file. An edit within the text that another replaces is left out.
void mergeFix(Diagnostic &first, Diagnostic &repeat) {
  if (repeat.fixes.empty())
    return;
  if (first.fixes.empty()) {
    first.fixes = std::move(repeat.fixes);
    return;
  }
  std::vector<text::Edit> &edits = first.fixes[0].edits;
  for (text::Edit &edit : repeat.fixes[0].edits)
    if (edit.range.begin >= edits.back().range.end)
      edits.push_back(std::move(edit));
}

} // namespace

std::vector<Diagnostic> collectDiagnostics(const text::Text &text, const CheckedRegion &file) {
  Collector collector(text);
  collector.visit({.head = &file, .split = &file});
  std::vector<Placed *> sorted;
  sorted.reserve(collector.all.size());
  for (Placed &placed : collector.all)
    sorted.push_back(&placed);
  auto keyOf = [](const Placed *placed) {
    const Diagnostic &d = placed->diagnostic;
    return std::tuple(d.range.begin, d.range.end, d.code, StringRef(d.message));
  };
  std::ranges::stable_sort(sorted, {}, keyOf);

  std::vector<Diagnostic> diagnostics;
  std::map<std::tuple<Code, Name, Offset, std::string>, size_t> firsts;
  for (Placed *placed : sorted) {
    Diagnostic &next = placed->diagnostic;
    Once once = infoOf(next.code).once;
    if (once == Once::PerFile || (once != Once::PerPlace && next.subject)) {
      auto [entry, isFirst] = firsts.try_emplace(
          {next.code, next.subject, placed->extent, next.message}, diagnostics.size());
      if (!isFirst) {
        Diagnostic &first = diagnostics[entry->second];
        if (once == Once::PerFile)
          mergeFix(first, next);
        else if (first.notes.size() < kMostRepeatsNoted)
          first.note(next.range, "also used here");
        continue;
      }
    }
    diagnostics.push_back(std::move(next));
  }
  return diagnostics;
}

} // namespace alsp::document
