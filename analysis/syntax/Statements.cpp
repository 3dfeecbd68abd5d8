#include "syntax/StatementParser.h"

#include "ir/Spelling.h"
#include "ir/Undecided.h"
#include "syntax/AttributeParser.h"
#include "syntax/Extent.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::syntax {

using namespace ir;

void StatementParser::parseStatement(Statement &statement) {
  statement.first = token();
  statement.aliasState = aliases.state();
  Current state(statement);
  OperationDraft head;
  llvm::SaveAndRestore scope(now, &state);
  llvm::SaveAndRestore draftScope(draft, &head);
  llvm::SaveAndRestore recordScope(record, &statement.record);
  llvm::SaveAndRestore guessScope(hasGuessed, false);
  ++statementCount;

  Checkpoint start = checkpoint();
  parseByKind();
  if (!ok())
    recover(start);
  Operation *made = makeOperation();
  if (made->isBroken ? mayBecomeOpaque() : made->definition && made->definition->staysOpaque) {
    becomeOpaque();
    if (!ok())
      recover(start);
    made = makeOperation();
  }
  finishStatement(*made);
  statement.nextAliasState = aliases.state();
}

void StatementParser::parseByKind() {
  op().nameRange = token().range();
  op().form = Form::Opaque;
  if (at(TokenKind::Caret)) {
    parseLabel();
  } else if (at(TokenKind::Hash) || at(TokenKind::Bang)) {
    parseAlias();
  } else if (at("{-#")) {
    parseMetadata();
  } else if (at("}")) {
    record->isReusable = false;
    flaw(Code::UnbalancedBrace, token().range(), "this `}` closes nothing")
        .inMlir("expected operation name in quotes")
        .fix("Remove it", token().range(), "");
    take();
  } else if (at(TokenKind::Value) || at(TokenKind::Word) || at(TokenKind::String)) {
    parseOperation();
  } else {
    fail(Code::SyntaxError, token().range(),
         say("expected an operation, found ", describe(token())))
        .inMlir("expected operation name in quotes");
  }
}

/// `^name` (`(` typed-arguments `)`)? `:`
void StatementParser::parseLabel() {
  op().form = Form::Label;
  op().name = irContext.name(take().text);
  markResumePoint();
  record->readsSetting = true;
  if (enclosing->surroundings().isTopLevel)
    fail(Code::SyntaxError, op().nameRange, "a block can stand only within a region")
        .inMlir("expected operation name in quotes");
  if (at("("))
    delimited("(", ")", [&] { op().results.push_back(typedArgument()); });
  if (!accept(":"))
    expected("`:`").inMlir("expected ':' after block name");
}

/// `#name` `=` attribute | `!name` `=` type
void StatementParser::parseAlias() {
  Token name = take();
  record->readsSetting = true;
  if (!enclosing->surroundings().isTopLevel || (!at("=") && !name.startsLine)) {
    fail(Code::SyntaxError, name.range(),
         at("=") ? "an alias can be defined only at the top level of the file"
                 : say("expected an operation, found ", describe(name)))
        .inMlir("expected operation name in quotes");
    return;
  }
  op().form = Form::Alias;
  op().name = irContext.name(name.text);
  markResumePoint();
  bool isType = name.is(TokenKind::Bang);
  StringRef kind = isType ? "type" : "attribute";
  if (name.text.contains('.'))
    fail(Code::SyntaxError, name.range(), "a name with a `.` belongs to a dialect, and is no alias")
        .inMlir(say(kind, " names with a '.' are reserved for dialect-defined names"));
  if (!accept("="))
    expected("`=`").inMlir(say("expected '=' in ", kind, " alias definition"));
  if (isType && at("type")) {
    Offset start = take().offset;
    legacy({start, token().startsLine ? previousEnd : offset()}, "");
  }
  Offset start = offset();
  Type aliased = isType ? type() : Type();
  Attribute value = isType ? Attribute::ofType(irContext, aliased) : attribute();
  if (ok())
    op().set("value", value, since(start));
}

/// `{-#` ... `#-}`
void StatementParser::parseMetadata() {
  op().form = Form::Metadata;
  Token open = take();
  while (!token().endsSection() && !at("#-}"))
    take();
  if (!accept("#-}"))
    flaw(Code::UnbalancedBrace, open.range(), "this `{-#` is never closed by a `#-}`");
}

/// `%name` (`:` count)? (`,` `%name` (`:` count)?)* `=`
void StatementParser::parseResultNames() {
  do {
    Value name = valueName();
    if (!ok())
      return;
    ResultName &result = now->resultNames.emplace_back(ResultName{name.name, name.range});
    markResumePoint();
    if (!accept(":"))
      continue;
    Token digits = expect(TokenKind::Integer, "the number of results");
    uint64_t count = magnitudeOf(digits).value_or(0);
    if (count < 1 || count > INT32_MAX)
      fail(Code::SyntaxError, digits.range(), "a name stands for 1 result or more")
          .inMlir("expected named operation to have at least 1 result");
    else
      result.count = count;
  } while (accept(","));
  if (!accept("="))
    expected("`=`").inMlir("expected '=' after SSA name");
}

void StatementParser::parseOperation() {
  if (at(TokenKind::Value) || isAtBareName())
    parseResultNames();
  if (!at(TokenKind::Word) && !at(TokenKind::String)) {
    expected("an operation").inMlir("expected operation name in quotes");
    return;
  }
  Token name = take();
  op().nameRange = name.range();
  markResumePoint();
  if (name.is(TokenKind::Word)) {
    parseCustom(name);
  } else {
    op().form = Form::Generic;
    std::string written = unescape(name.text);
    if (StringRef(written).contains('\0'))
      flaw(Code::SyntaxError, name.range(), "the name of an operation cannot hold a null character")
          .inMlir("null character not allowed in operation name");
    resolve(written, /*isGeneric=*/true);
    parseGeneric();
    if (op().name && op().name.text() != written)
      legacy(name.range(), say("\"", op().name, "\""));
  }
  trailingLocation();
  if (op().form == Form::Custom && op().definition && op().definition->description)
    expectEnd();
}

/// A format that ends before the text does would leave the rest to be read as a statement.
void StatementParser::expectEnd() {
  if (!ok() || token().endsSection() || at("}"))
    return;
  if (at(TokenKind::Word)) {
    record->readsSetting = true;
    StringRef word = token().text;
    std::string whole = say(enclosing->surroundings().defaultDialect.value_or(""), ".", word);
    if (word.contains('.') || (token().startsLine && !isAtIndentedLine()) ||
        registry.findOldSpelling(word) || registry.find(whole))
      return;
  } else if (at(TokenKind::Caret) || (at(TokenKind::String) && peek().is("(")) ||
             (at(TokenKind::Value) && token().startsLine && !isAtIndentedLine()) ||
             Extent(registry, now->statement.first, op(), /*isBroken=*/false)
                     .next(token(), lexer) == Extent::Step::Outside) {
    return;
  }
  fail(Code::SyntaxError, token().range(),
       say("expected the end of ", op().name, ", found ", describe(token())))
      .inMlir("expected operation name in quotes");
}

void StatementParser::redefine(StringRef name) { op().define(irContext, *registry.find(name)); }

void StatementParser::parseAsOpaque(StringRef name) {
  LocalRange nameRange = op().nameRange;
  op() = {};
  op().form = Form::Opaque;
  op().nameRange = nameRange;
  setUnmodelled(name);
  record->diagnostics.clear();
  restore(*now->resumePoint);
  scanLoosely();
}

void StatementParser::parseDefined() {
  const OpDefinition &definition = *op().definition;
  size_t reported = record->diagnostics.size();
  definition.parse(*this);
  if (!definition.alternative)
    return;
  expectEnd();
  if (!op().regions.empty() ||
      (ok() && !op().isBroken && checkStructure(irContext, *this, *op().create(*parseState.arena))))
    return;
  LocalRange nameRange = op().nameRange;
  op() = {};
  op().nameRange = nameRange;
  record->diagnostics.resize(reported);
  restore(*now->resumePoint);
  adopt(*definition.alternative, /*isGeneric=*/false);
  op().form = op().definition ? Form::Custom : Form::Opaque;
  op().definition ? op().definition->parse(*this) : scanLoosely();
}

void StatementParser::parseCustom(const Token &name) {
  const OldSpelling *old = resolve(name.text, /*isGeneric=*/false);
  const OpDefinition *definition = op().definition;
  op().form = definition ? Form::Custom : Form::Opaque;
  if (old && old->parse)
    old->parse(*this);
  else if (definition)
    parseDefined();
  else if (ok())
    scanLoosely();
  if (!old && (op().definition == definition || op().declaration == definition->alternative ||
               definition->description))
    return;
  // Where the syntax may have changed as well, we know of no upgrade.
  if (!op().definition)
    report(Code::LegacySyntax, name.range(), "this file is spelled as in an older MLIR");
  else
    legacy(name.range(), op().name.str());
}

/// `<` attribute `>`
void StatementParser::parseProperties() {
  if (at("{")) {
    attributes();
  } else {
    Offset start = offset();
    Attribute value = attribute();
    if (!op().definition)
      op().set("", value, since(start));
    else if (value.is(AttributeKind::Dictionary))
      for (const NamedAttribute &entry : value.entries())
        op().set(entry.name(), entry.value, since(start));
    else
      fail(Code::InvalidAttribute, since(start), "properties are a dictionary")
          .inMlir("expected DictionaryAttr to set properties");
  }
  for (NamedAttribute &entry : op().attributes)
    entry.isProperty = true;
  expect(">");
}

/// `(` operands `)` (`[` successors `]`)? properties? (`(` regions `)`)? dictionary? `:` type
void StatementParser::parseGeneric() {
  Operands list = operands("(", ")");
  if (accept("[")) {
    do
      successor();
    while (accept(","));
    expect("]");
  }
  if (accept("<"))
    parseProperties();
  if (accept("(")) {
    do
      region({});
    while (accept(","));
    expect(")");
  }
  attributes();
  if (!accept(":"))
    expected("`:` and the operation's type").inMlir("expected ':' followed by operation type");
  auto [inputs, results] = functionType();
  add(list, inputs);
  addResults(results);
  if (op().definition && ok())
    registry.upgradeGeneric(*this);
}

uint64_t StatementParser::namedResultCount() const {
  uint64_t named = 0;
  for (const ResultName &each : now->resultNames)
    named += each.count;
  return named;
}

void StatementParser::bindResults() {
  uint64_t named = namedResultCount();
  if (named > 0 && named != op().results.size() && !op().hasLooseNames()) {
    LocalRange names = now->resultNames.front().range.through(now->resultNames.back().range);
    flaw(Code::ResultNameMismatch, names,
         say(op().name, " has ", counted(op().results.size(), "result"), ", but ", named,
             named == 1 ? " is" : " are", " named"))
        .inMlir(op().results.empty() ? "cannot name an operation with no results"
                                     : say("operation defines ", op().results.size(),
                                           " results but was provided ", named, " to bind"));
  }
  if (op().hasLooseNames()) {
    op().results.clear();
    for (const ResultName &each : now->resultNames)
      op().results.push_back({.name = each.name, .range = each.range, .packSize = each.count});
    return;
  }
  Value *result = op().results.begin();
  for (const ResultName &each : now->resultNames)
    for (uint32_t number = 0; number < each.count; ++number, ++result)
      *result = {each.name, result->type, each.range, number, each.count};
}

Operation *StatementParser::makeOperation() {
  op().range = since(now->statement.first.offset);
  if (op().isOperation())
    bindResults();
  Operation *made = now->statement.op =
      op().create(*parseState.arena, &parseState.recentAttributes);
  if (Attribute symbol = made->attribute("sym_name"); symbol.is(AttributeKind::String))
    made->symbol = irContext.name(say("@", symbol.text()));
  if (made->isModelled() &&
      !(signatures ? signatures->checkStructure(irContext, *this, reports(), *made)
                   : checkStructure(irContext, *this, *made))) {
    hasGuessed |= ok() && mayRestOnUndecided(record->diagnostics.back().code, *made);
    made->isBroken = true;
    for (Value &result : made->results)
      result.type = {};
  }
  return made;
}

void StatementParser::finishStatement(Operation &made) {
  if (made.form == Form::Alias && !readAlias(made.name).isDefined) {
    Attribute value = made.attribute("value");
    bool isType = made.name.text().starts_with("!");
    AliasBinding binding{made.name, isType ? value.type().get() : value.get(), true};
    aliases.define(record->aliasDefinitions.emplace_back(binding));
  }
  for (LocalDiagnostic &diagnostic : record->diagnostics) {
    if (diagnostic.operation)
      continue;
    diagnostic.operation = made.name ? made.name : irContext.name("");
    diagnostic.operationOffset = made.nameRange.begin;
  }
}

} // namespace alsp::syntax
