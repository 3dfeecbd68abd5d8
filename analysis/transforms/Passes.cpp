#include "transforms/Passes.h"

#include "document/Walk.h"
#include "transforms/Comments.h"
#include "transforms/InlineMaps.h"
#include "transforms/Verify.h"
#include "transforms/loops/Rounds.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// Finds what a range selects.
class Selector final : public document::Visitor {
public:
  explicit Selector(Range wanted) : wanted(wanted) {}

  void enter(const document::Visit &visit) override {
    const Operation &op = visit.op;
    Range range = op.range.shifted(visit.shift);
    bool isIsolated = op.has(trait::kIsolatedFromAbove) == Proof::Yes;
    // A terminator means nothing without its owner.
    bool standsAlone = op.isOperation() && op.has(trait::kTerminator) != Proof::Yes;
    if (standsAlone && wanted.contains(range)) {
      // A function that is selected alone does not depend on the errors of its neighbours.
      if (!within || !within->contains(range))
        soleFunction = !within && isIsolated ? range : Range();
      within = within ? Range{within->begin, std::max(within->end, range.end)} : range;
      return;
    }
    if (!range.contains(wanted))
      return;
    if (isIsolated)
      function = range;
    if (isIsolated || (standsAlone && dialectOf(op.name.text()) == "affine"))
      around = range;
  }

  /// What to import, and what must be free of errors for that.
  Range selected() const { return within.value_or(around); }
  Range guarded(Range whole) const { return soleFunction.orElse(function.orElse(whole)); }

private:
  Range wanted;
  std::optional<Range> within;
  Range around;
  Range function;
  Range soleFunction;
};

Range wholeOf(const document::Snapshot &snapshot) { return {0, snapshot.text().size()}; }

/// Prints a module's statements to stand where they were imported from.
void printInPlace(Printer &printer, const Module &module) {
  const Module::Section &section = module.sections[0];
  for (auto [name, value] : ArrayRef(section.aliases).take_front(section.aliasesBefore))
    printer.spell().useAlias(nodeOf(name, value), name.text());
  printer.statements(section.statements, section.defaultDialect);
}

using Step = const Pass *;

void importAndRun(Module &module, Stages &stages, Range range, ArrayRef<Step> steps) {
  import(module, stages.snapshot, range);
  for (Step step : steps) {
    size_t remarks = module.remarks.size();
    if (module.errors.empty() && !step->run(module) && module.remarks.size() == remarks)
      stages.noteIdle(step->whyIdle);
  }
  if (module.errors.empty() && prepareInlineMaps(module) && module.hasCanonicalNames)
    useCanonicalNames(module);
  for (Note &remark : module.remarks)
    stages.remarks.push_back({stages.originOf(remark.range), std::move(remark.message)});
  for (Diagnostic &error : module.errors)
    error = {error.code, stages.originOf(error.range), error.message};
}

/// Gives loop passes the text that steps make of the function around the selection. That text has
/// each operation in its custom form.
std::vector<Diagnostic> reprint(Stages &stages, ArrayRef<Step> steps) {
  const text::Text &text = stages.snapshot.text();
  Range whole = wholeOf(stages.snapshot);
  Selector selector(stages.selected);
  if (stages.selected != whole)
    stages.snapshot.walk(stages.selected, selector);
  Range range = selector.guarded(whole);
  Module module(stages.snapshot.context());
  importAndRun(module, stages, range, steps);
  if (!module.errors.empty() || module.sections.empty())
    return std::move(module.errors);

  Printed printed;
  if (range == whole) {
    printed = print(module);
  } else {
    Printer printer;
    printInPlace(printer, module);
    printed = {std::move(printer.text()), std::move(printer.mappings())};
  }
  document::Snapshot next = stages.snapshot.update(text.replace(range, printed.text));
  std::ranges::sort(printed.mappings, {}, [](Mapping each) { return each.output.begin; });
  std::optional<Range> selected =
      stages.selected == whole ? std::optional(wholeOf(next)) : std::nullopt;
  for (Mapping &each : printed.mappings) {
    each.output = each.output.shifted(range.begin);
    if (stages.selected.contains(each.source))
      selected = Range{selected.value_or(each.output).begin,
                       std::max(selected.value_or(each.output).end, each.output.end)};
  }
  stages.advance(std::move(next), selected.value_or(Range()),
                 [mappings = std::move(printed.mappings), range](Range output) {
                   auto after = llvm::partition_point(
                       mappings, [&](Mapping each) { return each.output.begin <= output.begin; });
                   return after == mappings.begin() ? Range::at(range.begin)
                                                    : std::prev(after)->source;
                 });
  return stages.errors;
}

bool mayHaveGenericLoop(const Stages &stages) {
  return StringRef(stages.snapshot.text().slice(stages.selected)).contains("\"affine.");
}

} // namespace

std::vector<Diagnostic> errorsIn(const document::Snapshot &snapshot, Range range) {
  std::vector<Diagnostic> errors = snapshot.diagnostics(document::FileFixes::Omit);
  llvm::erase_if(errors, [&](const Diagnostic &each) {
    return infoOf(each.code).severity != Severity::Error || !range.touches(each.range);
  });
  return errors;
}

std::string summarize(const text::Text &text, ArrayRef<Diagnostic> errors) {
  return say("line ", text.lineOf(errors[0].range.begin) + 1, ": ", errors[0].message,
             errors.size() > 1 ? say(" (and ", errors.size() - 1, " more)") : "");
}

Outcome runPasses(const document::Snapshot &snapshot, ArrayRef<Pass> passes,
                  std::optional<Range> selection) {
  Range selected = wholeOf(snapshot);
  Range guarded = selected;
  if (selection) {
    Selector selector(*selection);
    snapshot.walk(*selection, selector);
    selected = selector.selected().orElse(selected);
    guarded = selector.guarded(guarded);
  }
  if (std::vector<Diagnostic> errors = errorsIn(snapshot, guarded); !errors.empty())
    return {.errors = std::move(errors)};

  Stages stages(snapshot, selected);
  SmallVector<Step> steps;
  for (const Pass &pass : passes) {
    if (!pass.loops) {
      if (pass.run != useCanonicalNames)
        steps.push_back(&pass);
      continue;
    }
    if (!steps.empty() || mayHaveGenericLoop(stages))
      if (std::vector<Diagnostic> errors = reprint(stages, std::exchange(steps, {}));
          !errors.empty())
        return {.errors = std::move(errors)};
    size_t remarks = stages.remarks.size();
    if (!stages.run(*pass.loops) && stages.remarks.size() == remarks)
      stages.noteIdle(pass.whyIdle);
    if (!stages.errors.empty())
      return {.errors = std::move(stages.errors)};
  }
  if (const Pass *naming = std::ranges::find(passes, &useCanonicalNames, &Pass::run);
      naming != passes.end())
    steps.push_back(naming);

  Module module(stages.snapshot.context());
  importAndRun(module, stages, stages.selected, steps);
  if (!module.errors.empty())
    return {.errors = std::move(module.errors)};
  Outcome outcome{.printed = print(module), .remarks = std::move(stages.remarks)};
  for (Mapping &mapping : outcome.printed.mappings)
    mapping.source = stages.originOf(mapping.source);
  // A part of a document is shown, not run, and lacks the definitions around it.
  if (selected == wholeOf(snapshot)) {
    document::Snapshot result(text::Text(outcome.printed.text), snapshot.options());
    if (std::optional<Diagnostic> error = verifyChange(snapshot, result)) {
      Range output = std::exchange(error->range, {});
      for (Mapping mapping : outcome.printed.mappings)
        if (mapping.output.contains(output))
          error->range = mapping.source;
      return {.errors = {std::move(*error)}};
    }
  }
  std::ranges::stable_sort(outcome.remarks, {}, [](const Note &each) { return each.range.begin; });
  return outcome;
}

Rewrite lowerInPlace(const document::Snapshot &snapshot, Range operation) {
  const text::Text &text = snapshot.text();
  Selector selector(operation);
  snapshot.walk(operation, selector);
  Range guarded = selector.guarded(wholeOf(snapshot));
  if (std::vector<Diagnostic> errors = errorsIn(snapshot, guarded); !errors.empty())
    return {.refusal = summarize(text, errors)};

  Module module(snapshot.context());
  std::vector<OuterUse> outerUses;
  import(module, snapshot, operation, &outerUses);
  if (module.errors.empty())
    lowerAffine(module);
  if (!module.errors.empty())
    return {.refusal = summarize(text, module.errors)};
  if (module.sections.empty())
    return {.refusal = "there is no operation here"};

  Printer printer(text.indentationAt(operation.begin), text.lineEnding());
  auto comments = commentsIn(text, operation, module.verbatimRanges);
  for (auto &[offset, comment] : comments)
    offset = text.lineRange(text.lineOf(offset)).begin;
  printer.keepComments(std::move(comments));
  printInPlace(printer, module);
  printer.remainingComments();

  Rewrite result{{{operation, std::move(printer.text())}}};
  for (const OuterUse &use : outerUses)
    if (std::string name = Printer::nameOf(module.current(use.operand));
        name != Printer::nameOf(use.operand))
      result.edits.push_back({use.range, name});

  // Other affine operations may need a result to remain a dimension.
  text::Text edited = text.apply(result.edits);
  guarded.end += edited.size() - text.size();
  for (const Diagnostic &error : errorsIn(snapshot.update(edited), guarded))
    if (error.code == Code::InvalidDimension || error.code == Code::InvalidSymbol)
      return {.refusal =
                  say("lowering this alone would break the code around it: ", error.message)};
  return verified(snapshot, std::move(result.edits));
}

} // namespace alsp::transforms
