#include "dialects/tensor/Shapes.h"

#include "llvm/ADT/SmallBitVector.h"

namespace alsp::dialects {

bool areDistinctDimensions(ArrayRef<int64_t> dimensions, size_t rank) {
  llvm::SmallBitVector isSeen(rank);
  for (int64_t dimension : dimensions) {
    if (dimension < 0 || std::cmp_greater_equal(dimension, rank) || isSeen[dimension])
      return false;
    isSeen.set(dimension);
  }
  return true;
}

bool checkDimensions(Verifier &v, const Operation &op, StringRef attribute, Type type,
                     StringRef inMlir, bool needsAll) {
  ArrayRef<int64_t> dimensions = op.attribute(attribute).values();
  if (areDistinctDimensions(dimensions, type.rank()) &&
      (!needsAll || dimensions.size() == type.rank()))
    return true;
  return reject(v, Code::InvalidAttribute, op.rangeOf(attribute), inMlir, bracketed(dimensions),
                needsAll ? " must name each of the " : " must be among the ",
                counted(type.rank(), "dimension"), " of ", type,
                needsAll ? " once" : ", and name none twice");
}

std::optional<int64_t> elementCountOf(ArrayRef<int64_t> shape) {
  int64_t count = llvm::is_contained(shape, kDynamic) ? kDynamic : 1;
  for (int64_t size : shape)
    count = count == kDynamic ? count : sizeProduct(count, size);
  return count == kDynamic ? std::nullopt : std::optional(count);
}

bool checkSameElement(Verifier &v, Type a, Type b, LocalRange range, StringRef inMlir) {
  return !differ(a.elementOrSelf(), b.elementOrSelf()) ||
         reject(v, Code::InvalidType, range, inMlir, a, " and ", b,
                " must have one type of element");
}

bool checkResultIs(Verifier &v, const Operation &op, Type wanted, StringRef inMlir) {
  if (!differ(op.results[0].type, wanted))
    return true;
  reportResultType(v, op, wanted, inMlir.str());
  return false;
}

void setVerifier(OpDefinition &definition, bool (*verify)(Verifier &, const Operation &)) {
  definition.verify = [verify](Verifier &v, const Operation &op) {
    auto isPlain = [](const auto &each) { return each.type && !each.type.is(TypeKind::Dialect); };
    if (llvm::all_of(op.operands, isPlain) && llvm::all_of(op.results, isPlain))
      verify(v, op);
  };
}

void makeFromElements(OpDefinition &definition) {
  definition.inferTypes = [](Context &, Operation &op) {
    for (Operand &element : op.operands)
      if (!element.type)
        element.type = op.results[0].type.elementOrSelf();
  };
  setVerifier(definition, [](Verifier &v, const Operation &op) {
    Type type = op.results[0].type;
    for (const Operand &element : op.operands)
      if (differ(element.type, type.elementOrSelf()))
        return reject(v, Code::InvalidType, typeRangeOf(element),
                      "operand types match result element type", "an element of ", type,
                      " cannot be ", element.type);
    std::optional<int64_t> count = type.isRanked() ? elementCountOf(type.shape()) : std::nullopt;
    return !count || std::cmp_equal(*count, op.operands.size()) ||
           reject(v, Code::OperandCountMismatch, rangeOf(op, op.operands),
                  "number of operands and types do not match", type, " has ",
                  counted(*count, "element"), ", but ", op.name, " is given ", op.operands.size());
  });
}

void addVerifiers(Registry &registry, ArrayRef<NamedVerifier> verifiers) {
  for (auto [name, verify] : verifiers)
    registry.refine(name, [verify](OpDefinition &definition) { setVerifier(definition, verify); });
}

} // namespace alsp::dialects
