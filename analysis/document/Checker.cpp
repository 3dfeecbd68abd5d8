#include "document/Checker.h"

#include "dialects/MissingType.h"
#include "ir/Spelling.h"
#include "ir/Undecided.h"

namespace alsp::document {

using namespace ir;

namespace {

/// Where a region's `}` is.
LocalRange closerOf(const Region &region) { return {region.range.end - 1, region.range.end}; }

std::string parentsInMlir(const OpDefinition &definition) {
  if (!definition.misplacedInMlir.empty())
    return definition.misplacedInMlir.str();
  return definition.parents.size() == 1 ? say("expects parent op '", definition.parents[0], "'")
                                        : "expects parent op to be one of";
}

/// Whether the last operation of a function may have been meant to return its results. The missing
/// terminator is then reported with that operation, which may lie in another piece.
bool standsForReturn(const Operation &last, const Operation &owner) {
  return last.definition && last.definition->description && owner.isModelled() &&
         isFunction(owner) && !yieldedTypesOf(owner, 0).value_or(SmallVector<Type>()).empty();
}

} // namespace

Follower followerOf(const Operation &next) {
  return next.form == Form::Label ? Follower::Label
         : next.isBroken          ? Follower::Broken
                                  : Follower::Operation;
}

LocalDiagnostic &Checker::report(Code code, LocalRange range, std::string message) {
  Finding &finding = job->result.findings.emplace_back();
  finding.diagnostic = {code, range, std::move(message)};
  finding.diagnostic.operation = current->name;
  finding.diagnostic.operationOffset = current->nameRange.begin;
  return finding.diagnostic;
}

/// Ties the latest findings to the places within the piece that they mention.
void Checker::bindFindings() {
  std::vector<Finding> &findings = job->result.findings;
  const Frame &frame = scope.top();
  for (; job->boundFindings < findings.size(); ++job->boundFindings) {
    Finding &finding = findings[job->boundFindings];
    LocalDiagnostic &diagnostic = finding.diagnostic;
    if (frame.isolatedDepth > scope.reader.depth)
      finding.function = scope.at(frame.isolatedDepth).owner->range.begin;
    if (diagnostic.subject && diagnostic.subject.text().starts_with("%"))
      if (Definition subject = scope.findValue(diagnostic.subject); subject.isInCurrentPiece)
        finding.definition = subject.localDefinedName().begin;
    llvm::erase_if(diagnostic.links, [&](const Link &link) {
      Definition target = link.name ? scope.find(link.name) : Definition();
      bool isWithin = link.name ? target.isInCurrentPiece : scope.depth() > scope.reader.depth;
      if (isWithin)
        diagnostic.note(link.name ? target.localDefinedName() : frame.owner->nameRange,
                        link.message);
      return isWithin;
    });
  }
}

void Checker::checkRun(ValueFacts *facts, Follower last) {
  ArrayRef<Operation *> statements = scope.top().run.statements;
  for (uint32_t i = 0; i < statements.size(); ++i) {
    checkStatement(enterStatement(i), facts,
                   i + 1 < statements.size() ? followerOf(*statements[i + 1]) : last);
    facts += statements[i]->results.size();
  }
}

void Checker::checkStatement(const Operation &op, ValueFacts *results, Follower follower) {
  ++statementCount;
  bool isSound = (op.hasLooseNames() && !op.definesNoArguments) || checkUses(op);
  if (op.isBroken)
    dialects::reportMissingType(*this, op);
  checkDefinitions(op);
  checkLocations(op);
  if (op.isOperation() && !op.isBroken) {
    checkSuccessors(op);
    bool isInPlace = checkPlacement(op, follower);
    std::vector<Finding> &findings = job->result.findings;
    size_t known = findings.size();
    if (!op.declaration)
      noteUnchecked(op);
    else if (op.definition && isSound && isInPlace && op.definition->verify)
      op.definition->verify(*this, op);
    while (findings.size() > known && mayRestOnUndecided(findings.back().diagnostic.code, op))
      findings.pop_back();
  }
  describeResults(results, isSound);
  for (const Region &region : op.regions) {
    checkArguments(op, region);
    if (op.isModelled() && region.blockCount > 0 && op.has(trait::kGraphRegion) == Proof::No)
      checkRegionEnd(op, region);
  }
  if (op.form == Form::Label && !op.isBroken && follower <= Follower::Label &&
      !scope.top().owner->hasLooseNames())
    report(Code::MissingTerminator, op.nameRange, say(op.name, " is empty: it needs a terminator"))
        .inMlir("empty block: expect at least a terminator");
  bindFindings();
  for (const Region &region : op.regions)
    checkRegion(op, region);
}

void Checker::noteUnchecked(const Operation &op) {
  StringRef dialect = dialectOf(op.name.text());
  // The configuration vouches for an operation by giving it traits.
  bool isDeclared = op.form == Form::Generic ? op.traits != 0 : op.hasKnownTraits;
  if (const OpDefinition *meant =
          isDeclared ? nullptr : registry.findWithMisspeltDialect(op.name.text())) {
    report(Code::MisspeltDialect, op.nameRange,
           say("`", dialect, "` is no dialect that we know, so this is not checked; did you mean `",
               meant->name, "`?"))
        .fix(say("Change to ", meant->name), op.nameRange,
             op.form == Form::Generic ? say("\"", meant->name, "\"") : meant->name);
    return;
  }
  if (dialect != op.name.text() && registry.coverageOf(dialect) == Coverage::None &&
      job->uncheckedDialects.insert(dialect).second)
    report(Code::UncheckedDialect, op.nameRange,
           say("operations of `", abbreviate(dialect, 60),
               "` are not checked, but the code in their regions is"))
        .about(irContext.name(say("dialect ", dialect)));
}

/// A rule that is only known to hold in one release gives a warning.
LocalDiagnostic &Checker::reportRule(const OpDefinition &source, Code code, LocalRange range,
                                     std::string message) {
  LocalDiagnostic &fault = report(code, range, std::move(message));
  return source.mayVaryByRelease ? blameOnRelease(fault) : fault;
}

bool Checker::checkParent(const Operation &op) {
  const OpDefinition &definition = *op.definition;
  const Parent &around = parent();
  // A dump shows an operation without those around it.
  if (!around.isKnown ||
      (definition.description && scope.top().owner->has(trait::kExcerpt) == Proof::Yes))
    return true;
  StringRef wanted = around.definition ? around.definition->terminator : "";
  if (op.symbol && !definition.description && around.definition &&
      !around.definition->description && (around.definition->traits & trait::kSymbolTable) == 0) {
    report(Code::InvalidOperation, op.nameRange,
           say(op.symbol, " must stand directly in a module, not in ", around.name))
        .noteAtParent("it stands in this")
        .inMlir("symbol's parent must have the SymbolTable trait");
    return false;
  }
  bool isTerminator = op.has(trait::kTerminator) == Proof::Yes;
  if (definition.parents.empty() ? !isTerminator || wanted.empty() || wanted == definition.name
                                 : llvm::is_contained(definition.parents, around.name.text()))
    return true;
  SmallVector<std::string> allowed(definition.parents.begin(), definition.parents.end());
  if (!isTerminator) {
    reportRule(
        definition, Code::InvalidOperation, op.nameRange,
        say(op.name, " must stand directly in ", listed(allowed, "or"), ", not in ", around.name))
        .inMlir(parentsInMlir(definition));
    return false;
  }
  wanted = wanted == definition.name ? "" : wanted;
  LocalDiagnostic &error =
      reportRule(definition.parents.empty() ? *around.definition : definition,
                 Code::MisplacedTerminator, op.nameRange,
                 wanted.empty()
                     ? say(op.name, " can end only ", listed(allowed, "or"), ", not ", around.name)
                     : say("a block of ", around.name, " ends with ", wanted, ", not ", op.name))
          .inMlir(parentsInMlir(definition));
  if (wanted.ends_with(".yield") && op.form == Form::Custom && !definition.parents.empty())
    error.fix(say("Change to ", wanted), op.nameRange, wanted.str());
  return false;
}

bool Checker::checkPlacement(const Operation &op, Follower follower) {
  bool isTerminator = op.definition ? op.has(trait::kTerminator) == Proof::Yes
                                    : op.form == Form::Generic && !op.successors.empty();
  if (op.definition && (isTerminator || op.symbol || !op.definition->parents.empty()) &&
      !checkParent(op))
    return false;
  if (op.definition && !op.definition->description &&
      scope.top().owner->has(trait::kCombinesResults) == Proof::Yes && parent().definition) {
    report(Code::InvalidOperation, op.nameRange,
           say(parent().name, " holds only operations such as tensor.parallel_insert_slice, not ",
               op.name))
        .inMlir("expected only ParallelCombiningOpInterface ops");
    return false;
  }
  if (isTerminator && follower == Follower::Operation) {
    report(Code::MisplacedTerminator, op.nameRange,
           say(op.name, " ends its block, so nothing may follow it"))
        .inMlir("must be the last operation in the parent block");
    return false;
  }
  if (op.definition && !isTerminator && follower == Follower::Label &&
      !scope.top().owner->hasLooseNames())
    report(Code::MissingTerminator, op.nameRange,
           say("this block ends with ", op.name, ", which is no terminator"))
        .inMlir("block with no terminator");
  if (const Operation &owner = *scope.top().owner;
      !isTerminator && follower == Follower::End && standsForReturn(op, owner))
    reportRule(*owner.definition, Code::MissingTerminator, op.nameRange,
               say("this function ends with ", op.name, ", which is no terminator"))
        .inMlir("block with no terminator");
  return true;
}

void Checker::checkRegionEnd(const Operation &op, const Region &region) {
  const OpDefinition &definition = *op.definition;
  const Operation *last = region.last;
  if (region.first && region.first->form == Form::Label)
    report(Code::MissingTerminator, {region.range.begin, region.range.begin + 1},
           "the first block is empty: it needs a terminator")
        .inMlir("empty block: expect at least a terminator");
  if (last && (last->isBroken || last->form == Form::Label ||
               (last->declaration && last->has(trait::kTerminator) == Proof::Yes) ||
               (!last->definition && (definition.terminator.empty() || definition.description))))
    return;
  // A terminator that is out of place has its own error.
  if (region.hasTerminator && region.blockCount == 1)
    return;

  size_t index = &region - op.regions.data();
  SmallVector<Type> types = yieldedTypesOf(op, index).value_or(SmallVector<Type>());
  if (op.form == Form::Custom && op.has(trait::kImplicitTerminator) == Proof::Yes) {
    if (!types.empty())
      report(Code::MissingTerminator, op.nameRange,
             say(op.name, " has ", counted(types.size(), "result"),
                 ", so its region must end with `", definition.terminator, "` of ",
                 toString(types)))
          .note(closerOf(region), "the region ends here")
          .inMlir(
              say("'", definition.terminator,
                  "' op parent of yield must have same number of results as the yield operands"));
    return;
  }
  StringRef wanted = isFunction(op) ? "return" : definition.terminator;
  if (last && standsForReturn(*last, op))
    return;
  LocalDiagnostic &error =
      reportRule(definition, Code::MissingTerminator, closerOf(region),
                 say(op.symbol ? op.symbol.str() : say("this region of ", op.name),
                     " must end with ", wanted.empty() ? "a terminator" : say("`", wanted, "`")))
          .inMlir(last ? "block with no terminator" : "empty block: expect at least a terminator");
  if (!isFunction(op) || !types.empty())
    return;
  // The fix may rely only on text within the operation.
  constexpr Offset kMostBlanks = 256;
  Offset closer = region.range.end - 1;
  std::string before =
      source({closer - std::min(kMostBlanks, closer - region.range.begin), closer});
  StringRef margin = StringRef(before).substr(StringRef(before).rtrim(" \t").size());
  StringRef code = StringRef(before).drop_back(margin.size());
  StringRef lineEnding = code.ends_with("\r\n") ? "\r\n" : code.ends_with("\n") ? "\n" : "";
  error.fix("Add `return`", LocalRange::at(closer),
            lineEnding.empty() ? "return " : say("  return", lineEnding, margin));
}

void Checker::checkRegion(const Operation &op, const Region &region) {
  if (!region.isSplit) {
    if (!region.statements.empty())
      inSmallRegion(op, region, [&](ValueFacts *facts) { checkRun(facts, Follower::End); });
    return;
  }
  size_t ordinal = job->result.regions.size();
  const CheckedRegion *previous = job->previous && ordinal < job->previous->regions.size()
                                      ? job->previous->regions[ordinal].get()
                                      : nullptr;
  job->result.regions.push_back(
      checkSplit({&op, &region, scope.top().run.shift}, job->piece.slotsOf(region), previous));
}

} // namespace alsp::document
