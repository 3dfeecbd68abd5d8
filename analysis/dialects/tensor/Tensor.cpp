// What the `.td` file of the tensor dialect leaves to C++.

#include "dialects/tensor/Shapes.h"

namespace alsp::dialects {
namespace {

Type withShape(Verifier &v, Type tensor, ArrayRef<int64_t> shape) {
  return Type::tensor(v.context(), shape, tensor.element(), tensor.layout());
}

bool checkCastShapes(Verifier &v, const Operation &op) {
  return haveCompatibleShapes(op.operands[0].type, op.results[0].type) ||
         reject(v, Code::InvalidType, resultRange(op), "are cast incompatible", op.name,
                " cannot turn ", op.operands[0].type, " into ", op.results[0].type,
                ": their shapes differ");
}

bool checkKeepsElement(Verifier &v, const Operation &op, StringRef inMlir) {
  return checkSameElement(v, op.operands[0].type, op.results[0].type, resultRange(op), inMlir);
}

bool verifyTensorCast(Verifier &v, const Operation &op) {
  return checkKeepsElement(v, op, "are cast incompatible") && checkCastShapes(v, op);
}

bool verifyTensorBitcast(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type.element();
  Type to = op.results[0].type.element();
  if (hasBitWidth(from) && hasBitWidth(to) && from.width() != to.width())
    return reject(v, Code::InvalidType, resultRange(op), "are cast incompatible", from, " and ", to,
                  " differ in width");
  return checkCastShapes(v, op);
}

/// MLIR does not ask that what stands for a tensor of rank 0 has one element.
bool checkTensorGroups(Verifier &v, const Operation &op, Type collapsed, Type expanded) {
  return (collapsed.rank() == 0 && op.attribute("reassociation").elements().empty()) ||
         checkReassociation(v, op, collapsed, expanded);
}

bool verifyTensorCollapse(Verifier &v, const Operation &op) {
  Type expanded = op.operands[0].type;
  Type collapsed = op.results[0].type;
  return expanded.isRanked() && collapsed.isRanked() &&
         checkTensorGroups(v, op, collapsed, expanded) &&
         checkKeepsElement(v, op, "expected collapsed type to be");
}

bool verifyTensorExpand(Verifier &v, const Operation &op) {
  Type collapsed = op.operands[0].type;
  Type expanded = op.results[0].type;
  if (!expanded.isRanked() || !collapsed.isRanked())
    return false;
  if (size_t count = op.attribute("static_output_shape").values().size(); count != expanded.rank())
    return reject(v, Code::RankMismatch, op.rangeOf("static_output_shape"),
                  "expected number of static shape dims to be equal to the output rank", expanded,
                  " needs ", counted(expanded.rank(), "size"), ", but this has ", count);
  return checkMixedList(v, op, "static_output_shape", op.group("output_shape")) &&
         checkTensorGroups(v, op, collapsed, expanded) &&
         checkKeepsElement(v, op, "expected collapsed type to be");
}

bool verifyTensorReshape(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  Type result = op.results[0].type;
  if (!checkKeepsElement(v, op,
                         "element types of source and destination tensor types should be "
                         "the same") ||
      !result.isRanked() || op.operands[1].type.rank() != 1)
    return false;
  std::optional<int64_t> before = source.isRanked() ? elementCountOf(source.shape()) : std::nullopt;
  std::optional<int64_t> after = elementCountOf(result.shape());
  if (before && after && before != after)
    return reject(v, Code::InvalidType, resultRange(op),
                  "source and destination tensor should have the same number of elements", source,
                  " has ", counted(*before, "element"), ", but ", result, " has ", *after);
  int64_t length = op.operands[1].type.shape()[0];
  return std::cmp_equal(length, result.rank()) ||
         reject(v, Code::RankMismatch, resultRange(op),
                length == kDynamic
                    ? "cannot use shape operand with dynamic length"
                    : "length of shape operand differs from the result's tensor rank",
                "the shape has the length ", spellSize(length), ", but the result has rank ",
                result.rank());
}

bool verifyConcat(Verifier &v, const Operation &op) {
  Type result = op.results[0].type;
  int64_t joined = op.attribute("dim").integer();
  if (op.operands.empty())
    return reject(v, Code::OperandCountMismatch, op.nameRange, "requires at least one input",
                  "tensor.concat needs an input");
  if (!areDistinctDimensions(joined, result.rank()))
    return reject(v, Code::InvalidAttribute, op.rangeOf("dim"),
                  "concatenation dim must be less than the tensor rank", result,
                  " has no dimension ", joined);
  SmallVector<int64_t> shape(result.rank(), kDynamic);
  shape[joined] = 0;
  for (const Operand &input : op.operands) {
    if (input.type.rank() != result.rank())
      return reject(v, Code::RankMismatch, typeRangeOf(input),
                    "rank of concatenated inputs must match result rank", input.type, " and ",
                    result, " must have one rank");
    if (!checkSameElement(v, input.type, result, typeRangeOf(input),
                          "inputs and result element type must match"))
      return false;
    for (auto [i, size, own] : llvm::enumerate(shape, input.type.shape())) {
      if (std::cmp_equal(i, joined))
        size = sizeSum(size, own);
      else if (!mayBeEqual(size, own))
        return reject(v, Code::InvalidType, typeRangeOf(input),
                      "static concatenation size mismatch along non-concatenated dimension",
                      "dimension ", i, " has the size ", own, " here, and ", size,
                      " in an earlier input");
      else if (own != kDynamic)
        size = own;
    }
  }
  return llvm::all_of_zip(shape, result.shape(), mayBeEqual) ||
         checkResultIs(v, op, withShape(v, result, shape), "does not match inferred shape");
}

bool verifyEmpty(Verifier &v, const Operation &op) {
  return checkDynamicSizes(v, op, op.operands, "incorrect number of dynamic sizes");
}

bool verifySplat(Verifier &v, const Operation &op) {
  return checkDynamicSizes(v, op, op.operands.drop_front(), "incorrect number of dynamic sizes");
}

bool verifyTensorExtract(Verifier &v, const Operation &op) {
  return checkSubscriptCount(v, op.operands[0], op.operands.size() - 1,
                             "incorrect number of indices for extract_element");
}

bool verifyTensorInsert(Verifier &v, const Operation &op) {
  return checkSubscriptCount(v, op.operands[1], op.operands.size() - 2,
                             "incorrect number of indices");
}

/// The part must have the sizes that are written, of which it may leave out those that are 1.
bool checkSlice(Verifier &v, const Operation &op, Type whole, Type part, LocalRange partRange) {
  if (!checkWindowLists(v, op, whole.rank(), whole.rank()) ||
      !checkSameElement(v, whole, part, partRange, "expected element type to be"))
    return false;
  ArrayRef<int64_t> sizes = op.attribute("static_sizes").values();
  // In 2021, what was inserted could have a `?` for a size, or the other way round.
  bool wasValid =
      !op.is("tensor.extract_slice") && llvm::all_of_zip(sizes, part.shape(), mayBeEqual);
  if (!keptDimensions(sizes, part))
    return reject(v, wasValid ? Code::OtherRelease : Code::InvalidType, partRange,
                  "or a rank-reduced version", "a slice of these sizes is ",
                  withShape(v, part, sizes), ", not ", part);
  // Releases before 21 did not check this.
  return checkWindowBounds(v, op, whole, "slice", Code::OtherRelease);
}

bool verifyExtractSlice(Verifier &v, const Operation &op) {
  return checkSlice(v, op, op.operands[0].type, op.results[0].type, resultRange(op));
}

bool verifyInsertSlice(Verifier &v, const Operation &op) {
  return checkSlice(v, op, op.operands[1].type, op.operands[0].type, typeRangeOf(op.operands[0]));
}

bool verifyParallelInsertSlice(Verifier &v, const Operation &op) {
  // An operation of another dialect may take the place of scf.forall.in_parallel.
  const Parent &parent = v.parent();
  StringRef dialect = parent.definition ? dialectOf(parent.name.text()) : "";
  if (llvm::is_contained({"affine", "func", "scf"}, dialect) &&
      parent.name.text() != "scf.forall.in_parallel")
    return reject(v, Code::InvalidOperation, op.nameRange, "expected InParallelOpInterface parent",
                  op.name, " must stand in scf.forall.in_parallel, not in ", parent.name);
  return verifyInsertSlice(v, op);
}

/// `parts` has a slice of `whole` for each coordinate that `indices` holds.
bool checkGathered(Verifier &v, const Operation &op, StringRef attribute, Type whole,
                   const Operand &indices, Type parts, LocalRange partsRange) {
  ArrayRef<int64_t> dimensions = op.attribute(attribute).values();
  if (!checkDimensions(v, op, attribute, whole, "value must be"))
    return false;
  if (dimensions.empty() || !llvm::is_sorted(dimensions))
    return reject(v, Code::InvalidAttribute, op.rangeOf(attribute),
                  dimensions.empty() ? "must be non-empty" : "values must be strictly increasing",
                  "`", attribute, "` must list some dimensions, in order");
  ArrayRef<int64_t> coordinates = indices.type.shape();
  if (coordinates.empty() || std::cmp_not_equal(coordinates.back(), dimensions.size()))
    return reject(v, Code::InvalidType, typeRangeOf(indices),
                  "length must match the size of last dimension of indices",
                  "the last dimension of the indices must have the size ", dimensions.size());
  SmallVector<int64_t> full(coordinates.drop_back());
  SmallVector<int64_t> reduced = full;
  for (auto [i, size] : llvm::enumerate(whole.shape())) {
    bool isListed = llvm::is_contained(dimensions, static_cast<int64_t>(i));
    full.push_back(isListed ? 1 : size);
    if (!isListed)
      reduced.push_back(size);
  }
  return !differ(parts, withShape(v, whole, full)) ||
         !differ(parts, withShape(v, whole, reduced)) ||
         reject(v, Code::InvalidType, partsRange, "type mismatch: expected", "this must be ",
                withShape(v, whole, full), " or ", withShape(v, whole, reduced), ", not ", parts);
}

bool verifyTensorGather(Verifier &v, const Operation &op) {
  return checkGathered(v, op, "gather_dims", op.operands[0].type, op.operands[1],
                       op.results[0].type, resultRange(op));
}

bool verifyTensorScatter(Verifier &v, const Operation &op) {
  return checkGathered(v, op, "scatter_dims", op.operands[1].type, op.operands[2],
                       op.operands[0].type, typeRangeOf(op.operands[0])) &&
         (op.attribute("unique") ||
          reject(v, Code::InvalidOperation, op.nameRange, "requires 'unique' attribute to be set",
                 "tensor.scatter needs `unique`, the promise that no coordinate repeats"));
}

bool checkTakesSubscripts(Verifier &v, const Operation &op, StringRef inMlir) {
  return checkArguments(v, op, op.regions[0],
                        SmallVector<Type>(op.results[0].type.rank(), Type::index(v.context())),
                        inMlir.str());
}

bool verifyGenerate(Verifier &v, const Operation &op) {
  return checkDynamicSizes(v, op, op.operands,
                           "must have as many index operands as dynamic extents in the result "
                           "type") &&
         checkTakesSubscripts(v, op, "must have one body argument per input dimension");
}

bool verifyPad(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  Type result = op.results[0].type;
  SmallVector<int64_t> shape(source.shape());
  for (auto [attribute, group] :
       {std::pair("static_low", "low"), std::pair("static_high", "high")}) {
    ArrayRef<int64_t> widths = op.attribute(attribute).values();
    if (widths.size() != source.rank())
      return reject(v, Code::RankMismatch, op.rangeOf(attribute),
                    "failed to infer expectedType from sourceType", source, " needs ",
                    counted(source.rank(), "width"), ", but this has ", widths.size());
    if (!checkMixedList(v, op, attribute, op.group(group)))
      return false;
    for (auto [size, width] : llvm::zip(shape, widths))
      size = sizeSum(size, width);
  }
  auto suits = [](int64_t wanted, int64_t given) { return wanted == kDynamic || wanted == given; };
  return (llvm::all_of_zip(shape, result.shape(), suits) ||
          checkResultIs(v, op, withShape(v, result, shape), "does not match the inferred type")) &&
         checkTakesSubscripts(v, op, "expected the block to have");
}

bool verifyTensorYield(Verifier &v, const Operation &op) {
  if (v.parent().yielded)
    checkYield(v, op, op.operands, {.type = "expected yield type to match shape element type"});
  return true;
}

constexpr NamedVerifier kTensorVerifiers[] = {
    {"tensor.bitcast", verifyTensorBitcast},
    {"tensor.cast", verifyTensorCast},
    {"tensor.collapse_shape", verifyTensorCollapse},
    {"tensor.concat", verifyConcat},
    {"tensor.empty", verifyEmpty},
    {"tensor.expand_shape", verifyTensorExpand},
    {"tensor.extract", verifyTensorExtract},
    {"tensor.extract_slice", verifyExtractSlice},
    {"tensor.gather", verifyTensorGather},
    {"tensor.insert", verifyTensorInsert},
    {"tensor.insert_slice", verifyInsertSlice},
    {"tensor.reshape", verifyTensorReshape},
    {"tensor.scatter", verifyTensorScatter},
    {"tensor.splat", verifySplat},
    {"tensor.yield", verifyTensorYield},
};

/// The region gives the element at the subscripts that it takes.
void makeGenerator(OpDefinition &d, bool (*verify)(Verifier &, const Operation &)) {
  setVerifier(d, verify);
  d.traits &= ~trait::kImplicitTerminator;
  d.means.effects = noEffects;
  d.yieldedTypes = [](const Operation &op, size_t) {
    return SmallVector<Type>{op.results[0].type.elementOrSelf()};
  };
}

} // namespace

void addTensor(Registry &registry) {
  addVerifiers(registry, kTensorVerifiers);
  registry.refine("tensor.generate", [](OpDefinition &d) { makeGenerator(d, verifyGenerate); });
  registry.refine("tensor.pad", [](OpDefinition &d) { makeGenerator(d, verifyPad); });
  registry.refine("tensor.from_elements", makeFromElements);
  registry.refine("tensor.parallel_insert_slice", [](OpDefinition &d) {
    setVerifier(d, verifyParallelInsertSlice);
    d.means.effects = noEffects;
  });
  registry.refine("tensor.dim",
                  [](OpDefinition &d) { d.means.computation = Computation::DimensionSize; });
}

} // namespace alsp::dialects
