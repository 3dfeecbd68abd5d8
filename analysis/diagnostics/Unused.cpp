#include "diagnostics/Unused.h"

#include "diagnostics/Nearest.h"
#include "syntax/Lexer.h"
#include "text/Lines.h"

#include "llvm/ADT/StringMap.h"

namespace alsp::diagnostics {

using namespace ir;

namespace {

using document::LocatedOp;

/// A mask hands on the results of the operation in it, whether or not they are named.
bool isMasked(const document::Visit &visit) {
  return visit.scope.depth() > 0 && controlOf(*visit.scope.top().owner) == Control::Masked;
}

void noteDefinition(Usage &usage, const document::Visit &visit, Offset start) {
  const Operation &op = *visit.op;
  if (op.form == Form::Alias && !op.isBroken)
    usage.aliases.emplace_back(&op, start);
  else if (op.isModelled() && op.has(trait::kPure) == Proof::Yes && op.regions.empty() &&
           !op.results.empty() && op.results[0].name && !isMasked(visit))
    usage.unused.emplace_back(&op, start);
}

void noteUse(llvm::DenseSet<const Value *> &used, const document::Definition &definition) {
  if (definition)
    used.insert(definition.values.data());
}

bool isUsed(const llvm::DenseSet<const Value *> &used, const Operation &op) {
  return llvm::any_of(op.results, [&](const Value &result) { return used.contains(&result); });
}

/// Drops each alias that `section` names anywhere but at its definition. The text is searched, as
/// an alias may be named where nothing is parsed, and a mention in a comment is reason to keep it.
void dropMentioned(const text::Text &text, Range section, llvm::StringMap<Offset> &aliases) {
  for (size_t i = text.chunkAt(section.begin);
       i < text.chunkCount() && text.chunkStart(i) < section.end; ++i) {
    Offset start = text.chunkStart(i);
    StringRef chunk = text.chunk(i).take_front(section.end - start);
    for (char sigil : {'#', '!'}) {
      for (size_t at = chunk.find(sigil, std::max(start, section.begin) - start);
           at != StringRef::npos && !aliases.empty(); at = chunk.find(sigil, at + 1)) {
        size_t end = chunk.find_if_not(syntax::isNameCharacter, at + 1);
        if (auto found = aliases.find(chunk.slice(at, end));
            found != aliases.end() && found->second != start + at)
          aliases.erase(found);
      }
    }
  }
}

Diagnostic hintOn(const text::Text &text, Code code, const LocatedOp &statement, LocalRange name,
                  ArrayRef<std::string> names) {
  std::string all = abbreviate(listed(names));
  Diagnostic hint{code, statement.inDocument(name),
                  say(all, names.size() == 1 ? " is" : " are", " never used")};
  hint.fix(say("Remove ", all), withItsLines(text, statement.range()), "");
  return hint;
}

} // namespace

void UsageReader::read(const document::Visit &visit) {
  noteDefinition(usage, visit, visit.range().begin - pieceStart);
  for (auto [operand, binding] : llvm::zip(visit.op->operands, visit.operands)) {
    if (binding.definition.isInCurrentPiece)
      noteUse(used, binding.definition);
    else if (imports.insert(operand.name).second)
      usage.imports.push_back(operand.name);
  }
}

Usage UsageReader::finish() {
  llvm::erase_if(usage.unused, [&](Usage::Statement each) { return isUsed(used, *each.first); });
  usage.unused.shrink_to_fit();
  return std::move(usage);
}

void UnusedFinder::add(const Usage &usage, document::Scope &scope) {
  Offset pieceStart = scope.top().pieceRange().begin;
  for (auto [op, own] : usage.unused)
    all.unused.emplace_back(op, pieceStart + own);
  for (auto [op, own] : usage.aliases)
    all.aliases.emplace_back(op, pieceStart + own);
  // The piece may define an imported name again further down, so the search starts at its top.
  scope.top().statement = 0;
  for (Name name : usage.imports)
    noteUse(used, scope.findValue(name));
}

void UnusedFinder::add(const document::Visit &visit) {
  noteDefinition(all, visit, visit.range().begin);
  for (const document::Binding &binding : visit.operands)
    noteUse(used, binding.definition);
}

std::vector<Diagnostic> UnusedFinder::finish(const document::Snapshot &snapshot, Offset focus,
                                             size_t most) const {
  const text::Text &text = snapshot.text();
  std::vector<Diagnostic> hints;
  auto nearest = [&](ArrayRef<Usage::Statement> statements) {
    return nearestTo(focus, most, statements, [](Usage::Statement each) { return each.second; });
  };
  std::vector<Usage::Statement> unused;
  llvm::copy_if(all.unused, std::back_inserter(unused),
                [&](Usage::Statement each) { return !isUsed(used, *each.first); });
  for (auto [op, start] : nearest(unused)) {
    SmallVector<std::string> names;
    for (const Value &result : op->results)
      if (result.number == 0)
        names.push_back(result.name.str());
    hints.push_back(hintOn(text, Code::UnusedValue, LocatedOp::startingAt(*op, start),
                           op->results.front().range.through(op->results.back().range), names));
  }

  ArrayRef<Usage::Statement> rest = nearest(all.aliases);
  for (Range section : rest.empty() ? std::vector<Range>() : snapshot.sections()) {
    ArrayRef<Usage::Statement> own =
        rest.take_while([&](Usage::Statement each) { return each.second < section.end; });
    rest = rest.drop_front(own.size());
    llvm::StringMap<Offset> aliases;
    for (auto [op, start] : own)
      aliases.try_emplace(op->name.text(), LocatedOp::startingAt(*op, start).nameRange().begin);
    dropMentioned(text, section, aliases);
    for (auto [op, start] : own)
      if (aliases.contains(op->name.text()))
        hints.push_back(hintOn(text, Code::UnusedAlias, LocatedOp::startingAt(*op, start),
                               op->nameRange, op->name.str()));
  }
  return hints;
}

} // namespace alsp::diagnostics
