#include "document/Resolver.h"

#include "ir/OpDefinition.h"

namespace alsp::document {

using namespace ir;

namespace {

/// Any index that is defined directly in an affine scope, or outside it, is a symbol within it.
void applyScope(ValueFacts &facts, Proof isAtOrAboveScope) {
  if (facts.type && !facts.type.isIndex()) {
    facts.isSymbol = facts.isDimension = Proof::No;
    facts.cause = Cause::NotIndex;
    facts.root = {};
    return;
  }
  facts.isSymbol = either(facts.isSymbol,
                          facts.type ? isAtOrAboveScope : both(isAtOrAboveScope, Proof::Unknown));
  facts.isDimension = either(facts.isDimension, facts.isSymbol);
}

ValueFacts describeArgument(const Operation &owner, const Value &argument,
                            bool isInductionVariable) {
  ValueFacts facts{
      .type = argument.type, .definedBy = owner.name, .isTopLevel = owner.has(trait::kAffineScope)};
  if (argument.isTentative) {
    facts.isTopLevel = Proof::Unknown;
    return facts;
  }
  if (!owner.isBroken) {
    facts.isSymbol = Proof::No;
    facts.isDimension = proved(isInductionVariable);
    facts.cause = isInductionVariable ? Cause::InductionVariable : Cause::BlockArgument;
    facts.varyingSizes = UINT16_MAX;
  }
  applyScope(facts, facts.isTopLevel);
  return facts;
}

} // namespace

Type typeOfSymbol(const Operation &op) {
  if (!op.isModelled())
    return {};
  Attribute type = op.attribute(op.regions.empty() ? "type" : "function_type");
  return type.is(AttributeKind::Type) ? type.type() : Type();
}

Resolver::Resolver(const text::Text &text, Context &context)
    : text(text), irContext(context), parentName(context.name("the parent")) {}

const Parent &Resolver::parent() {
  if (scope.reader.imports && scope.reader.depth == scope.depth())
    scope.reader.imports->insert(parentName);
  return scope.top().head->parent;
}

SymbolFacts Resolver::symbol(Name name) {
  Definition found = scope.findSymbol(name);
  if (!found)
    return {scope.symbolTable().owner->has(trait::kExcerpt) == Proof::Yes ? Proof::Unknown
                                                                          : Proof::No};
  if (found.op->hasLooseNames())
    return {};
  return {Proof::Yes, found.op->name, typeOfSymbol(*found.op)};
}

std::optional<ArrayRef<Type>> Resolver::argumentTypes(const Successor &successor) {
  Definition label = scope.findLabel(successor.label);
  if (!label || label.op->isBroken)
    return std::nullopt;
  return labelTypes = label.op->resultTypes();
}

void Resolver::describeUse(Binding &binding, const Operand &operand) const {
  auto &[definition, facts] = binding;
  if (!definition || definition.mayBeShadowed || operand.number >= definition.values[0].packSize)
    return;
  size_t index = std::min<size_t>(operand.number, definition.values.size() - 1);
  if (definition.facts)
    facts = definition.facts[index];
  else
    facts = {.type = definition.values[index].type, .definedBy = definition.op->name};
  const Frame &frame = scope.top();
  applyScope(facts, definition.depth <= frame.scopeDepth           ? Proof::Yes
                    : definition.depth <= frame.possibleScopeDepth ? Proof::Unknown
                                                                   : Proof::No);
}

const Operation &Resolver::enterStatement(uint32_t index) {
  Frame &frame = scope.top();
  current = frame.run.statements[index];
  frame.statement = index;
  frame.block += current->form == Form::Label ? 1 : 0;
  // A binding is made in its place, as copying one costs as much as finding it.
  bindings.resize_for_overwrite(current->operands.size());
  for (auto [operand, binding] : llvm::zip_first(current->operands, bindings))
    describeUse(*new (&binding) Binding{scope.findValue(operand.name)}, operand);
  return *current;
}

bool Resolver::isMistyped(size_t operand) const {
  const Binding &binding = bindings[operand];
  // A name in an opaque header may not be this value, whatever type it has there.
  return !current->hasLooseNames() && current->operands[operand].type != binding.facts.type &&
         differ(current->operands[operand].type, binding.facts.type) &&
         !binding.definition.values[0].isTentative;
}

Proof Resolver::isPure() {
  if (current->has(trait::kSometimesPure) != Proof::Yes)
    return current->has(trait::kPure);
  if (current->definition && current->definition->isPure)
    return current->definition->isPure(*this, *current);
  return llvm::any_of(current->regions, [](const Region &body) { return body.hasEffect; })
             ? Proof::No
             : Proof::Unknown;
}

/// A pure operation makes a symbol of symbols, and an affine one makes a dimension of dimensions.
void Resolver::classifyComputed(ValueFacts &result) {
  result.isSymbol = isPure();
  result.isDimension = current->has(trait::kIndexMapping);
  result.cause = Cause::NotPure;
  if (result.isSymbol == Proof::No)
    return;
  Proof culpritIsDimension = Proof::Yes;
  for (auto [operand, binding] : llvm::zip(current->operands, bindings)) {
    const ValueFacts &input = binding.facts;
    result.isSymbol = both(result.isSymbol, input.isSymbol);
    result.isDimension = both(result.isDimension, input.isDimension);
    if (input.isSymbol == Proof::No && (!result.root || input.isDimension < culpritIsDimension)) {
      result.cause = input.cause;
      result.root = input.root ? input.root : operand.name;
      culpritIsDimension = input.isDimension;
    }
  }
  // With no operands, it tells where it runs.
  if (result.isSymbol == Proof::Yes && result.isTopLevel != Proof::Yes &&
      (bindings.empty() ? !result.constant : !llvm::all_of(bindings, [](const Binding &each) {
        return each.facts.isInvariant();
      })))
    result.cause = Cause::VaryingSymbol;
}

void Resolver::describeResult(ValueFacts &facts, const Value &result, bool isSound) {
  const Operation &owner = *scope.top().owner;
  if (current->form == Form::Label) {
    facts = describeArgument(owner, result, /*isInductionVariable=*/false);
    return;
  }
  // Where the operands' types are wrong, the result's may be too.
  facts = {.type = isSound ? result.type : Type(),
           .definedBy = current->name,
           .isTopLevel = owner.has(trait::kAffineScope)};
  if (!current->isBroken && isSound) {
    facts.varyingSizes = UINT16_MAX;
    if (current->has(trait::kConstant) == Proof::Yes)
      facts.constant = current->attribute("value");
    // Only an index can be a symbol, so most results need no more thought.
    bool hasKnownOperands = current->definition || !current->declaration;
    if (current->hasKnownTraits && hasKnownOperands && (!result.type || result.type.isIndex()))
      classifyComputed(facts);
    if (current->definition && current->definition->describe)
      current->definition->describe(*this, *current, facts);
  }
  applyScope(facts, facts.isTopLevel);
}

void Resolver::describeResults(ValueFacts *results, bool isSound) {
  for (auto [i, result] : llvm::enumerate(current->results))
    if (i > 0 && result.type == current->results[i - 1].type && current->isOperation())
      results[i] = results[i - 1];
    else
      describeResult(results[i], result, isSound);
}

void Resolver::describeRegion(RegionHead &head, const Operation &owner, const Region &region) {
  uint32_t index = &region - owner.regions.data();
  head.parent = {.name = owner.name,
                 .symbol = owner.symbol,
                 .regionIndex = index,
                 .isKnown = !owner.hasLooseNames()};
  size_t variableCount = 0;
  if (owner.isModelled()) {
    const OpDefinition &definition = *(head.parent.definition = owner.definition);
    if (std::optional<SmallVector<Type>> yielded = yieldedTypesOf(owner, index))
      head.parent.yielded = Type::tuple(irContext, *yielded);
    head.parent.loopCount = definition.loopCount ? definition.loopCount(owner) : 0;
    variableCount = isAffineLoop(owner) ? inductionVariablesOf(owner).size() : 0;
  }
  head.arguments = Outline(ArrayRef<Value>(region.arguments));
  for (auto [i, argument] : llvm::enumerate(region.arguments))
    head.argumentFacts.push_back(describeArgument(owner, argument, i < variableCount));
}

void Resolver::inSmallRegion(const Operation &owner, const Region &region,
                             llvm::function_ref<void(ValueFacts *)> visit) {
  RegionHead head;
  describeRegion(head, owner, region);
  ArrayRef<Operation *> statements = region.statements;
  if (region.blockCount > 1)
    head.dominance = std::make_shared<Dominance>(ArrayRef<ArrayRef<Operation *>>(statements));
  Outline outline(statements);
  SmallVector<ValueFacts, 8> facts(outline.valueCount());
  Offset shift = scope.top().run.shift;
  scope.push({&owner, &region, shift, &head, nullptr, {statements, &outline, facts.data(), shift}});
  visit(facts.data());
  scope.pop();
}

} // namespace alsp::document
