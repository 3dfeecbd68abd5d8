#include "syntax/StatementParser.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::syntax {

using namespace ir;

StatementParser::StatementParser(const text::Text &text, Context &context,
                                 const ParseOptions &options, Reuse reuse, ArrayRef<Offset> repairs)
    : OpParser(text, context), options(options), registry(*options.registry), reuse(reuse),
      repairs(repairs) {
  symbolRegistry = &registry;
  // An edit passes over every piece, so a huge text has larger ones, which are cut once edited. An
  // edited piece may grow before it is cut, or each edit would leave a sliver behind.
  constexpr Offset kMostFreshPieces = 1536;
  parseState.pieceSize = reuse.isEmpty()
                             ? std::max(options.pieceSize, text.size() / kMostFreshPieces)
                             : options.pieceSize * 2;
  parseState.firstPieceSize = std::max(parseState.pieceSize, options.pieceSize * 2);
}

bool StatementParser::isRepaired(LocalRange range) const {
  const Offset *next = llvm::lower_bound(repairs, range.begin);
  return next != repairs.end() && *next < range.end;
}

void StatementParser::blame(Offset brace) {
  if (!std::exchange(hasBlamedSection, true) && !isRepaired({brace, brace + 1}))
    newCulprits.push_back(brace);
}

bool StatementParser::isAtEnd(Ending ending, uint32_t ownerIndent) const {
  if (token().endsSection())
    return true;
  if (at("}"))
    return ending != Ending::AtSectionEnd && !isRepaired(token().range());
  if (ending == Ending::ByIndentation)
    return token().startsLine && token().indent <= ownerIndent && !at(TokenKind::Caret);
  if (ending != Ending::AtNextSymbol || !token().startsLine)
    return false;
  const OpDefinition *next = registry.find(token().text);
  return next && (next->traits & trait::kSymbol) != 0;
}

void StatementParser::skipPiece(Run &run, const Slot &slot) {
  const Piece &piece = *slot.piece;
  Slot placed{slot.piece, offset(), aliases.state()};
  if (slot.aliasState != aliases.state() ||
      !aliases.skipTo(slot.nextAliasState, piece.aliasDefinitions.size()))
    for (const AliasBinding &definition : piece.aliasDefinitions)
      aliases.define(definition);
  placed.nextAliasState = aliases.state();
  reach = std::max(reach, piece.reach + placed.shift());
  lexer.seek(piece.range.end + placed.shift(), piece.nextMargin.startsLine,
             piece.nextMargin.indent);
  take();
  run.add(std::move(placed));
  previousEnd = *run.end();
}

bool StatementParser::reuseStatements(Run &run, const Slot *old, Ending ending,
                                      uint32_t ownerIndent) {
  if (!old || ending == Ending::AtNextSymbol)
    return false;
  const Piece &piece = *old->piece;
  if (piece.firstMargin != marginOf(token()) || !run.suits(piece) ||
      depth + piece.height > kMaxRegionDepth ||
      (ending == Ending::ByIndentation && piece.leastIndent <= ownerIndent) ||
      isRepaired({offset(), offset() + piece.range.size()}) || !readsSameAliases(*old, aliases))
    return false;
  skipPiece(run, *old);
  return true;
}

void StatementParser::parseStatements(Run &run, Ending ending, uint32_t ownerIndent) {
  llvm::SaveAndRestore<const Run *> scope(enclosing, &run);
  Offset nextTry = 0;
  while (!isAtEnd(ending, ownerIndent) && !isAtFinalOutput(run)) {
    if (offset() >= horizon) {
      // The statement around this region is left unfinished.
      if (record)
        record->isReusable = false;
      return;
    }
    // Indentation says nothing about a region that is no further in than its owner.
    if (depth == 0 || token().indent > ownerIndent)
      parseAhead(run, /*isFile=*/false, nextTry);
    if (reuseStatements(run, reuse.findStatements(offset()), ending, ownerIndent) ||
        reuseStatements(run, findAhead(/*isFile=*/false), ending, ownerIndent))
      continue;
    if (at("}") && !isRepaired(token().range()) && run.suspects().extra)
      blame(*run.suspects().extra);
    Statement statement;
    parseStatement(statement);
    run.add(std::move(statement), token(), reach);
  }
}

Setting StatementParser::innerSetting() const {
  Setting inner;
  if (const OpDefinition *definition = draft->definition)
    inner = {definition->defaultDialect, definition->terminator};
  if (draft->definition && draft->definition->hasUnknownDefaultDialect)
    inner.defaultDialect.reset();
  if (!draft->definition && draft->declaration && !draft->declaration->defaultDialect.empty())
    inner.defaultDialect = draft->declaration->defaultDialect;
  if (draft->form == Form::Generic)
    inner.defaultDialect = enclosing->surroundings().defaultDialect;
  if (!draft->declaration)
    inner.likelyDialect = enclosing->surroundings().likelyDialect;
  else if (draft->declaration->hasUnknownDefaultDialect)
    inner.likelyDialect = dialectOf(draft->declaration->name);
  return inner;
}

StringRef StatementParser::wantedTerminator() {
  record->readsSetting = true;
  return enclosing->surroundings().terminator;
}

void StatementParser::skipTooDeep() {
  flaw(Code::LimitExceeded, token().range(),
       say("regions are nested more than ", kMaxRegionDepth, " deep"));
  record->isReusable = false;
  size_t open = 0;
  do {
    open += at("{") ? 1 : at("}") ? -1 : 0;
    take();
  } while (open > 0 && !token().endsSection());
  absentRegion();
}

void StatementParser::region(ArrayRef<Value> arguments) {
  if (!at("{")) {
    expected("`{`").inMlir("expected '{' to begin a region");
    return;
  }
  if (depth == kMaxRegionDepth)
    skipTooDeep();
  else
    parseBody(arguments, take());
  markResumePoint();
  if (now->isCutShort)
    abandon();
}

void StatementParser::parseEntryLabel(Region &body, ArrayRef<Value> named) {
  SmallVector<Value> arguments(named);
  if (at(TokenKind::Caret)) {
    Statement label;
    parseStatement(label);
    record->absorb(std::move(label.record));
    if (!named.empty() && !named[0].isTentative)
      flaw(Code::InvalidRegion, label.op->nameRange,
           say(op().name, " names this block's arguments itself, so the block takes no label"))
          .inMlir("invalid block name in region with named arguments");
    op().isBroken |= label.op->isBroken;
    llvm::append_range(op().parts, label.op->parts);
    llvm::append_range(arguments, label.op->results);
    body.entryLabel = label.op->name;
  }
  body.arguments = copyInto<Value>(*parseState.arena, arguments);
  now->statement.arenas.push_back(parseState.arena);
  bool hasImplicitBlock = op().form == Form::Custom &&
                          op().has(trait::kImplicitTerminator | trait::kGraphRegion) == Proof::Yes;
  body.blockCount = body.entryLabel || hasImplicitBlock ? 1 : 0;
}

/// `{` label? statement* `}`. Without a `brace`, the user left the `{` out.
void StatementParser::parseBody(ArrayRef<Value> arguments, std::optional<Token> brace) {
  llvm::SaveAndRestore nested(depth, depth + 1);
  uint32_t ownerIndent = now->statement.first.indent;
  Region body{.range = LocalRange::at(brace ? brace->offset : previousEnd)};
  record->readsSetting |= !op().declaration;
  Run run(parseState, innerSetting(), isInDump);
  {
    llvm::SaveAndRestore<const Run *> scope(enclosing, &run);
    parseEntryLabel(body, arguments);
  }

  Ending ending = Ending::AtBrace;
  if (!brace || isRepaired(brace->range())) {
    bool isUnindented = op().has(trait::kIsolatedFromAbove) == Proof::Yes && token().startsLine &&
                        token().indent <= ownerIndent;
    ending = !isUnindented                                 ? Ending::ByIndentation
             : op().has(trait::kSymbolTable) == Proof::Yes ? Ending::AtSectionEnd
                                                           : Ending::AtNextSymbol;
  }
  parseStatements(run, ending, ownerIndent);
  closeBody(run, brace, ending);
  body.range.end = previousEnd;
  run.finish(body, op().regions.size(), now->statement, op().form == Form::Generic);
  op().regions.push_back(body);
}

void StatementParser::closeBody(const Run &run, const std::optional<Token> &brace, Ending ending) {
  uint32_t ownerIndent = now->statement.first.indent;
  bool isOutdented = token().startsLine && token().indent < ownerIndent;
  if (brace && ending != Ending::AtBrace)
    record->isReusable = false;
  if (at("}") && (ending == Ending::AtBrace || !isOutdented)) {
    Token closer = take();
    if (brace && isOutdented)
      now->statement.suspects.append({.unclosed = run.suspects().unclosed.value_or(brace->offset)});
    if (closer.startsLine && closer.indent > ownerIndent)
      now->statement.suspects.append({.extra = run.suspects().extra.value_or(closer.offset)});
    return;
  }
  // Were the next `}` taken to have no partner, a body that has no `{` would go on past it.
  if (brace || at("}"))
    record->isReusable = false;
  if (!brace)
    return;
  if (ending == Ending::AtBrace)
    blame(run.suspects().unclosed.value_or(brace->offset));
  if (!op().isBroken) {
    Offset lineEnd = text.lineRange(text.lineOf(previousEnd)).end;
    flaw(Code::UnbalancedBrace, run.end() ? LocalRange::at(previousEnd) : brace->range(),
         say("expected a `}` to close the region of ", op().name))
        .note(brace->range(), "this `{` is never closed")
        .inMlir("expected '}'")
        .fix("Add the `}`", LocalRange::at(token().startsLine ? lineEnd : previousEnd),
             say(text.lineEnding(), text.indentationAt(now->statement.first.offset), "}"));
  }
  now->isCutShort = true;
}

} // namespace alsp::syntax
