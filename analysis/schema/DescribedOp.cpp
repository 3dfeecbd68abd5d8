#include "schema/DescribedOp.h"

#include "ir/Verifier.h"
#include "schema/Attributes.h"
#include "schema/Evaluate.h"
#include "schema/FormatReader.h"
#include "schema/FormatWriter.h"
#include "schema/Relations.h"
#include "syntax/TypeParser.h"

namespace alsp::schema {

using namespace ir;

namespace {

TypeRule typeRuleOf(const TypeConstraint &constraint, const DialectSymbols &symbols) {
  TypeRule rule{[&](Type type) {
                  return Evaluator{&symbols}.holds(constraint.predicate, TermValue::of(type)) !=
                         Proof::No;
                },
                constraint.summary.empty() ? "of another type" : constraint.summary.c_str()};
  if (constraint.isBuildable)
    rule.only = [&](Context &context) {
      Evaluator evaluator{.context = &context};
      return evaluator.typeOf(evaluator.evaluate(constraint.builder));
    };
  if (const Definition *definition = symbols.find('!', constraint.definition)) {
    if (!hasOwnSyntax(*definition))
      return rule;
    rule.parse = [&, definition](syntax::OpParser &p) { return symbols.readType(p, *definition); };
    rule.print = [definition](Printer &out, Type type) {
      StringRef body =
          type.is(TypeKind::Dialect) ? strippedBodyOf(type.get()->text, *definition) : "";
      body.empty() ? out << type : out << body;
    };
  } else if (mayHaveOwnSyntax(constraint.cppClass)) {
    rule.parse = [](syntax::OpParser &p) {
      if (!syntax::isAtType(p))
        p.giveUp();
      return p.type();
    };
  }
  return rule;
}

Effects describedEffects(const Operation &op) {
  const OpDescription &description = *op.definition->description;
  // An effect on no value may be any, such as stopping the program.
  if (!description.hasKnownEffects || (description.effects & ~kAllocates) != 0)
    return kUnknownEffects;
  Effects effects;
  for (const ValueDescription &result : description.results)
    effects.touchesAnything |= result.effects != 0 && (result.effects & kAllocates) == 0;
  constexpr std::pair<MemoryEffects, EffectKind> kKinds[] = {
      {kReads, EffectKind::Read}, {kWrites, EffectKind::Write}, {kFrees, EffectKind::Free}};
  for (auto [slot, declared] : llvm::enumerate(description.operands))
    for (auto [bit, kind] : kKinds)
      for (const Operand &operand :
           (declared.effects & bit) != 0 ? op.group(slot) : ArrayRef<Operand>())
        if (operand.type.isMemRef())
          effects.memory.push_back({kind, &operand});
        else if (!operand.type.is(TypeKind::Tensor))
          effects.touchesAnything = true;
  return effects;
}

void setPurity(OpDefinition &definition, const OpDescription &description) {
  auto hasEffects = [](const ValueDescription &each) { return each.effects != 0; };
  if (description.hasKnownEffects &&
      (description.effects != 0 || llvm::any_of(description.operands, hasEffects) ||
       llvm::any_of(description.results, hasEffects)))
    return;
  bool isRecursive = definition.hasNativeTrait("HasRecursiveMemoryEffects");
  if (description.hasKnownEffects && !isRecursive &&
      definition.hasNativeTrait("AlwaysSpeculatableImplTrait")) {
    definition.traits |= trait::kPure;
    return;
  }
  // C++ can attach the interfaces that make an operation pure, so their absence proves nothing.
  definition.traits |= trait::kSometimesPure;
  if (description.hasKnownEffects && !isRecursive)
    definition.traits |= trait::kMayTrap;
  if (!isRecursive)
    definition.isPure = [](Verifier &, const Operation &) { return Proof::Unknown; };
}

void setTraits(OpDefinition &definition, const OpDescription &description) {
  constexpr std::pair<StringRef, Traits> kTraits[] = {
      {"IsTerminator", trait::kTerminator},
      {"SymbolOpInterface", trait::kSymbol},
      {"IsIsolatedFromAbove", trait::kIsolatedFromAbove},
      {"AffineScope", trait::kAffineScope},
      {"SymbolTable", trait::kSymbolTable},
      {"SingleBlock", trait::kSingleBlock},
      {"NoRegionArguments", trait::kNoRegionArguments},
      {"SingleBlockImplicitTerminator", trait::kImplicitTerminator | trait::kSingleBlock},
      // C++ decides which of its regions are graphs, so we take each to be one.
      {"NoTerminator", trait::kGraphRegion},
      {"RegionKindInterface", trait::kGraphRegion},
      {"HasOnlyGraphRegion", trait::kGraphRegion},
  };
  for (auto [name, traits] : kTraits)
    definition.traits |= definition.hasNativeTrait(name) ? traits : 0;
  setPurity(definition, description);
  // The size of a value may be a symbol, though the value is none.
  if (definition.hasNativeTrait("ShapedDimOpInterface"))
    definition.describe = [](Verifier &, const Operation &, ValueFacts &facts) {
      facts.isSymbol = facts.isDimension = Proof::Unknown;
    };
}

template <typename Items>
unsigned countOf(const Items &items) {
  return llvm::any_of(items, [](const auto &each) { return each.isVariadic; }) ? kAnyNumber
                                                                               : items.size();
}

/// Ties each group to the one whose written type it shares, which fixes and completion rely on.
void linkSameTypes(OpDefinition &definition) {
  auto isWritten = [&](size_t slot) {
    auto names = [&](const Element &each) {
      return each.kind == Element::Kind::Types && each.index == slot;
    };
    return llvm::any_of(elementsOf(definition), [&](const Element &each) {
      return names(each) || llvm::any_of(each.arguments, names);
    });
  };
  size_t operandGroups = definition.operands.size();
  for (const std::vector<StringRef> &names : typeClassesOf(definition)) {
    auto source = llvm::find_if(names, [&](StringRef name) {
      size_t slot = definition.slotOf(name);
      return slot < definition.slotCount() && definition.slot(slot).arity == Arity::One &&
             isWritten(slot);
    });
    for (size_t slot = 0; source != names.end() && slot < definition.slotCount(); ++slot) {
      ValueGroup &group = slot < operandGroups ? definition.operands[slot]
                                               : definition.results[slot - operandGroups];
      if (llvm::is_contained(names, group.name) && !isWritten(slot)) {
        group.derivation = Derivation::Same;
        group.source = *source;
      }
    }
  }
}

template <typename Function, typename Pointer>
bool isJust(const Function &function, Pointer pointer) {
  const Pointer *held = function.template target<Pointer>();
  return held && *held == pointer;
}

} // namespace

void DescribedOp::addGroups(const OpDescription &description, const DialectSymbols &symbols) {
  auto add = [&](std::vector<ValueGroup> &groups, const std::vector<ValueDescription> &values,
                 StringRef unnamed) {
    for (const ValueDescription &each : values) {
      TypeRule &rule = typeRules.emplace_back(typeRuleOf(each.type, symbols));
      if (const std::string &name = each.type.definition;
          each.type.summary.empty() && !name.empty() && !name.ends_with('.'))
        rule.description = typeNames.emplace_front("!" + name).c_str();
      groups.push_back({each.name.empty() ? unnamed : StringRef(each.name), &rule,
                        each.variadicity == Variadicity::One        ? Arity::One
                        : each.variadicity == Variadicity::Optional ? Arity::Optional
                                                                    : Arity::Many});
    }
  };
  add(made.operands, description.operands, "operand");
  add(made.results, description.results, "result");
  for (const AttributeDescription &each : description.attributes)
    made.attributes.push_back({each.name,
                               &attributeRules.emplace_back(attributeRuleOf(each, symbols)),
                               !each.isOptional && each.property == PropertySyntax::NotProperty});
  made.recordsOperandSizes = made.hasNativeTrait("AttrSizedOperandSegments");
  made.recordsResultSizes = made.hasNativeTrait("AttrSizedResultSegments");
}

DescribedOp::DescribedOp(const OpDescription &description, const DialectSymbols &symbols,
                         bool isBuiltIn, ArrayRef<Registry::Refinement> refinements) {
  made.name = description.name;
  made.summary = description.documentation.summary;
  made.description = &description;
  made.nativeTraits = description.traits;
  addGroups(description, symbols);
  setTraits(made, description);
  made.regionCount = countOf(description.regions);
  made.successorCount = countOf(description.successors);
  made.terminator = description.implicitTerminator;
  made.parents.assign(description.parents.begin(), description.parents.end());
  made.hasUnknownDefaultDialect = !description.defaultDialect;
  if (description.defaultDialect)
    made.defaultDialect = *description.defaultDialect;
  made.means.effects = describedEffects;
  made.deriveTypes = [&symbols](Context &context, Operation &op) {
    deriveTypes(symbols, context, op);
  };
  made.checkRelations = [&symbols](Context &context, Reporter &reporter, const Operation &op) {
    return checkRelations(symbols, context, reporter, op);
  };
  if (description.assemblyFormat) {
    made.syntax = *description.assemblyFormat;
    made.parse = readFormat;
    made.print = writeFormat;
  }
  for (const Registry::Refinement &refine : refinements)
    refine(made);

  // A parser that we wrote follows MLIR 22, even in a project's copy of the dialect.
  bool hasOwnParser = made.parse && !isJust(made.parse, &readFormat);
  made.mayVaryByRelease = isBuiltIn || hasOwnParser;
  if (!hasOwnParser)
    made.parse = nullptr;
  if (isJust(made.print, &writeFormat))
    made.print = nullptr;
  if (description.assemblyFormat || !made.syntax.empty()) {
    made.mayVaryByRelease |= !description.assemblyFormat;
    applyFormat(made);
    linkSameTypes(made);
  }
}

} // namespace alsp::schema
