#include "dialects/linalg/Shared.h"

#include "dialects/Dialects.h"
#include "dialects/linalg/Payload.h"
#include "schema/Attributes.h"

namespace alsp::dialects {
namespace {

/// Holds a step of an implied body against the definition of its operation, as if it were written.
class StepChecker final : Reporter {
public:
  /// Returns the first fault, or an empty text.
  std::string check(Context &context, const OpDefinition &definition, const Payload::Step &step,
                    ArrayRef<Type> types) {
    OperationDraft draft;
    draft.define(context, definition);
    draft.form = Form::Generic;
    for (unsigned operand : step.operands)
      draft.operands.push_back({.type = types[operand]});
    draft.results.push_back({.type = step.type});
    llvm::append_range(draft.attributes, step.attributes);
    return checkStructure(context, *this, *draft.create(arena)) ? "" : fault.message;
  }

private:
  LocalDiagnostic &report(Code code, LocalRange range, std::string message) override {
    return fault = {code, range, std::move(message)};
  }

  Arena arena;
  LocalDiagnostic fault;
};

bool checkPayload(Verifier &v, const Operation &op, const Payload &payload) {
  SmallVector<Type> types = elementsOf(op.operands);
  StepChecker checker;
  for (const Payload::Step &step : payload.steps) {
    if (ArrayRef<unsigned> pair = ArrayRef(step.operands).take_back(2);
        !op.attribute(kShortBody) && pair.size() == 2 && differ(types[pair[0]], types[pair[1]]))
      return reject(v, Code::InvalidType, op.nameRange, "requires the same type for all operands",
                    op.name, " does not convert its inputs, so it cannot combine ", types[pair[0]],
                    " with ", types[pair[1]]);
    StringRef dialect = dialectOf(step.name);
    bool isChecked = dialect == "arith" || dialect == "math";
    const OpDefinition *definition = isChecked ? registry().find(step.name) : nullptr;
    if (isChecked && !definition)
      return reject(v, Code::UnknownOperation, op.rangeOf(kShortBody), "is unknown",
                    "there is no operation `", abbreviate(step.name, 60), "`");
    if (std::string fault = definition ? checker.check(v.context(), *definition, step, types) : "";
        !fault.empty())
      return reject(v, Code::InvalidType, op.rangeOf(kShortBody), "", op.name,
                    " cannot combine these elements: ", fault);
    types.push_back(step.type);
  }
  const Operand &output = op.operands.back();
  return !differ(types[payload.yielded], elementOfOperand(output.type)) ||
         reject(v, Code::InvalidType, typeRangeOf(output), "doesn't match the element type",
                op.name, " gives ", types[payload.yielded], " here, but the elements of ",
                output.spelling(), " are ", elementOfOperand(output.type));
}

} // namespace

const AttributeRule kMapList{[](Attribute a) { return isArrayOf(a, kMap.accepts); },
                             "an array of affine maps"};

SmallVector<Type> elementsOf(ArrayRef<Operand> operands) {
  SmallVector<Type> types;
  for (const Operand &operand : operands)
    types.push_back(elementOfOperand(operand.type));
  return types;
}

void parseLeadingAttributes(OpParser &p) {
  if (p.accept("<")) {
    p.dictionary(p.op().attributes);
    p.expect(">");
  }
  p.attributes();
}

int64_t parseOperandGroup(OpParser &p, StringRef keyword) {
  if (!p.accept(keyword) || !p.expect("("))
    return 0;
  Operands operands = p.operands();
  if (p.typeColon())
    p.add(operands, p.typeList());
  p.expect(")");
  return static_cast<int64_t>(operands.size());
}

void printOperandGroups(Printer &out, const Operation &op) {
  for (auto [keyword, group] : {std::pair("ins", inputsOf(op)), std::pair("outs", outputsOf(op))})
    if (!group.empty())
      ((out << " " << keyword << "(").list(group) << " : ").list(typesOf(group)) << ")";
}

void readIteratorNames(OpParser &p, StringRef dialect) {
  auto respell = [&](Attribute each) {
    return each.is(AttributeKind::String)
               ? Attribute::verbatim(p.context(), AttributeKind::Dialect,
                                     say("#", dialect, ".iterator_type<", each.text(), ">"))
               : each;
  };
  for (NamedAttribute &entry : p.op().attributes)
    if (entry.name() == kIteratorTypes && entry.value.is(AttributeKind::Array))
      entry.value = Attribute::array(
          p.context(), llvm::to_vector(llvm::map_range(entry.value.elements(), respell)));
}

void parseTraits(OpParser &p) {
  if (!p.at(TokenKind::Hash)) {
    p.dictionary(p.op().attributes);
    return;
  }
  LocalRange alias = p.token().range();
  Attribute traits = p.attribute();
  for (const NamedAttribute &entry :
       traits.is(AttributeKind::Dictionary) ? traits.entries() : SmallVector<NamedAttribute>())
    p.op().set(entry.name(), entry.value, alias);
}

void printTraits(Printer &out, const Operation &op, ArrayRef<StringRef> names) {
  auto spellIterator = [](Attribute each) {
    return isReductionIterator(each) ? "\"reduction\"" : "\"parallel\"";
  };
  out << " {";
  StringRef separator;
  for (StringRef name : names) {
    Attribute value = op.attribute(name);
    if (!value)
      continue;
    out << std::exchange(separator, ", ") << name << " = ";
    if (name == kIteratorTypes)
      (out << "[").list(llvm::map_range(value.elements(), spellIterator)) << "]";
    else
      out << value;
  }
  out << "}";
}

bool isReductionIterator(Attribute iterator) { return schema::keywordOf(iterator) == "reduction"; }

std::optional<SmallVector<affine::Map>> mapsIn(Attribute array) {
  if (!kMapList.accepts(array))
    return std::nullopt;
  return SmallVector<affine::Map>(llvm::map_range(array.elements(), std::mem_fn(&Attribute::map)));
}

affine::Map identityMap(Context &context, size_t rank) {
  SmallVector<affine::Expr> results;
  for (size_t i = 0; i < rank; ++i)
    results.push_back(context.affine().dim(i));
  return context.affine().map(rank, 0, results);
}

bool checkDestinations(Verifier &v, const Operation &op, ArrayRef<Operand> outputs) {
  SmallVector<Type> tensors;
  for (const Operand &output : outputs) {
    if (!isIndexed(output.type))
      return reject(v, Code::InvalidType, typeRangeOf(output), "is a tensor or a memref",
                    "an output must be a tensor or a memref, but this is ", output.type);
    if (!output.type.isMemRef())
      tensors.push_back(output.type);
  }
  return !listsDiffer(tensors, op.resultTypes()) ||
         reject(v, Code::InvalidType, resultRange(op),
                tensors.size() == op.results.size()
                    ? "to match type of corresponding result"
                    : say("expected the number of tensor results (", op.results.size(),
                          ") to be equal to the number of output tensors (", tensors.size(), ")"),
                "the results must be the tensors among the outputs: ", toString(tensors));
}

std::optional<Structured> checkStructured(Verifier &v, const Operation &op) {
  checkDestinations(v, op, outputsOf(op));
  auto hasKind = [&](TypeKind kind) {
    return llvm::any_of(op.operands, [&](const Operand &each) { return each.type.is(kind); });
  };
  require(
      v, !hasKind(TypeKind::Tensor) || !hasKind(TypeKind::MemRef), rangeOf(op, op.operands),
      [] { return "tensors and memrefs cannot be mixed"; },
      "expected to have pure tensor or buffer semantics");
  std::optional<Structured> structured = asStructured(v.context(), op, &v);
  return structured && hasFittingSizes(op, *structured, &v) ? structured : std::nullopt;
}

bool checkBody(Verifier &v, const Operation &op) {
  if (hasWrittenBody(op) || op.form == Form::Generic)
    return checkArguments(v, op, op.regions[0], elementsOf(op.operands));
  std::string whyNot;
  if (std::optional<Payload> payload = payloadOf(v.context(), op, &whyNot))
    return checkPayload(v, op, *payload);
  return whyNot.empty() ||
         reject(v, Code::OtherRelease, op.nameRange, "unsupported non numeric type", "in MLIR 22, ",
                op.name, " ", whyNot);
}

Effects structuredEffects(const Operation &op) {
  Effects effects;
  size_t inputCount = inputsOf(op).size();
  for (auto [i, operand] : llvm::enumerate(op.operands)) {
    if (operand.type.isMemRef())
      effects.memory.push_back({i < inputCount ? EffectKind::Read : EffectKind::Write, &operand});
    effects.touchesAnything |= i >= inputCount && !isIndexed(operand.type);
  }
  return effects;
}

void makeStructured(OpDefinition &definition,
                    std::optional<Indexing> (*indexing)(Context &, const Operation &)) {
  definition.traits &= ~trait::kImplicitTerminator;
  definition.terminator = "linalg.yield";
  definition.yieldedTypes = [](const Operation &op, size_t) { return elementsOf(outputsOf(op)); };
  definition.means.effects = structuredEffects;
  definition.means.indexing = indexing;
}

void addLinalg(Registry &registry) {
  for (auto *add : {addLinalgGeneric, addLinalgNamed, addLinalgRearranging, addLinalgRelayout})
    add(registry);
}

} // namespace alsp::dialects
