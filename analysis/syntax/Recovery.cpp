#include "syntax/StatementParser.h"

#include "syntax/Extent.h"

#include "llvm/ADT/DenseSet.h"

namespace alsp::syntax {

using namespace ir;

/// Where the statement seems to end, unless a region comes first.
std::optional<Offset> StatementParser::findEnd() const {
  Extent extent(registry, now->statement.first, *draft, /*isBroken=*/true);
  Lexer ahead = now->resumePoint->lexer;
  for (Token next = now->resumePoint->token;; next = ahead.next()) {
    Extent::Step step = extent.next(next, ahead);
    if (step != Extent::Step::Inside)
      return step == Extent::Step::Outside ? std::optional(next.offset) : std::nullopt;
  }
}

/// An unfinished line takes the start of the next for its own, and fails there. Parsed again with
/// the next line out of sight, it is blamed itself, or proves to be whole.
bool StatementParser::retryWithin(const Checkpoint &start) {
  std::optional<Offset> end = op().regions.empty() && now->resumePoint ? findEnd() : std::nullopt;
  bool isBlamedBeyond =
      end && !record->diagnostics.empty() && record->diagnostics.back().range.begin >= *end;
  if (!end || (previousEnd <= *end && !isBlamedBeyond))
    return false;
  restore(start);
  op() = {};
  hasGuessed = false;
  now->resultNames.clear();
  record->diagnostics.clear();
  limit = *end;
  parseByKind();
  limit = UINT32_MAX;

  // The checkpoint and the current token may each be the false end.
  auto reveal = [](Checkpoint &point) {
    point.lexer.seek(point.token.offset, point.token.startsLine, point.token.indent);
    point.token = point.lexer.next();
  };
  reveal(*now->resumePoint);
  if (!ok())
    return false;
  Checkpoint here = checkpoint();
  reveal(here);
  restore(here);
  return true;
}

void StatementParser::becomeBroken() {
  op().isBroken = true;
  op().results.clear();
  op().operands.clear();
  llvm::erase_if(op().parts,
                 [](const Part &part) { return part.kind != PartKind::BeforeMissingType; });
  if (op().regions.empty())
    op().successors.clear();
  llvm::erase_if(op().attributes, [](const NamedAttribute &entry) {
    return entry.name() != "sym_name" || entry.value.text().empty();
  });
}

/// Whether the operation's faults may be ours and not the text's: we guessed at its syntax, or know
/// only how one release has it.
bool StatementParser::mayBecomeOpaque() const {
  const OpDefinition *definition = draft->definition;
  if (!definition || now->isCutShort || (!hasGuessed && !definition->mayVaryByRelease) ||
      (draft->form == Form::Generic && (!ok() || draft->isBroken)))
    return false;
  bool hasFault = hasGuessed;
  for (const LocalDiagnostic &each : record->diagnostics) {
    if (each.operation || infoOf(each.code).severity != Severity::Error)
      continue;
    // No release accepts these.
    if (each.code == Code::UndefinedAlias || each.code == Code::LimitExceeded ||
        each.code == Code::UnbalancedBrace)
      return false;
    hasFault = true;
  }
  return hasFault;
}

/// Leaves one warning of the operation's own faults, or none after a guess.
void StatementParser::forgiveFaults() {
  std::optional<LocalDiagnostic> first;
  llvm::erase_if(record->diagnostics, [&](const LocalDiagnostic &each) {
    if (each.operation || each.code == Code::LegacySyntax)
      return false;
    if (!first)
      first = each;
    return true;
  });
  if (!first || hasGuessed)
    return;
  blameOnRelease(*first);
  record->diagnostics.push_back(std::move(first->about(op().name)));
}

/// Finds the names that stand before and between the regions that were already read.
void StatementParser::noteNamesBeforeRegions() {
  Offset from = op().nameRange.end;
  for (Region &body : op().regions) {
    Checkpoint point{lexer, {}, from};
    point.lexer.seek(from, /*startsLine=*/false, now->statement.first.indent);
    point.token = point.lexer.next();
    for (restore(point); offset() < body.range.begin && !token().endsSection();)
      noteLooseToken();
    from = body.range.end;
    for (Value &argument : body.arguments)
      argument.isTentative |= argument.range.begin < body.range.begin;
  }
}

/// The operation keeps its traits, and its regions are not read again.
void StatementParser::becomeOpaque() {
  forgiveFaults();
  op().definition = nullptr;
  op().isBroken = false;
  if (op().form == Form::Generic)
    return;
  op().form = Form::Opaque;
  op().results.clear();
  op().operands.clear();
  op().attributes.clear();
  op().successors.clear();
  llvm::erase_if(op().parts, [&](const Part &part) {
    return part.kind != PartKind::LocationAlias || op().regions.empty() ||
           part.range.begin > op().regions.back().range.end;
  });
  llvm::erase_if(op().regions,
                 [](const Region &body) { return body.range.empty() && !body.isSplit; });
  noteNamesBeforeRegions();
  restore(*now->resumePoint);
  scanLoosely();
  // No release accepts a bracket that is never closed, so that error stands alone.
  if (op().isBroken)
    llvm::erase_if(record->diagnostics, [](const LocalDiagnostic &each) {
      return !each.operation && each.code == Code::OtherRelease;
    });
}

void StatementParser::recover(const Checkpoint &start) {
  auto dropAbsentRegions = [&] {
    llvm::erase_if(op().regions,
                   [](const Region &body) { return body.range.empty() && !body.isSplit; });
  };
  dropAbsentRegions();
  if (retryWithin(start))
    return;
  if (mayBecomeOpaque()) {
    becomeOpaque();
    if (ok())
      return;
  }
  dropAbsentRegions();
  becomeBroken();
  restore(now->resumePoint.value_or(start));
  if (now->isCutShort)
    return;
  scanLoosely();
  if (!ok()) {
    restore(*now->resumePoint);
  } else if (op().form == Form::Label) {
    for (const Value &argument : tentativeArguments())
      op().results.push_back(argument);
    op().operands.clear();
  } else {
    parseUnopenedBody();
  }
}

/// The `%names` in the header may be the arguments of the next region.
SmallVector<Value> StatementParser::tentativeArguments() const {
  SmallVector<Value> arguments;
  llvm::SmallDenseSet<Name, 8> seen;
  auto add = [&](const Operand &mention) {
    if (seen.insert(mention.name).second)
      arguments.push_back({.name = mention.name, .range = mention.range, .isTentative = true});
  };
  // The names before the first region may serve every region. A later name serves only the region
  // that it precedes.
  ArrayRef<Region> regions = draft->regions;
  for (const Operand &mention : draft->operands) {
    if (!regions.empty() && mention.range.begin > regions.front().range.begin)
      break;
    add(mention);
  }
  for (const Operand &mention : llvm::reverse(draft->operands)) {
    if (regions.empty() || mention.range.begin < regions.back().range.end)
      break;
    add(mention);
  }
  return arguments;
}

void StatementParser::noteLooseToken() {
  Token next = take();
  if (next.is(TokenKind::Value)) {
    Operand mention{.name = irContext.name(next.text), .range = next.range()};
    if (at(TokenKind::Hash) && offset() == next.end() &&
        !token().text.drop_front().getAsInteger(10, mention.number))
      mention.range.end = take().end();
    op().operands.push_back(mention);
  } else if (next.is(TokenKind::Caret)) {
    op().successors.push_back({irContext.name(next.text), next.range()});
  } else if (next.is(TokenKind::Symbol) && !op().symbol &&
             (!op().declaration || op().has(trait::kSymbol) == Proof::Yes ||
              llvm::is_contained(
                  llvm::map_range(op().declaration->attributes, std::mem_fn(&AttributeSlot::name)),
                  "sym_name"))) {
    StringRef name = next.text.drop_front();
    op().symbol = irContext.name(say("@", name.starts_with("\"") ? unescape(name) : name.str()));
  }
}

void StatementParser::scanLoosely() {
  const Token &first = now->statement.first;
  if (!op().isBroken && isRepaired(op().nameRange)) {
    record->isReusable = false;
    flaw(Code::UnbalancedBrace, op().nameRange,
         say("a `{` of this ", op().name, " is never closed"));
  }
  Extent extent(registry, first, op(), op().isBroken);
  record->readsSetting = true;
  extent.setDefaultDialect(enclosing->surroundings().defaultDialect,
                           enclosing->surroundings().likelyDialect);
  while (ok()) {
    Extent::Step step = extent.next(token(), lexer);
    if (step == Extent::Step::Outside)
      break;
    // This `}` may be that of the region around it, and the statement unfinished.
    if (at("}") && token().startsLine && token().indent < first.indent)
      now->statement.suspects.append({.unclosed = op().nameRange.begin});
    if (step == Extent::Step::OpensRegion && op().isOperation())
      region(tentativeArguments());
    else
      noteLooseToken();
  }
  // A declaration names the arguments of its symbol. An operation with results declares none.
  bool mayHaveOperands = !op().declaration || !op().declaration->operands.empty();
  op().definesNoArguments = !op().isBroken && op().regions.empty() && !extent.mayDefineNames() &&
                            (mayHaveOperands || !now->resultNames.empty()) &&
                            (!op().symbol || !now->resultNames.empty());
}

bool StatementParser::isAtIndentedLine() const {
  return token().startsLine && !token().endsSection() &&
         token().indent > now->statement.first.indent;
}

/// Reads the indented lines under a loop or function whose `{` is yet to be typed.
void StatementParser::parseUnopenedBody() {
  bool wantsRegion = op().definition && op().definition->regionCount > 0 && op().regions.empty();
  bool isAtOwnMargin = token().startsLine && token().indent == now->statement.first.indent;
  if (wantsRegion && depth < kMaxRegionDepth &&
      (isAtIndentedLine() || (isAtOwnMargin && (at(TokenKind::Caret) || at("}"))))) {
    parseBody(tentativeArguments(), std::nullopt);
    // An `else` or the type of a generic operation may follow.
    scanLoosely();
    if (!ok())
      restore(*now->resumePoint);
  }
}

} // namespace alsp::syntax
