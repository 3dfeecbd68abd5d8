#include "transforms/Pipeline.h"

#include "document/Walk.h"
#include "ir/Spelling.h"
#include "module/Import.h"
#include "module/Names.h"
#include "transforms/Batches.h"
#include "transforms/Verify.h"
#include "transforms/loops/LoopPass.h"
#include "transforms/lowering/Lowering.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// Finds what a range selects.
class Selector final : public document::Visitor {
public:
  explicit Selector(Range wanted) : wanted(wanted) {}

  void enter(const document::Visit &visit) override {
    const Operation &op = *visit.op;
    Range range = visit.range();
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
    if (isIsolated || (standsAlone && dialects::isAffine(op)))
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

/// Lowering makes a value that is no dimension, which affine operations that stay may need.
std::optional<Diagnostic> findBrokenUse(const document::Snapshot &before,
                                        const document::Snapshot &after, Range lowered) {
  std::optional<Diagnostic> fault = findFault(before, after);
  if (!fault || lowered.contains(fault->range) ||
      (fault->code != Code::InvalidDimension && fault->code != Code::InvalidSymbol))
    return std::nullopt;
  return Diagnostic{Code::CannotLower, fault->range,
                    say("lowering this alone would break the code around it: ", fault->message)};
}

/// Where a range lies after edits, of which none crosses its ends.
Range afterEdits(Range range, ArrayRef<text::Edit> edits) {
  Range moved = range;
  for (const text::Edit &edit : edits) {
    Offset gain = edit.text.size() - edit.range.size();
    moved.begin += edit.range.end <= range.begin ? gain : 0;
    moved.end += edit.range.begin < range.end ? gain : 0;
  }
  return moved;
}

class Pipeline {
public:
  Pipeline(const document::Snapshot &original, Range selected)
      : original(original), snapshot(original), selected(selected),
        isWhole(selected == wholeOf(original)), growthLeft(mostGrowthOf(original.text())) {}

  bool hasFailed() const { return !outcome.errors.empty(); }

  void run(const Pass &pass) {
    if (pass.at) {
      where = *pass.at;
      hasMatched = false;
      return;
    }
    size_t remarksBefore = outcome.remarks.size();
    bool hasChanged = pass.runAt                              ? runAt(pass)
                      : where.kind == Where::Kind::Everywhere ? runOnAll(pass)
                                                              : runOnEachRoot(pass);
    if (!hasChanged && outcome.remarks.size() == remarksBefore && !pass.whyIdle.empty())
      outcome.remarks.push_back({Range::at(originOf(selected).begin),
                                 where.kind == Where::Kind::Everywhere
                                     ? pass.whyIdle
                                     : say(pass.whyIdle, " (with --at ", where.spelling, ")")});
  }

  /// Runs all the passes and prints the result, if that can be done in batches.
  bool runAllInBatches(ArrayRef<Pass> passes, const OutputOptions &options) {
    std::optional<Outcome> batched =
        isWhole && !options.keepsSource
            ? runInBatches(snapshot, passes, locationsFor(options), options.stream)
            : std::nullopt;
    if (batched)
      outcome = std::move(*batched);
    return batched.has_value();
  }

  void finish(bool numbersValues, const OutputOptions &options) {
    // A part of a document can be verified only in its place.
    if (options.keepsSource || (!isWhole && hasChangedLoops))
      commit();
    if (options.keepsSource)
      outcome.printed.text = snapshot.text().str();
    else if (load())
      print(numbersValues, options);
  }

  Outcome takeOutcome() {
    if (hasFailed())
      return {.errors = std::move(outcome.errors), .isWrongCall = outcome.isWrongCall};
    std::ranges::stable_sort(outcome.remarks, {},
                             [](const Note &each) { return each.range.begin; });
    return std::move(outcome);
  }

private:
  bool runOnAll(const Pass &pass) {
    // What is known of imported values does not follow the copies that a loop pass makes.
    if (hasChangedLoops)
      commit();
    if (!load())
      return false;
    bool hasChanged = pass.run(*module);
    isDirty |= hasChanged;
    takeMessages();
    return hasChanged;
  }

  /// Such a pass takes all of its module, so each root gets one. The last root goes first, so that
  /// the others keep their numbers.
  bool runOnEachRoot(const Pass &pass) {
    commit();
    bool hasChanged = false;
    for (size_t left = findScope().roots.size(); left > 0 && !hasFailed(); --left) {
      import(module.emplace(snapshot), findScope().roots[left - 1]);
      isDirty = module->errors.empty() && pass.run(*module);
      hasChanged |= isDirty;
      takeMessages();
      commit(/*isOneRoot=*/true);
      module.reset();
    }
    return hasChanged;
  }

  bool runAt(const Pass &pass) {
    size_t remarksBefore = outcome.remarks.size();
    for (bool hasChanged = false;; hasChanged = true) {
      commit();
      PassScope scope = findScope();
      if (!load())
        return false;
      outcome.remarks.resize(remarksBefore);
      isDirty = hasChangedLoops = pass.runAt(*module, scope);
      growthLeft = scope.growthLeft;
      takeMessages();
      if (!isDirty || !pass.repeats)
        return hasChanged || isDirty;
    }
  }

  /// It is an error if the first pass after an `--at` finds nothing there. A later one may, since
  /// a pass can remove a loop.
  PassScope findScope() {
    PassScope scope = transforms::findScope(snapshot, selected, where, [&](Offset offset) {
      return original.text().lineOf(originOf(Range::at(offset)).begin) + 1;
    });
    scope.growthLeft = growthLeft;
    if (!std::exchange(hasMatched, true) && scope.roots.empty() && !hasFailed()) {
      outcome.errors.push_back({Code::CannotLower, {}, where.whyUnmatched()});
      outcome.isWrongCall = true;
    }
    return scope;
  }

  Range originOf(Range range) const {
    for (const module::SourceMap &map : llvm::reverse(sourceMaps))
      range = map.sourceOf(range);
    return range;
  }

  bool load() {
    if (!module && !hasFailed()) {
      import(module.emplace(snapshot), selected);
      takeMessages();
    }
    return !hasFailed();
  }

  void takeMessages() {
    for (Diagnostic &error : std::exchange(module->errors, {}))
      outcome.errors.push_back({error.code, originOf(error.range), std::move(error.message)});
    for (Note &remark : std::exchange(module->remarks, {}))
      outcome.remarks.push_back({originOf(remark.range), std::move(remark.message)});
  }

  /// Writes the module's changes into the document.
  void commit(bool isOneRoot = false) {
    if (!isDirty || hasFailed())
      return;
    module::Changes changes = printInPlace(*module);
    module.reset();
    isDirty = hasChangedLoops = false;
    document::Snapshot next = snapshot.update(snapshot.text().apply(changes.edits));
    selected = isWhole     ? wholeOf(next)
               : isOneRoot ? afterEdits(selected, changes.edits)
                           : changes.statements;
    sourceMaps.push_back(std::move(changes.sourceMap));
    std::optional<Diagnostic> error =
        isWhole && !isOneRoot ? std::nullopt : findBrokenUse(snapshot, next, changes.statements);
    if (!error)
      error = verifyChange(snapshot, next);
    if (error)
      outcome.errors.push_back({error->code, originOf(error->range), std::move(error->message)});
    snapshot = std::move(next);
  }

  module::DefaultLocation locationsFor(const OutputOptions &options) const {
    if (!options.fileForLocations)
      return {};
    std::string file;
    Speller(file).writeString(*options.fileForLocations);
    return [this, file](Offset offset) {
      text::Position at =
          original.text().positionOf(originOf(Range::at(offset)).begin, text::Encoding::Utf8);
      return say("loc(", file, ":", at.line + 1, ":", at.column + 1, ")");
    };
  }

  void print(bool numbersValues, const OutputOptions &options) {
    if (numbersValues)
      useCanonicalNames(*module);
    outcome.printed = module::print(*module, locationsFor(options));
    module.reset();
    for (module::Mapping &mapping : outcome.printed.mappings)
      mapping.source = originOf(mapping.source);
    if (isWhole)
      verifyPrinted();
  }

  void verifyPrinted() {
    document::Snapshot result(text::Text(outcome.printed.text), original.options());
    std::optional<Diagnostic> error = verifyChange(original, result);
    if (!error)
      return;
    Range output = std::exchange(error->range, {});
    for (module::Mapping mapping : outcome.printed.mappings)
      if (mapping.output.contains(output))
        error->range = mapping.source;
    outcome.errors.push_back(std::move(*error));
  }

  const document::Snapshot &original;
  document::Snapshot snapshot;
  /// What the passes take, in `snapshot`.
  Range selected;
  bool isWhole;
  /// Each leads from one version of the document to the one before it.
  std::vector<module::SourceMap> sourceMaps;
  /// It is imported from `snapshot` when it is first needed.
  std::optional<module::Module> module;
  /// The module has changes that the snapshot lacks.
  bool isDirty = false;
  bool hasChangedLoops = false;
  size_t growthLeft;
  Where where;
  bool hasMatched = true;
  Outcome outcome;
};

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
                  std::optional<Range> selection, const OutputOptions &options) {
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

  Pipeline pipeline(snapshot, selected);
  if (!pipeline.runAllInBatches(passes, options)) {
    for (const Pass &pass : passes)
      if (!pass.numbersValues())
        pipeline.run(pass);
    pipeline.finish(llvm::any_of(passes, std::mem_fn(&Pass::numbersValues)), options);
  }
  return pipeline.takeOutcome();
}

Rewrite lowerInPlace(const document::Snapshot &snapshot, Range operation) {
  const text::Text &text = snapshot.text();
  Selector selector(operation);
  snapshot.walk(operation, selector);
  if (std::vector<Diagnostic> errors = errorsIn(snapshot, selector.guarded(wholeOf(snapshot)));
      !errors.empty())
    return {.refusal = summarize(text, errors)};

  module::Module module(snapshot);
  import(module, operation);
  if (module.errors.empty() && !lowerAffine(module) && module.errors.empty())
    return {.refusal = "there is no affine operation here"};
  if (!module.errors.empty())
    return {.refusal = summarize(text, module.errors)};
  module::Changes changes = printInPlace(module);
  if (std::optional<Diagnostic> broken =
          findBrokenUse(snapshot, snapshot.update(text.apply(changes.edits)), changes.statements))
    return {.refusal = std::move(broken->message)};
  return {std::move(changes.edits)};
}

} // namespace alsp::transforms
