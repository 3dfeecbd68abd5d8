#include "ir/OpDefinition.h"

#include "ir/Diagnostic.h"

#include <numeric>

namespace alsp::ir {
namespace {

/// For a described operation, MLIR never checks that groups which should have one size do.
bool fits(ArrayRef<ValueGroup> groups, size_t count, bool isDescribed) {
  auto with = [&](Arity arity) -> size_t {
    return llvm::count_if(groups, [&](const ValueGroup &group) { return group.arity == arity; });
  };
  size_t fixed = with(Arity::One);
  size_t open = with(Arity::Many);
  if (count < fixed)
    return false;
  return open == 0 ? count <= groups.size() : isDescribed || (count - fixed) % open == 0;
}

bool segmentsFit(Attribute segments, ArrayRef<ValueGroup> groups, size_t count) {
  if (!segments.is(AttributeKind::DenseArray) || !segments.type().isSignless(32) ||
      segments.values().size() != groups.size())
    return false;
  for (auto [size, group] : llvm::zip(segments.values(), groups))
    if (size < (group.arity == Arity::One ? 1 : 0) || (size > 1 && group.arity != Arity::Many))
      return false;
  return std::cmp_equal(std::reduce(segments.values().begin(), segments.values().end()), count);
}

class StructureCheck {
public:
  StructureCheck(Context &context, Reporter &reporter, Operation &op)
      : context(context), reporter(reporter), op(op), definition(*op.definition) {}

  bool run() {
    if (!checkAttributes() || !checkCounts())
      return false;
    if (op.form == Form::Custom && definition.deriveTypes)
      definition.deriveTypes(context, op);
    if (op.form == Form::Custom && definition.inferTypes)
      definition.inferTypes(context, op);
    return checkTypes() && checkRegions() &&
           (!definition.checkRelations || definition.checkRelations(context, reporter, op));
  }

private:
  /// An operand's or a result's type, and where to report on it.
  struct Typed {
    Type type;
    LocalRange range;
    size_t position;
  };

  bool fail(Code code, LocalRange range, std::string message, std::string mlirMessage = {}) {
    reporter.report(code, range.orElse(op.nameRange), std::move(message))
        .inMlir(std::move(mlirMessage));
    return false;
  }

  bool checkAttributes() {
    for (size_t i = 1; i < op.attributes.size(); ++i)
      if (const NamedAttribute &entry = op.attributes[i];
          entry.name() == op.attributes[i - 1].name())
        return fail(Code::InvalidAttribute, entry.range,
                    say("`", entry.name(), "` is given twice"));
    for (const AttributeSlot &slot : definition.attributes) {
      Attribute value = op.attribute(slot.name);
      if (!value && slot.isRequired)
        return fail(
            Code::InvalidAttribute, op.nameRange,
            say(op.name, " needs the attribute `", slot.name, "`, ", slot.rule->description),
            say("requires attribute '", slot.name, "'"));
      if (value && !slot.rule->accepts(value))
        return fail(
            Code::InvalidAttribute, op.rangeOf(slot.name),
            say("`", slot.name, "` must be ", slot.rule->description, ", but it is ", value),
            say("attribute '", slot.name, "' failed to satisfy constraint",
                definition.description ? say(": ", slot.rule->description) : ""));
    }
    return true;
  }

  bool checkCounts() {
    auto cannotHave = [&](Code code, size_t count, StringRef noun) {
      return fail(code, op.nameRange, say(op.name, " cannot have ", counted(count, noun)));
    };
    auto checkSegments = [&](StringRef name, ArrayRef<ValueGroup> groups, size_t count,
                             StringRef noun) {
      return segmentsFit(op.attribute(name), groups, count) ||
             fail(Code::OperandCountMismatch, op.rangeOf(name),
                  say(op.name, " needs `", name, "`, an array<i32> that divides its ",
                      counted(count, noun), " into ", counted(groups.size(), "group")));
    };
    bool isDescribed = definition.description != nullptr;
    bool hasSegments = definition.hasSegments();
    if ((hasSegments &&
         !checkSegments(kSegmentSizes, definition.operands, op.operands.size(), "operand")) ||
        (definition.recordsResultSizes &&
         !checkSegments(kResultSegmentSizes, definition.results, op.results.size(), "result")))
      return false;
    if (!hasSegments && !fits(definition.operands, op.operands.size(), isDescribed))
      return cannotHave(Code::OperandCountMismatch, op.operands.size(), "operand");
    if (!definition.recordsResultSizes && !fits(definition.results, op.results.size(), isDescribed))
      return cannotHave(Code::InvalidOperation, op.results.size(), "result");
    if (definition.regionCount != kAnyNumber && definition.regionCount != op.regions.size())
      return cannotHave(Code::InvalidRegion, op.regions.size(), "region");
    if (definition.successorCount != kAnyNumber &&
        definition.successorCount != op.successors.size())
      return cannotHave(Code::InvalidOperation, op.successors.size(), "successor");
    return true;
  }

  SmallVector<Typed, 4> typesIn(size_t slot) const {
    SmallVector<Typed, 4> types;
    if (slot < definition.operands.size()) {
      for (const Operand &operand : op.group(slot))
        types.push_back({operand.type, operand.typeRange().orElse(operand.range),
                         static_cast<size_t>(&operand - op.operands.data())});
    } else {
      for (const Value &result : op.resultGroup(slot - definition.operands.size()))
        types.push_back({result.type, op.part(PartKind::ResultTypes),
                         static_cast<size_t>(&result - op.results.data())});
    }
    return types;
  }

  bool obeysRule(size_t slot) const {
    auto obeys = [rule = definition.slot(slot).rule](const auto &each) {
      return !each.type || rule->accepts(each.type);
    };
    size_t operandGroups = definition.operands.size();
    return slot < operandGroups ? llvm::all_of(op.group(slot), obeys)
                                : llvm::all_of(op.resultGroup(slot - operandGroups), obeys);
  }

  bool checkTypes() {
    for (size_t slot = 0; slot < definition.slotCount(); ++slot) {
      if (obeysRule(slot))
        continue;
      const ValueGroup &group = definition.slot(slot);
      for (Typed typed : typesIn(slot))
        if (typed.type && !group.rule->accepts(typed.type))
          return fail(Code::InvalidType, typed.range,
                      say("the ", group.name, " of ", op.name, " must be ", group.rule->description,
                          ", but it is ", typed.type),
                      say(slot < definition.operands.size() ? "operand #" : "result #",
                          typed.position, " must be ",
                          group.arity == Arity::Many ? "variadic of " : "", group.rule->description,
                          ", but got '", typed.type, "'"));
    }
    if (definition.description)
      return true;
    // A custom form writes one of the related types, and derives the others.
    return (op.form == Form::Custom || checkDerivedTypes()) &&
           (op.has(trait::kElementwise) == Proof::No || checkShapes());
  }

  bool checkDerivedTypes() {
    for (size_t slot = 0; slot < definition.slotCount(); ++slot) {
      const ValueGroup &group = definition.slot(slot);
      if (group.derivation == Derivation::None)
        continue;
      Type wanted =
          derive(context, group.derivation, typesIn(definition.slotOf(group.source))[0].type);
      for (Typed typed : typesIn(slot))
        if (differ(typed.type, wanted))
          return fail(Code::TypeMismatch, typed.range,
                      say("the ", group.name, " of ", op.name, " must be ", wanted, " to suit its ",
                          group.source, ", but it is ", typed.type),
                      group.derivation != Derivation::Element
                          ? "requires the same type for all operands and results"
                      : slot < definition.operands.size()
                          ? "value to store must have the same type as memref element type"
                          : "result type must match element type of memref");
    }
    return true;
  }

  static bool haveOneShape(Type a, Type b) {
    if (!a.isShaped() || !b.isShaped())
      return a.isShaped() == b.isShaped();
    if (a.is(TypeKind::Vector) || a.kind() != b.kind())
      return a.kind() == b.kind() && a.get()->numbers == b.get()->numbers;
    return haveCompatibleShapes(a, b);
  }

  bool checkShapes() {
    Type first = op.operands.front().type;
    auto isSame = [&](const auto &each) { return each.type == first; };
    if (llvm::all_of(op.operands, isSame) && llvm::all_of(op.results, isSame))
      return true;
    for (size_t slot = 1; slot < definition.slotCount(); ++slot)
      for (Typed typed : typesIn(slot))
        if (!haveOneShape(first, typed.type) &&
            (typed.type.isShaped() || !definition.slot(slot).mayBeScalar))
          return fail(Code::TypeMismatch, typed.range,
                      say(op.name, " works element by element, but ", first, " and ", typed.type,
                          " differ in shape"));
    return true;
  }

  bool checkRegions() {
    for (const Region &region : op.regions) {
      LocalRange brace{region.range.begin, region.range.begin + 1};
      if (region.blockCount > 1 && op.has(trait::kSingleBlock) == Proof::Yes)
        return fail(
            Code::InvalidRegion, brace,
            say("a region of ", op.name, " has one block, but this has ", region.blockCount),
            say("expects region #", &region - op.regions.data(), " to have 0 or 1 blocks"));
      if (!region.arguments.empty() && op.has(trait::kNoRegionArguments) == Proof::Yes)
        return fail(Code::InvalidRegion, region.arguments[0].range,
                    say("a region of ", op.name, " takes no arguments"),
                    say("region ",
                        op.regions.size() > 1 ? say("#", &region - op.regions.data(), " ") : "",
                        "should have no arguments"));
    }
    return true;
  }

  Context &context;
  Reporter &reporter;
  Operation &op;
  const OpDefinition &definition;
};

} // namespace

size_t OpDefinition::slotOf(StringRef groupName) const {
  size_t index = 0;
  while (index < slotCount() && slot(index).name != groupName)
    ++index;
  return index;
}

bool OpDefinition::hasSegments() const {
  if (recordsOperandSizes)
    return *recordsOperandSizes;
  return llvm::count_if(operands, [](const ValueGroup &g) { return g.arity != Arity::One; }) > 1;
}

std::optional<SmallVector<Type>> yieldedTypesOf(const Operation &op, size_t region) {
  if (!op.definition->yieldedTypes)
    return op.definition->description ? std::nullopt : std::optional(op.resultTypes());
  SmallVector<Type> types = op.definition->yieldedTypes(op, region);
  return llvm::is_contained(types, Type()) ? std::nullopt : std::optional(std::move(types));
}

Type derive(Context &context, Derivation derivation, Type source) {
  if (!source || derivation == Derivation::Same)
    return source;
  if (derivation == Derivation::Element)
    return source.isShaped() ? source.element() : Type();
  return source.withElement(context, Type::integer(context, 1));
}

bool checkStructure(Context &context, Reporter &reporter, Operation &op) {
  return StructureCheck(context, reporter, op).run();
}

} // namespace alsp::ir
