#include "tablegen/records/Operations.h"

#include "tablegen/snippets/Snippet.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Record.h"

namespace alsp::tablegen {

using namespace schema;

namespace {

bool isAboutMemory(const Record &effectOrTrait) {
  return textOf(effectOrTrait, "baseEffectName") == "::mlir::MemoryEffects::Effect";
}

MemoryEffects effectsOf(ArrayRef<const Record *> records) {
  MemoryEffects effects = 0;
  for (const Record *record : records)
    if (isAboutMemory(*record))
      effects |= llvm::StringSwitch<MemoryEffects>(unqualified(textOf(*record, "effect")))
                     .Case("Read", kReads)
                     .Case("Write", kWrites)
                     .Case("Allocate", kAllocates)
                     .Case("Free", kFrees)
                     .Default(kReads | kWrites);
  return effects;
}

/// An entry of `arguments` or `results`, without the `Arg` or `Res` around its constraint.
struct Variable {
  explicit Variable(const Argument &argument) : name(argument.name), constraint(argument.record) {
    if (!constraint || !constraint->isSubClassOf("OpVariable"))
      return;
    summary = documentationOf(*constraint).summary;
    effects = effectsOf(recordsOf(*constraint, "decorators"));
    constraint = recordOf(*constraint, "constraint");
  }

  std::string name;
  const Record *constraint;
  std::string summary;
  MemoryEffects effects = 0;
};

ValueDescription describeValue(Constraints &constraints, const Variable &variable) {
  const Record &type = *variable.constraint;
  return {.name = variable.name,
          .summary = variable.summary,
          .type = constraints.describeType(type),
          .variadicity = type.isSubClassOf("VariadicOfVariadic") ? Variadicity::VariadicOfVariadic
                         : type.isSubClassOf("Variadic")         ? Variadicity::Variadic
                         : type.isSubClassOf("Optional")         ? Variadicity::Optional
                                                                 : Variadicity::One,
          .segmentAttribute = textOf(type, "segmentAttrName").str(),
          .effects = variable.effects};
}

AttributeDescription describeInherentAttribute(Constraints &constraints, const Variable &variable) {
  StringRef defaultValue = textOf(*variable.constraint, "defaultValue");
  return {.name = variable.name,
          .summary = variable.summary,
          .constraint = constraints.describeAttribute(*variable.constraint),
          .isOptional = numberOf(*variable.constraint, "isOptional") != 0 || !defaultValue.empty(),
          .defaultValue = defaultValue.str()};
}

/// A property may be given a parser of its own, so this compares it with those of MLIR's.
PropertySyntax syntaxOfProperty(const Record &property) {
  auto parsesAs = [&](StringRef name) {
    const Record *model = property.getRecords().getDef(name);
    return model && textOf(*model, "parser") == textOf(property, "parser") &&
           textOf(*model, "storageType") == textOf(property, "storageType");
  };
  if (parsesAs("UnitProp"))
    return PropertySyntax::Unit;
  if (parsesAs("BoolProp"))
    return PropertySyntax::Bool;
  if (parsesAs("StringProp"))
    return PropertySyntax::String;
  if (parsesAs("I32Prop") || parsesAs("I64Prop"))
    return PropertySyntax::Integer;
  if (property.isSubClassOf("IntArrayProp"))
    return PropertySyntax::IntegerArray;
  if (recordOf(property, "enum") && !property.getValue("mnemonic"))
    return PropertySyntax::Enum;
  return PropertySyntax::Unknown;
}

AttributeDescription describeProperty(const Variable &variable) {
  const Record &property = *variable.constraint;
  const Record *base = &property;
  while ((base->isSubClassOf("DefaultValuedProp") || base->isSubClassOf("ConfinedProp")) &&
         recordOf(*base, "baseProperty"))
    base = recordOf(*base, "baseProperty");
  // The generic form may leave out any property, which then has the value that C++ gives it.
  AttributeDescription result{.name = variable.name,
                              .summary = variable.summary,
                              .constraint = {.summary = documentationOf(property).summary,
                                             .cppClass = textOf(property, "storageType").str()},
                              .isOptional = true,
                              .defaultValue = textOf(property, "defaultValue").str(),
                              .property = syntaxOfProperty(*base)};
  if (result.property == PropertySyntax::Enum)
    result.constraint.enumeration = describeEnum(*recordOf(*base, "enum"));
  return result;
}

RegionDescription describeRegion(const Argument &argument) {
  RegionDescription region{argument.name};
  if (!argument.record)
    return region;
  region.isVariadic = argument.record->isSubClassOf("VariadicRegion");
  static const llvm::Regex size(R"(^\(::llvm::hasNItems(OrMore|OrLess)?\(\$_self, ([0-9]+)\)\)$)");
  std::string condition = expandPredicate(recordOf(*argument.record, "predicate"));
  llvm::SmallVector<StringRef> parts;
  if (uint32_t count = 0; size.match(condition, &parts) && !parts[2].getAsInteger(10, count)) {
    region.minBlocks = parts[1] == "OrLess" ? 0 : count;
    region.maxBlocks = parts[1] == "OrMore" ? UINT32_MAX : count;
  }
  return region;
}

void addParts(Constraints &constraints, const Record &record, OpDescription &op) {
  for (const Argument &argument : argumentsOf(record, "arguments")) {
    Variable variable(argument);
    if (!variable.constraint)
      continue;
    if (variable.constraint->isSubClassOf("TypeConstraint")) {
      op.operands.push_back(describeValue(constraints, variable));
      continue;
    }
    op.effects |= variable.effects;
    op.attributes.push_back(variable.constraint->isSubClassOf("Property")
                                ? describeProperty(variable)
                                : describeInherentAttribute(constraints, variable));
  }
  for (const Argument &argument : argumentsOf(record, "results"))
    if (Variable variable(argument); variable.constraint)
      op.results.push_back(describeValue(constraints, variable));
  for (const Argument &argument : argumentsOf(record, "regions"))
    op.regions.push_back(describeRegion(argument));
  for (const Argument &argument : argumentsOf(record, "successors"))
    op.successors.push_back(
        {argument.name, argument.record && argument.record->isSubClassOf("VariadicSuccessor")});
}

/// The classes in `HasParent<A, B>::Impl`.
std::vector<std::string> parametersOfTrait(StringRef trait) {
  std::vector<std::string> classes;
  for (StringRef each : llvm::split(trait.split('<').second.rsplit('>').first, ','))
    classes.push_back(each.trim().str());
  return classes;
}

void addRelations(const Constraints &constraints, const Record &record, OpDescription &op) {
  std::vector<std::string> values;
  for (const ValueDescription &value : llvm::concat<ValueDescription>(op.operands, op.results))
    values.push_back(value.name);
  for (const Record *trait : traitsOf(record)) {
    StringRef native = textOf(*trait, "trait");
    std::string name = nameOfTrait(*trait, record);
    if (name == "HasParent")
      op.parents = parametersOfTrait(native);
    if (name == "SingleBlockImplicitTerminator")
      op.implicitTerminator = parametersOfTrait(native).front();
    if (trait->isSubClassOf("AllTypesMatch"))
      op.sameTypes.push_back(textsOf(*trait, "values"));
    if (trait->isSubClassOf("TypesMatchWith"))
      op.derivations.push_back(
          {textOf(*trait, "lhs").str(), textOf(*trait, "rhs").str(),
           decodeType(constraints.hideAmbiguousNames(textOf(*trait, "transformer")))});
    // A format needs no types for the elements, but no term says how many there are.
    if (trait->isSubClassOf("ShapedTypeMatchesElementCountAndTypes"))
      op.derivations.push_back({textOf(*trait, "shaped").str(), textOf(*trait, "elements").str()});
    if (!trait->isSubClassOf("PredTrait") && !trait->isSubClassOf("PredOpTrait"))
      continue;
    Term predicate = decodeCondition(
        constraints.hideAmbiguousNames(expandPredicate(recordOf(*trait, "predicate"))), values);
    if (!predicate.isUnknown())
      op.relations.push_back({documentationOf(*trait).summary, std::move(predicate)});
  }
}

void addEffects(ArrayRef<const Record *> traits, OpDescription &op) {
  bool isDeclared = op.effects != 0 || llvm::is_contained(op.traits, "HasRecursiveMemoryEffects");
  for (const ValueDescription &value : llvm::concat<ValueDescription>(op.operands, op.results))
    isDeclared |= value.effects != 0;
  bool isInCpp = false;
  for (const Record *trait : traits) {
    if (trait->isSubClassOf("SideEffectsTraitBase") && isAboutMemory(*trait)) {
      isDeclared = true;
      op.effects |= effectsOf(recordsOf(*trait, "effects"));
    } else if (textOf(*trait, "cppInterfaceName") == "MemoryEffectOpInterface") {
      isInCpp = true;
    }
  }
  op.hasKnownEffects = isDeclared && !isInCpp;
}

std::optional<std::string> defaultDialectOf(const Record &op, ArrayRef<const Record *> traits) {
  std::string cpp =
      (textOf(op, "extraClassDeclaration") + textOf(op, "extraClassDefinition")).str();
  for (const Record *trait : traits) {
    cpp += textOf(*trait, "extraConcreteClassDeclaration");
    cpp += llvm::join(textsOf(*trait, "alwaysOverriddenMethods"), " ");
  }
  if (!StringRef(cpp).contains("getDefaultDialect"))
    return "";
  llvm::erase_if(cpp, llvm::isSpace);
  StringRef name = StringRef(cpp).split("getDefaultDialect(){return\"").second.split("\";}").first;
  if (name.empty() || name.contains('"'))
    return std::nullopt;
  return name.str();
}

/// TableGen takes what precedes the first underscore for the dialect's prefix.
std::string classOfOperation(const Record &op) {
  auto [prefix, rest] = op.getName().split('_');
  StringRef name = prefix.empty() || rest.empty() ? op.getName() : rest;
  return (textOf(op, "cppNamespace") + "::" + name).str();
}

} // namespace

OpDescription describeOperation(Constraints &constraints, const Record &op, StringRef dialect) {
  std::vector<const Record *> traits = traitsOf(op);
  OpDescription result{.name = (dialect + "." + textOf(op, "opName")).str(),
                       .cppClass = classOfOperation(op),
                       .documentation = documentationOf(op),
                       .traits = namesOfTraits(op)};
  addParts(constraints, op, result);
  addRelations(constraints, op, result);
  addEffects(traits, result);
  if (std::optional<StringRef> format = optionalText(op, "assemblyFormat"))
    result.assemblyFormat = format->str();
  // Before MLIR 15, the C++ itself was in `parser` and `verifier`.
  result.hasCppParser = !result.assemblyFormat && (numberOf(op, "hasCustomAssemblyFormat") != 0 ||
                                                   !textOf(op, "parser").empty());
  result.hasCppVerifier = numberOf(op, "hasVerifier") != 0 ||
                          numberOf(op, "hasRegionVerifier") != 0 || !textOf(op, "verifier").empty();
  // A parser may also be declared by hand.
  if (!result.assemblyFormat && textOf(op, "extraClassDeclaration").contains(" parse("))
    result.hasCppParser = true;
  result.infersResultTypes = llvm::is_contained(result.traits, "InferTypeOpInterface");
  result.defaultDialect = defaultDialectOf(op, traits);
  return result;
}

} // namespace alsp::tablegen
