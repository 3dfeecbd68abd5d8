// Cuts a file into sections, each of which is a document of its own.

#include "syntax/StatementParser.h"

#include "syntax/BraceMatching.h"
#include "syntax/ToolOutput.h"

namespace alsp::syntax {

using namespace ir;

Tree StatementParser::parseFile() {
  Run file(parseState, {}, /*isInDump=*/false);
  parseSections(file);
  std::vector<Slot> slots = file.takeSlots();
  return {std::move(slots), statementCount, parseState.pieceCount};
}

void StatementParser::parseSections(Run &file) {
  Offset nextTry = 0;
  while (!at(TokenKind::End) && offset() < horizon) {
    parseAhead(file, /*isFile=*/true, nextTry);
    const Slot *old = reuse.findSections(offset());
    old = old ? old : findAhead(/*isFile=*/true);
    if (old && old->piece->firstMargin == marginOf(token()) &&
        !isRepaired({offset(), offset() + old->piece->range.size()}))
      skipPiece(file, *old);
    else
      parseSection(file);
  }
}

void StatementParser::continueAt(Offset lineStart) {
  lexer.seek(lineStart, /*startsLine=*/true, 0);
  take();
}

/// mlir-opt's result follows the last dump with no heading, after an empty line.
bool StatementParser::isAtFinalOutput(const Run &run) {
  if (!isInDump || !run.surroundings().isTopLevel || !run.last() || !token().startsLine)
    return false;
  // Older releases left one line empty between a module's aliases and the module.
  uint32_t leastDistance = run.last()->form == Form::Alias ? 3 : 2;
  return text.lineOf(offset()) - text.lineOf(*run.end()) >= leastDistance &&
         startsPrintedModule(text, offset(), reach);
}

/// (heading | tool-output)? statement*
///
/// The section's name is its heading. Its region starts after any tool output.
void StatementParser::parseSection(Run &file) {
  Statement section{.first = token()};
  Offset start = offset();
  bool hasDumpHeading = at(TokenKind::SectionBreak) && isDumpHeading(token().text);
  bool hasHeading =
      hasDumpHeading || (at(TokenKind::SectionBreak) && token().text.starts_with("//"));
  bool hasToolOutput = at(TokenKind::SectionBreak) && !hasHeading;
  OperationDraft head;
  head.form = Form::Section;
  head.name = irContext.name("builtin.module");
  head.nameRange = hasHeading ? take().range() : LocalRange::at(start);
  if (hasToolOutput)
    continueAt(skipToolOutput(text, start, reach));
  Offset firstStatement = offset();
  Offset regionStart = hasToolOutput ? firstStatement : start;

  isInDump = hasDumpHeading || hasToolOutput;
  head.hasKnownTraits = true;
  head.traits = trait::kAffineScope | trait::kSymbolTable | trait::kGraphRegion |
                trait::kIsolatedFromAbove | (isInDump ? trait::kExcerpt : 0);
  aliases = AliasScope(reuse.aliasTableAt(start));
  hasBlamedSection = false;
  size_t earlierCulprits = newCulprits.size();
  Setting topLevel{.defaultDialect = "builtin", .isTopLevel = true};
  std::optional<Run> run(std::in_place, parseState, topLevel, isInDump);
  Checkpoint first = checkpoint();
  parseStatements(*run, Ending::AtSectionEnd, 0);
  if (trustsIndentation && newCulprits.size() > earlierCulprits)
    llvm::append_range(newCulprits, unpairedBraces(first.token, first.lexer, offset()));

  if (!hasDumpHeading && run->last() && at(TokenKind::SectionBreak) &&
      interruptsOutput(text, offset(), reach) && startsPrintedModule(text, firstStatement, reach)) {
    LocalDiagnostic &notice = section.record.diagnostics.emplace_back(LocalDiagnostic{
        Code::NotAnalysed, token().range(),
        "this report cuts the output in two, so the output is not checked; write it with `-o`"});
    notice.operationOffset = start;
    run.emplace(parseState, topLevel, isInDump);
    newCulprits.resize(earlierCulprits);
    continueAt(skipToHeading(text, offset(), reach));
    regionStart = offset();
  }

  head.range = {start, offset()};
  run->finish(head.regions.emplace_back(Region{.range = {regionStart, offset()}}), 0, section,
              false);
  section.record.aliasReads.clear();
  section.record.aliasDefinitions.clear();
  section.aliasTable = aliases.table();
  aliases = AliasScope();
  section.op = head.create(*parseState.arena);
  file.add(std::move(section), token(), reach);
}

} // namespace alsp::syntax
