#include "document/Checker.h"

#include "dialects/affine/OwnVariable.h"
#include "ir/OpDefinition.h"
#include "ir/Spelling.h"

namespace alsp::document {

using namespace ir;

namespace {

std::string alreadyInUse(Name name) {
  return say("region entry argument '", name, "' is already in use");
}

bool isOwnArgument(const Operation &op, Name name) {
  return !op.regions.empty() && llvm::any_of(op.regions[0].arguments.take_front(16),
                                             [&](const Value &each) { return each.name == name; });
}

} // namespace

bool Checker::checkUses(const Operation &op) {
  bool isSound = true;
  for (auto [i, operand] : llvm::enumerate(op.operands)) {
    const Definition &definition = bindings[i].definition;
    if (!definition) {
      if (dialects::repeatsOwnVariable(op, operand))
        continue;
      LocalDiagnostic &error =
          report(Code::UndefinedValue, operand.range, say(operand.name, " is not defined here"))
              .about(operand.name)
              .inMlir(isOwnArgument(op, operand.name) ? alreadyInUse(operand.name)
                                                      : "use of undeclared SSA value name");
      dialects::explainOwnVariable(op, operand, error);
      continue;
    }
    const Value &first = definition.values[0];
    if (first.isTentative || definition.mayBeShadowed)
      continue;
    if (operand.number >= first.packSize)
      report(Code::UndefinedValue, operand.range,
             say("there is no ", operand.spelling(), ": ", operand.name, " has ",
                 counted(first.packSize, "result")))
          .noteAtDefinition(operand.name, say(operand.name, " is defined here"))
          .inMlir("reference to invalid result number");
    else
      checkVisibility(operand, definition);
    if (!isMistyped(i))
      continue;
    isSound = false;
    Type actual = bindings[i].facts.type;
    LocalDiagnostic &error =
        report(Code::TypeMismatch, operand.range,
               say(operand.spelling(), " is ", actual, ", but is used here as ", operand.type))
            .about(operand.name)
            .noteAtDefinition(operand.name, say(operand.name, " is defined here"))
            .inMlir(say("use of value '", operand.name,
                        "' expects different type than prior uses: '", operand.type, "' vs '",
                        actual, "'"));
    if (std::string spelling = toString(actual);
        !operand.typeRange().empty() && !spelling.ends_with("..."))
      error.fix(say("Change the type to ", spelling), operand.typeRange(), spelling);
  }
  return isSound;
}

void Checker::checkVisibility(const Operand &operand, const Definition &definition) {
  auto fault = [&](Code code, const std::string &message) -> LocalDiagnostic & {
    return report(code, operand.range, say(operand.name, message))
        .about(operand.name)
        .noteAtDefinition(operand.name, say(operand.name, " is defined here"));
  };
  if (uint32_t wall = scope.top().isolatedDepth; definition.depth < wall) {
    fault(Code::IsolatedUse, say(" is defined outside this ", scope.at(wall).owner->name,
                                 ", which cannot see the values around it"))
        .inMlir("using value defined outside the region");
    return;
  }
  const Frame &home = scope.at(definition.depth);
  const Dominance *dominance = home.head->dominance.get();
  if (home.owner->hasLooseNames() || (dominance && !dominance->isReachable(home.block)))
    return;
  // Where names need no prefix, an opaque operation may have taken in the statements after it.
  if (const OpDefinition *owner = home.owner->definition;
      owner && owner->description && definition.op->form == Form::Opaque &&
      (owner->hasUnknownDefaultDialect || !owner->defaultDialect.empty()))
    return;
  bool isOrdered =
      dominance || (home.owner->definition && home.owner->has(trait::kGraphRegion) == Proof::No);
  if (definition.block == home.block ? !definition.isForward || !isOrdered
                                     : dominance->dominates(definition.block, home.block))
    return;
  fault(Code::NotDominated,
        definition.block == home.block
            ? say(" is used before its definition on line ", kDefinitionLine)
            : say(" is not defined on every path to here: it comes from another block, on line ",
                  kDefinitionLine))
      .inMlir(say("operand #", &operand - current->operands.data(), " does not dominate this use"));
}

void Checker::checkSuccessors(const Operation &op) {
  if (op.hasLooseNames())
    return;
  for (const Successor &successor : op.successors) {
    if (scope.findLabel(successor.label))
      continue;
    bool isEntry = successor.label == scope.top().region->entryLabel;
    report(Code::UndefinedBlock, successor.range,
           isEntry ? say(successor.label, " is the entry block, to which nothing may branch")
                   : say("there is no block ", successor.label, " in this region"))
        .about(successor.label)
        .inMlir(isEntry ? "entry block of region may not have predecessors"
                        : "reference to an undefined block");
  }
}

void Checker::checkLocations(const Operation &op) {
  for (size_t i = op.parts.size(); i-- > 0;) {
    Part part = op.parts[i];
    if (part.kind != PartKind::LocationAlias)
      break;
    Name name = irContext.name(source(part.range));
    Definition alias = scope.findAlias(name);
    if (Attribute value = alias ? alias.op->attribute("value") : Attribute();
        value && !value.is(AttributeKind::Location) && !value.is(AttributeKind::Dialect))
      report(Code::InvalidAttribute, part.range, say(name, " is not a location"))
          .inMlir("expected location, but found");
    if (!alias && scope.at(1).owner->has(trait::kExcerpt) == Proof::No)
      report(Code::UndefinedAlias, part.range, say("the location ", name, " is not defined"))
          .about(name)
          .inMlir("operation location alias was never defined");
  }
}

void Checker::reportRedefinition(Name name, LocalRange range, const Definition &earlier,
                                 std::string mlirMessage) {
  LocalDiagnostic &error = report(Code::Redefinition, range, say(name, " is already defined"))
                               .inMlir(std::move(mlirMessage));
  if (earlier.isInCurrentPiece)
    error.note(earlier.localDefinedName(), "the earlier definition");
  else
    error.noteAtDefinition(name, "the earlier definition");
}

void Checker::checkValueIsNew(const Value &value, const Definition &earlier, bool isInHeader) {
  // An operation that we don't model may let its regions reuse names.
  if (earlier && !earlier.values[0].isTentative && earlier.depth >= scope.top().looseDepth)
    reportRedefinition(value.name, value.range, earlier,
                       isInHeader ? alreadyInUse(value.name)
                                  : say("redefinition of SSA value '", value.name, "'"));
}

static Definition definitionInPiece(const LocatedOp &statement, const Value &value) {
  Definition definition{statement, value};
  definition.isInCurrentPiece = true;
  return definition;
}

void Checker::checkDefinitions(const Operation &op) {
  for (auto [i, result] : llvm::enumerate(op.results))
    if (result.name && result.number == 0 && !result.isTentative)
      checkValueIsNew(result, scope.findEarlier(result.name, i));

  const Frame &frame = scope.top();
  if (op.form == Form::Label) {
    std::string inMlir = say("redefinition of block '", op.name, "'");
    if (Definition earlier = scope.findEarlierSibling(op.name))
      reportRedefinition(op.name, op.nameRange, earlier, inMlir);
    else if (op.name == frame.region->entryLabel)
      report(Code::Redefinition, op.nameRange, say(op.name, " is already the entry block"))
          .inMlir(inMlir);
  } else if (op.form == Form::Alias) {
    if (Definition earlier = scope.findEarlierSibling(op.name))
      reportRedefinition(op.name, op.nameRange, earlier,
                         say("redefinition of ", op.name.text()[0] == '!' ? "type" : "attribute",
                             " alias id '", op.name.text().drop_front(), "'"));
  } else if (op.symbol && !op.hasLooseNames() &&
             frame.owner->has(trait::kSymbolTable) == Proof::Yes) {
    if (Definition earlier = scope.findEarlierSibling(op.symbol);
        earlier && !earlier.op->hasLooseNames())
      reportRedefinition(op.symbol, op.rangeOf("sym_name"), earlier,
                         say("redefinition of symbol named '", op.symbol.text().drop_front(), "'"));
  }
}

void Checker::checkArguments(const Operation &op, const Region &region) {
  llvm::SmallDenseMap<Name, const Value *, 4> seen;
  for (const Value &argument : region.arguments) {
    if (argument.isTentative)
      continue;
    auto [entry, isNew] = seen.try_emplace(argument.name, &argument);
    if (!isNew)
      reportRedefinition(argument.name, argument.range,
                         definitionInPiece(scope.top().run.locate(op), *entry->second),
                         alreadyInUse(argument.name));
    else if (!op.hasLooseNames())
      checkValueIsNew(argument, scope.findEarlier(argument.name), !region.entryLabel);
  }
}

} // namespace alsp::document
