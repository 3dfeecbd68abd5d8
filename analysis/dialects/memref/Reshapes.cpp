#include "dialects/memref/Layout.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kOutputShape = "static_output_shape";

const TypeRule kShapeOperand{[](Type t) {
                               return kMemRef.accepts(t) && t.rank() == 1 &&
                                      kIntegerOrIndex.accepts(t.element());
                             },
                             "a memref of signless integers or indices, with rank 1"};
const AttributeRule kGroups{[](Attribute a) {
                              return isArrayOf(
                                  a, [](Attribute group) { return isArrayOf(group, isI64); });
                            },
                            "an array of arrays of dimensions"};

std::optional<Groups> checkGroups(Verifier &v, const Operation &op, Type collapsed, Type expanded) {
  std::optional<Groups> groups = checkReassociation(v, op, collapsed, expanded);
  return groups && checkSameElementAndSpace(v, op) && checkBothStrided(v, op) ? groups
                                                                              : std::nullopt;
}

/// `layoutFor` gives the result's strides from those of the source.
void checkLayout(Verifier &v, const Operation &op,
                 llvm::function_ref<Strides(const Strides &)> layoutFor) {
  Type source = op.operands[0].type;
  Type result = op.results[0].type;
  std::optional<Strides> given = stridesOf(source);
  bool isPlain = hasIdentityLayout(source);
  if (!isPlain && !given)
    return;
  Type wanted = !isPlain ? withLayout(v.context(), result, result.shape(), layoutFor(*given))
                         : Type::memref(v.context(), result.shape(), result.element(), {},
                                        result.memorySpace());
  // Before `strided<...>`, any map with the right strides would do.
  bool hasMap =
      source.layout().is(AttributeKind::AffineMap) || result.layout().is(AttributeKind::AffineMap);
  // Releases differ in whether `strided<[1]>` counts as no layout.
  bool mayBeRespelled = hasMap || (isPlain && source.layout());
  if (differ(wanted, result) && (!mayBeRespelled || stridesOf(wanted) != stridesOf(result)))
    reportResultType(v, op, wanted, "type to be");
}

/// False only if a stride is known to leave a gap after the dimension within it.
bool areContiguous(Type source, const Groups &groups) {
  std::optional<Strides> layout = stridesOf(source);
  for (ArrayRef<int64_t> group : layout ? groups : Groups()) {
    std::optional<int64_t> extent;
    for (int64_t dimension : llvm::reverse(group)) {
      int64_t size = source.shape()[dimension];
      int64_t stride = layout->strides[dimension];
      if (size == 1)
        continue;
      if (extent && *extent != kDynamic && stride != kDynamic && stride != *extent)
        return false;
      extent = size == kDynamic ? kDynamic : sizeProduct(extent.value_or(stride), size);
    }
  }
  return true;
}

void verifyCollapse(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  std::optional<Groups> groups = checkGroups(v, op, op.results[0].type, source);
  if (!groups ||
      !require(
          v, areContiguous(source, *groups), op.rangeOf("reassociation"),
          [&] { return say("the dimensions of a group are not contiguous in ", source); },
          "collapsing non-contiguous dims"))
    return;
  checkLayout(v, op, [&](const Strides &given) {
    Strides layout{{}, given.offset};
    for (ArrayRef<int64_t> group : *groups) {
      while (group.size() > 1 && source.shape()[group.back()] == 1)
        group = group.drop_back();
      // A dynamic size may be 1, and then its stride says nothing.
      bool isKnown = group.size() == 1 || source.shape()[group.back()] != kDynamic;
      layout.strides.push_back(isKnown ? given.strides[group.back()] : kDynamic);
    }
    return layout;
  });
}

void verifyExpand(Verifier &v, const Operation &op) {
  Type result = op.results[0].type;
  std::optional<Groups> groups = checkGroups(v, op, op.operands[0].type, result);
  ArrayRef<int64_t> sizes = op.attribute(kOutputShape).values();
  bool suits = std::equal(sizes.begin(), sizes.end(), result.shape().begin(), result.shape().end(),
                          [](int64_t given, int64_t size) { return size == given; });
  if (!groups || !checkMixedList(v, op, kOutputShape, op.group("output_shape")) ||
      !require(v, suits, op.rangeOf(kOutputShape), [&] {
        return say("the output shape does not suit ", result,
                   ": it needs a value for each `?`, and each other size as it is");
      }))
    return;
  checkLayout(v, op, [&](const Strides &given) {
    Strides layout{SmallVector<int64_t>(result.rank(), 1), given.offset};
    for (auto [group, outer] : llvm::zip(*groups, given.strides)) {
      int64_t stride = outer;
      for (int64_t dimension : llvm::reverse(group))
        layout.strides[dimension] =
            std::exchange(stride, sizeProduct(stride, result.shape()[dimension]));
    }
    return layout;
  });
}

/// source groups `output_shape` sizes dictionary? `:` type `into` type
void parseExpand(OpParser &p) {
  Operand source = p.operand();
  Offset start = p.offset();
  Attribute groups = p.attribute();
  LocalRange groupsRange = p.since(start);
  p.op().set("reassociation", groups, groupsRange);
  bool hasShape = p.accept("output_shape");
  Operands sizes = hasShape ? parseMixedList(p, kOutputShape, "[", "]") : Operands();
  p.attributes();
  p.add(source, p.colonType());
  p.addIndices(sizes);
  p.expect("into");
  WrittenType result = p.writtenType();
  p.addResult(result);
  if (hasShape || !p.ok())
    return;
  // The shape was once left to the type, so a dynamic size has no value that we could write.
  if (!result.type.hasStaticShape()) {
    p.parseAsOpaque("memref.expand_shape");
    return;
  }
  ArrayRef<int64_t> shape = result.type.shape();
  p.op().set(kOutputShape,
             Attribute::denseArray(p.context(), Type::integer(p.context(), 64), shape));
  p.legacy(groupsRange, say(p.spelling(groupsRange), " output_shape ", bracketed(shape)));
}

void verifyReshape(Verifier &v, const Operation &op) {
  Type result = op.results[0].type;
  int64_t length = op.operands[1].type.shape()[0];
  if (!checkIdentityLayout(v, op, op.operands[0].type) || !checkIdentityLayout(v, op, result))
    return;
  if (differ(op.operands[0].type.element(), result.element()))
    v.report(Code::InvalidType, resultRange(op), "memref.reshape cannot change the element type");
  else if (result.isRanked() && std::cmp_not_equal(length, result.rank()))
    v.report(Code::RankMismatch, resultRange(op),
             say("the shape has the length ", bracketed(length), ", but the result has rank ",
                 result.rank()));
}

Provenance collapsedView(const Operation &op, size_t) {
  return {.kind = Provenance::Kind::Collapse,
          .source = op.operands.data(),
          .groups = op.attribute("reassociation")};
}

Provenance expandedView(const Operation &op, size_t) {
  return {.kind = Provenance::Kind::Expand,
          .source = op.operands.data(),
          .sizes = {op.attribute(kOutputShape).values(), op.group("output_shape")},
          .groups = op.attribute("reassociation")};
}

/// MLIR calls the operation pure, although its result depends on the memory of its second operand.
Effects readsShape(const Operation &op) {
  return {.memory = {{EffectKind::Read, &op.operands[1], !op.results[0].type.hasStaticShape()}}};
}

} // namespace

std::optional<Groups> checkReassociation(Verifier &v, const Operation &op, Type collapsed,
                                         Type expanded) {
  Groups groups;
  int64_t next = 0;
  bool isInOrder = true;
  for (Attribute group : op.attribute("reassociation").elements()) {
    isInOrder &= !groups.emplace_back(integersOf(group)).empty();
    for (int64_t dimension : groups.back())
      isInOrder &= dimension == next++;
  }
  bool covers = groups.empty()
                    ? llvm::all_of(expanded.shape(), [](int64_t size) { return size == 1; })
                    : std::cmp_equal(next, expanded.rank());
  if (!require(v, isInOrder && covers && groups.size() == collapsed.rank(),
               op.rangeOf("reassociation"), [&] {
                 return say("this must divide the ", counted(expanded.rank(), "dimension"), " of ",
                            expanded, ", in order, into ", counted(collapsed.rank(), "group"));
               }))
    return std::nullopt;
  for (auto [group, size] : llvm::zip(groups, collapsed.shape())) {
    ArrayRef<int64_t> sizes = expanded.shape().slice(group.front(), group.size());
    int64_t product = llvm::is_contained(sizes, kDynamic) ? kDynamic : 1;
    for (int64_t each : sizes)
      product = product == kDynamic ? product : sizeProduct(product, each);
    if (product != size) {
      v.report(Code::InvalidType, resultRange(op),
               say("the sizes ", bracketed(sizes), " make ", bracketed(product), ", not ",
                   bracketed(size)));
      return std::nullopt;
    }
  }
  return groups;
}

void addMemRefReshapes(Registry &registry) {
  define(registry,
         {.name = "memref.collapse_shape",
          .summary = "The same elements, with each group of dimensions joined into one.",
          .traits = trait::kPure,
          .operands = {one("source", kMemRef)},
          .results = {one("result", kMemRef)},
          .attributes = {needs("reassociation", kGroups)},
          .syntax = "$source $reassociation attr-dict `:` type($source) `into` type($result)",
          .verify = verifyCollapse,
          .means = {.provenance = collapsedView}});
  define(registry,
         {.name = "memref.expand_shape",
          .summary = "The same elements, with each dimension split into a group.",
          .traits = trait::kPure,
          .operands = {one("source", kMemRef), many("output_shape", kIndex)},
          .results = {one("result", kMemRef)},
          .attributes = {needs("reassociation", kGroups), needs(kOutputShape, kSizes)},
          .syntax = "$source $reassociation `output_shape` custom<DynamicIndexList>($output_shape, "
                    "$static_output_shape) attr-dict `:` type($source) `into` type($result)",
          .parse = parseExpand,
          .verify = verifyExpand,
          .means = {.provenance = expandedView}});
  define(registry,
         {.name = "memref.reshape",
          .summary = "The same elements, in the shape that another memref holds.",
          .traits = trait::kPure,
          .operands = {one("source", kAnyRankMemRef), one("shape", kShapeOperand)},
          .results = {one("result", kAnyRankMemRef)},
          .syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
          .verify = verifyReshape,
          .means = {.effects = readsShape, .provenance = viewOfSource<Provenance::Kind::Reshape>}});
}

} // namespace alsp::dialects
