#include "document/Snapshot.h"

#include "dialects/Dialects.h"
#include "document/Checker.h"
#include "document/Collect.h"
#include "document/SymbolMentions.h"
#include "document/Walk.h"

namespace alsp::document {
namespace {

/// A context never forgets a name or a type, so at some size we start another. That takes a second
/// snapshot's memory for a moment, and is worth it only for garbage that is large beside the text.
size_t toleratedSize(size_t cleanSize, size_t textSize) {
  constexpr size_t kLeastGarbage = size_t{1} << 20;
  return (2 * (cleanSize + textSize)) + kLeastGarbage;
}

/// Why the bytes are no MLIR source at all, if they are not.
StringRef whyNotText(const text::Text &text) {
  StringRef start = text.chunk(0);
  // An editor has already decoded the third byte of the magic number, in one way or another.
  for (StringRef magic : {"ML\xEFR", "ML\uFFFDR", "ML\u00EFR"})
    if (start.starts_with(magic))
      return "this is MLIR bytecode, not text; convert it with `mlir-opt FILE -o FILE.mlir`";
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"))
    return "this file is in UTF-16, which MLIR does not read; save it as UTF-8";
  return {};
}

} // namespace

Snapshot::Snapshot(text::Text text, const Options &options)
    : source(std::move(text)), projectRegistry(options.registry),
      parsing{projectRegistry ? projectRegistry.get() : &dialects::registry(),
              options.declaredTraits, options.pieceSize},
      distinctArguments(options.distinctArguments), irContext(std::make_shared<ir::Context>()) {
  if (whyNotText(source).empty())
    tree = syntax::parse(source, *irContext, parsing);
  check(nullptr);
  cleanContextBytes = irContext->bytesAllocated();
}

Snapshot::Snapshot(text::Text next, const Snapshot &previous)
    : source(std::move(next)), projectRegistry(previous.projectRegistry), parsing(previous.parsing),
      distinctArguments(previous.distinctArguments), irContext(previous.irContext),
      cleanContextBytes(previous.cleanContextBytes),
      tree(syntax::reparse(source, *irContext, parsing, previous.tree,
                           source.damageSince(previous.source))) {
  check(previous.checked.get());
}

Snapshot Snapshot::update(text::Text next) const {
  if (irContext->bytesAllocated() > toleratedSize(cleanContextBytes, next.size()) ||
      !whyNotText(next).empty())
    return Snapshot(std::move(next), options());
  return {std::move(next), *this};
}

void Snapshot::check(const CheckedRegion *previous) {
  Checker checker(source, *irContext, registry());
  checked = checker.check(tree, previous);
  symbolMentions = std::make_shared<SymbolMentions>(source);
  cost = {tree.parsedStatements, tree.parsedPieces, checker.checkedStatements(),
          checker.checkedPieces()};
}

std::vector<ir::Diagnostic> Snapshot::diagnostics(FileFixes fileFixes) const {
  if (StringRef reason = whyNotText(source); !reason.empty())
    return {{ir::Code::NotText, {}, reason.str()}};
  return collectDiagnostics(source, *checked, fileFixes);
}

void Snapshot::walk(Range range, Visitor &visitor) const {
  document::walk(source, *irContext, *checked, range, visitor);
}

ArrayRef<Offset> Snapshot::mentionsOf(ir::Name symbol) const { return symbolMentions->of(symbol); }

std::vector<Range> Snapshot::sections() const {
  std::vector<Range> ranges;
  for (const syntax::Slot &slot : tree.slots)
    for (const ir::Operation *section : slot.piece->statements)
      ranges.push_back(section->range.shifted(slot.shift()));
  // The comments before the first token belong to the first section.
  if (ranges.empty() ||
      (ranges[0].begin > 0 && !tree.slots[0].piece->statements[0]->nameRange.empty()))
    ranges.insert(ranges.begin(), {0, ranges.empty() ? source.size() : ranges[0].begin});
  ranges[0].begin = 0;
  return ranges;
}

size_t sectionAt(ArrayRef<Range> sections, Offset offset) {
  return llvm::partition_point(sections.drop_front(),
                               [&](Range each) { return each.begin <= offset; }) -
         sections.begin() - 1;
}

std::string nameOfSection(StringRef heading) {
  // A pass's options may hold a path, and so two slashes.
  StringRef pass = heading.split("IR Dump ").second.split("//---").first.split("***").first.rtrim();
  return pass.empty() ? "Section" : pass.str();
}

} // namespace alsp::document
