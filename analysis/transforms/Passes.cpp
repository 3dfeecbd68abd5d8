#include "transforms/Passes.h"

#include "document/Walk.h"
#include "syntax/Lexer.h"

namespace alsp::transforms {

using namespace ir;

namespace {

constexpr Pass kPasses[] = {
    {"lower-affine", "turn affine operations into scf, arith, memref and vector ones", lowerAffine},
    {"affine-expand-index-ops", "turn linearize_index and delinearize_index into arithmetic",
     expandIndexOperations},
    {"affine-simplify-structures", "simplify the maps and sets of affine operations",
     simplifyStructures},
    {"convert-linalg-to-affine-loops", "turn linalg.generic on memrefs into affine loops",
     convertLinalgToLoops},
    {"canonical-names", "number the values, and print as mlir-opt does", useCanonicalNames},
    {"arith-expand", "turn min, max and rounding divisions into simpler arithmetic", expandArith},
};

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
  Range guarded(Range whole) const { return function.orElse(whole); }

private:
  Range wanted;
  std::optional<Range> within;
  Range around;
  Range function;
};

std::vector<Diagnostic> errorsIn(const document::Snapshot &snapshot, Range range) {
  std::vector<Diagnostic> errors = snapshot.diagnostics();
  llvm::erase_if(errors, [&](const Diagnostic &each) {
    return infoOf(each.code).severity != Severity::Error || !range.touches(each.range);
  });
  return errors;
}

Range wholeOf(const document::Snapshot &snapshot) { return {0, snapshot.text().size()}; }

/// Each with the start of its line.
std::vector<std::pair<Offset, std::string>> commentsIn(const text::Text &text, Range range,
                                                       std::vector<Range> verbatim) {
  std::vector<std::pair<Offset, std::string>> comments;
  llvm::sort(verbatim, [](Range a, Range b) { return a.begin < b.begin; });
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  lexer.seek(range.begin, /*startsLine=*/false, 0);
  for (Offset from = lexer.next().end(); from < range.end;) {
    syntax::Token next = lexer.next();
    auto cut = llvm::partition_point(verbatim, [&](Range each) { return each.end <= from; });
    bool isCarried = cut != verbatim.end() && cut->contains(from);
    std::string gap = next.startsLine && !isCarried ? text.slice({from, next.offset}) : "";
    for (size_t at = gap.find("//"); at != std::string::npos; at = gap.find("//", at)) {
      StringRef comment = StringRef(gap).slice(at, gap.find_first_of("\r\n", at));
      comments.emplace_back(text.lineRange(text.lineOf(from + at)).begin, comment.str());
      at += comment.size();
    }
    from = next.end();
  }
  return comments;
}

} // namespace

ArrayRef<Pass> allPasses() { return kPasses; }

const Pass *findPass(StringRef name) {
  const Pass *found = llvm::find_if(kPasses, [&](const Pass &pass) { return pass.name == name; });
  return found == std::end(kPasses) ? nullptr : found;
}

Outcome runPasses(const document::Snapshot &snapshot, ArrayRef<const Pass *> passes,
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

  Module module(snapshot.context());
  import(module, snapshot, selected);
  auto isNaming = [](const Pass *pass) { return pass->run == useCanonicalNames; };
  for (const Pass *pass : passes)
    if (module.errors.empty() && !isNaming(pass))
      pass->run(module);
  if (module.errors.empty() && llvm::any_of(passes, isNaming))
    useCanonicalNames(module);
  return module.errors.empty() ? Outcome{print(module)}
                               : Outcome{.errors = std::move(module.errors)};
}

InPlace lowerInPlace(const document::Snapshot &snapshot, Range operation) {
  const text::Text &text = snapshot.text();
  Selector selector(operation);
  snapshot.walk(operation, selector);
  Range guarded = selector.guarded(wholeOf(snapshot));
  if (std::vector<Diagnostic> errors = errorsIn(snapshot, guarded); !errors.empty())
    return {.errors = std::move(errors)};

  Module module(snapshot.context());
  std::vector<OuterUse> outerUses;
  import(module, snapshot, operation, &outerUses);
  if (module.errors.empty())
    lowerAffine(module);
  if (!module.errors.empty() || module.sections.empty())
    return {.errors = std::move(module.errors)};

  const Module::Section &section = module.sections[0];
  Printer printer(text.indentationAt(operation.begin), text.lineEnding());
  for (auto [name, value] : ArrayRef(section.aliases).take_front(section.aliasesBefore))
    printer.spell().useAlias(nodeOf(name, value), name.text());
  printer.keepComments(commentsIn(text, operation, module.verbatimRanges));
  printer.statements(section.statements, section.defaultDialect);
  printer.remainingComments();

  InPlace result{{{operation, std::move(printer.text())}}};
  for (const OuterUse &use : outerUses)
    if (std::string name = Printer::nameOf(module.current(use.operand));
        name != Printer::nameOf(use.operand))
      result.edits.push_back({use.range, name});

  // Other affine operations may need a result to remain a dimension.
  text::Text edited = text.apply(result.edits);
  guarded.end += edited.size() - text.size();
  if (std::vector<Diagnostic> errors = errorsIn(snapshot.update(edited), guarded); !errors.empty())
    return {.errors = {
                {Code::CannotLower, operation,
                 say("lowering this alone would break the code around it: ", errors[0].message)}}};
  return result;
}

} // namespace alsp::transforms
