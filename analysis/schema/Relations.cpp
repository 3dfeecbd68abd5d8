#include "schema/Relations.h"

#include "schema/AssemblyFormat.h"
#include "schema/Evaluate.h"

namespace alsp::schema {

using namespace ir;

namespace {

/// An operand or a result.
struct TypedPart {
  Type type;
  StringRef group;
  LocalRange range;
};

using TypedParts = SmallVector<TypedPart, 8>;

void appendParts(TypedParts &parts, const Operation &op, size_t slot) {
  const OpDefinition &definition = *op.definition;
  StringRef name = definition.slot(slot).name;
  if (slot < definition.operands.size())
    for (const Operand &each : op.group(slot))
      parts.push_back({each.type, name, each.typeRange().orElse(each.range)});
  else
    for (const Value &each : op.resultGroup(slot - definition.operands.size()))
      parts.push_back({each.type, name, op.part(PartKind::ResultTypes).orElse(op.nameRange)});
}

/// Sets the missing types of a group from one type, or from a list of as many.
bool fillTypes(const Evaluator &evaluator, Operation &op, StringRef name, const TermValue &value) {
  bool hasChanged = false;
  auto fill = [&](auto all, auto group) {
    bool isList = value.kind == TermValue::Kind::List;
    if (isList && value.items.size() != group.size())
      return;
    for (size_t i = 0; i < group.size(); ++i) {
      Type &type = all[&group[i] - all.data()].type;
      if (type)
        continue;
      type = evaluator.typeOf(isList ? value.items[i] : value);
      hasChanged |= static_cast<bool>(type);
    }
  };
  const OpDefinition &definition = *op.definition;
  size_t slot = definition.slotOf(name);
  if (slot < definition.operands.size())
    fill(op.operands, op.group(slot));
  else if (slot < definition.slotCount())
    fill(op.results, op.resultGroup(slot - definition.operands.size()));
  return hasChanged;
}

/// For an attribute, it is the attribute's type.
TermValue typeOfNamed(const Evaluator &evaluator, StringRef name) {
  static const Term kTypeOfSelf{TermKind::TypeOf, {{TermKind::Self}}};
  return evaluator.evaluate(kTypeOfSelf, evaluator.named(name));
}

/// Whether two types can be those of one value at run time.
Proof areCompatible(Type a, Type b) {
  if (!a.isShaped() || !b.isShaped())
    return a.isShaped() == b.isShaped() || a.is(TypeKind::Dialect) || b.is(TypeKind::Dialect) ||
                   !a || !b
               ? Proof::Unknown
               : Proof::No;
  return proved(haveCompatibleShapes(a, b));
}

Proof haveSameElement(Type a, Type b) {
  // A dialect's type may be shaped.
  return a.is(TypeKind::Dialect) || b.is(TypeKind::Dialect)
             ? Proof::Unknown
             : isSame(a.elementOrSelf(), b.elementOrSelf());
}

Proof haveSameRank(Type a, Type b) {
  return a.isRanked() && b.isRanked() ? proved(a.rank() == b.rank()) : Proof::Unknown;
}

Proof suitElementwise(Type a, Type b) {
  auto isMappable = [](Type type) {
    return type.is(TypeKind::Vector) || type.is(TypeKind::Tensor);
  };
  return isMappable(a) && isMappable(b) ? proved(a.kind() == b.kind() && haveCompatibleShapes(a, b))
                                        : Proof::Unknown;
}

/// A trait that MLIR verifies in C++, and that relates each operand or result to the first.
struct PairwiseTrait {
  StringRef name;
  bool coversResults;
  Proof (*holds)(Type, Type);
  StringRef aspect;
  StringRef inMlir;
};

constexpr PairwiseTrait kPairwiseTraits[] = {
    {"SameOperandsAndResultType", true,
     [](Type a, Type b) { return both(haveSameElement(a, b), areCompatible(a, b)); }, "type",
     "requires the same type for all operands and results"},
    {"SameTypeOperands", false, isSame, "type", "requires all operands to have the same type"},
    {"SameOperandsAndResultShape", true, areCompatible, "shape",
     "requires the same shape for all operands and results"},
    {"SameOperandsShape", false, areCompatible, "shape",
     "requires the same shape for all operands"},
    {"SameOperandsAndResultElementType", true, haveSameElement, "element type",
     "requires the same element type for all operands and results"},
    {"SameOperandsElementType", false, haveSameElement, "element type",
     "requires the same element type for all operands"},
    {"SameOperandsAndResultRank", true, haveSameRank, "rank", "don't have matching ranks"},
    {"Elementwise", true, suitElementwise, "shape",
     "all non-scalar operands/results must have the same shape and base type"},
};

class RelationCheck {
public:
  RelationCheck(const Evaluator &evaluator, Reporter &reporter)
      : evaluator(evaluator), reporter(reporter), op(*evaluator.op), definition(*op.definition),
        description(*definition.description) {}

  bool run() {
    return checkInnerSizes() && checkSameTypes() && checkTraits() && checkPredicates() &&
           checkBlocks();
  }

private:
  bool checkPairs(const TypedParts &parts, Proof (*holds)(Type, Type), StringRef aspect,
                  StringRef inMlir) {
    for (const TypedPart &part : parts) {
      if (part.type == parts[0].type || holds(parts[0].type, part.type) != Proof::No)
        continue;
      reporter
          .report(Code::TypeMismatch, part.range,
                  say(part.group == parts[0].group
                          ? say("all of the ", part.group)
                          : say("the ", parts[0].group, " and the ", part.group),
                      " of ", op.name, " must have one ", aspect, ", but they are ", parts[0].type,
                      " and ", part.type))
          .inMlir(inMlir.str());
      return false;
    }
    return true;
  }

  bool checkInnerSizes() {
    for (size_t slot = 0; slot < definition.operands.size(); ++slot) {
      StringRef name = innerSizesOf(definition, slot);
      Attribute sizes = name.empty() ? Attribute() : op.attribute(name);
      if (!sizes.is(AttributeKind::DenseArray))
        continue;
      int64_t total = 0;
      for (int64_t size : sizes.values())
        total += size;
      if (std::cmp_equal(total, op.group(slot).size()))
        continue;
      reporter.report(Code::OperandCountMismatch, op.rangeOf(name),
                      say("`", name, "` must add up to ", op.group(slot).size()));
      return false;
    }
    return true;
  }

  bool checkSameTypes() {
    return llvm::all_of(description.sameTypes, [&](const std::vector<std::string> &names) {
      TypedParts parts;
      for (const std::string &name : names)
        if (size_t slot = definition.slotOf(name);
            slot < definition.slotCount() && definition.slot(slot).arity == Arity::One)
          appendParts(parts, op, slot);
      return checkPairs(parts, isSame, "type", "have same type");
    });
  }

  bool checkTraits() {
    return llvm::all_of(kPairwiseTraits, [&](const PairwiseTrait &each) {
      if (!definition.hasNativeTrait(each.name))
        return true;
      TypedParts parts;
      size_t slots = each.coversResults ? definition.slotCount() : definition.operands.size();
      for (size_t slot = 0; slot < slots; ++slot)
        appendParts(parts, op, slot);
      return checkPairs(parts, each.holds, each.aspect, each.inMlir);
    });
  }

  bool checkPredicates() {
    for (const Relation &relation : description.relations) {
      if (evaluator.holds(relation.predicate) != Proof::No)
        continue;
      reporter
          .report(Code::InvalidOperation, op.nameRange,
                  say(op.name, " breaks its rule: ", relation.summary))
          .inMlir(say("failed to verify that ", relation.summary));
      return false;
    }
    return true;
  }

  /// A custom form keeps its regions in the order of the text.
  bool hasRegionsInOrder() const {
    if (op.regions.size() != description.regions.size() || definition.regionCount == kAnyNumber)
      return false;
    if (op.form == Form::Generic || op.regions.size() == 1)
      return true;
    ArrayRef<RegionDescription> rest = description.regions;
    for (const Element &each : elementsOf(definition)) {
      if (each.kind == Element::Kind::Clauses)
        return false;
      if (each.kind == Element::Kind::Region &&
          (rest.empty() || each.text != rest.consume_front().name))
        return false;
    }
    return true;
  }

  bool checkBlocks() {
    if (op.regions.empty() || !hasRegionsInOrder())
      return true;
    for (auto [region, declared] : llvm::zip(op.regions, description.regions)) {
      // A parser may make the block, or the whole region, that the text leaves out.
      bool mayGainBlock = op.form == Form::Custom &&
                          (region.range.empty() || op.has(trait::kSingleBlock) == Proof::Yes);
      bool hasTooFew = region.blockCount < declared.minBlocks && !mayGainBlock;
      if (!hasTooFew && region.blockCount <= declared.maxBlocks)
        continue;
      reporter
          .report(Code::InvalidRegion, {region.range.begin, region.range.begin + 1},
                  say("the ", declared.name, " of ", op.name, " must have ",
                      declared.minBlocks == declared.maxBlocks ? ""
                      : hasTooFew                              ? "at least "
                                                               : "at most ",
                      counted(hasTooFew ? declared.minBlocks : declared.maxBlocks, "block"),
                      ", but it has ", region.blockCount))
          .inMlir("failed to verify constraint: region with");
      return false;
    }
    return true;
  }

  const Evaluator &evaluator;
  Reporter &reporter;
  const Operation &op;
  const OpDefinition &definition;
  const OpDescription &description;
};

} // namespace

std::vector<std::vector<StringRef>> typeClassesOf(const OpDefinition &definition) {
  std::vector<std::vector<StringRef>> classes;
  classes.reserve(definition.description->sameTypes.size());
  for (const std::vector<std::string> &names : definition.description->sameTypes)
    classes.emplace_back(names.begin(), names.end());
  bool coversResults = definition.hasNativeTrait("SameOperandsAndResultType");
  if (!coversResults && !definition.hasNativeTrait("SameTypeOperands"))
    return classes;
  std::vector<StringRef> &all = classes.emplace_back();
  for (size_t i = 0; i < (coversResults ? definition.slotCount() : definition.operands.size()); ++i)
    all.push_back(definition.slot(i).name);
  return classes;
}

void deriveTypes(const DialectSymbols &symbols, Context &context, Operation &op) {
  auto isComplete = [&] {
    auto isTyped = [](const auto &each) { return static_cast<bool>(each.type); };
    return llvm::all_of(op.operands, isTyped) && llvm::all_of(op.results, isTyped);
  };
  Evaluator evaluator{&symbols, &context, &op};
  for (bool hasChanged = true; hasChanged && !isComplete();) {
    hasChanged = false;
    for (const TypeDerivation &each : op.definition->description->derivations)
      hasChanged |=
          fillTypes(evaluator, op, each.target,
                    evaluator.evaluate(each.transform, typeOfNamed(evaluator, each.source)));
    if (hasChanged)
      continue;
    for (const std::vector<StringRef> &names : typeClassesOf(*op.definition))
      for (StringRef source : names)
        for (TermValue type = typeOfNamed(evaluator, source); StringRef target : names)
          hasChanged |= fillTypes(evaluator, op, target, type);
  }
}

bool checkRelations(const DialectSymbols &symbols, Context &context, Reporter &reporter,
                    const Operation &op) {
  return RelationCheck({&symbols, &context, &op}, reporter).run();
}

} // namespace alsp::schema
