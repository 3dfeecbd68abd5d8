// The operations that see a buffer through another type, offset or strides.

#include "dialects/memref/BareMap.h"
#include "dialects/memref/Layout.h"

#include "affine/Print.h"
#include "syntax/AffineParser.h"

#include "llvm/ADT/Sequence.h"

namespace alsp::dialects {
namespace {

const TypeRule kBytes{
    [](Type t) { return kMemRef.accepts(t) && t.rank() == 1 && t.element().isSignless(8); },
    "a memref of i8 with rank 1"};

bool haveCompatibleLayouts(Type from, Type to) {
  std::optional<Strides> a = stridesOf(from);
  std::optional<Strides> b = stridesOf(to);
  if (!a || !b)
    return true;
  // No step is ever taken along a dimension of size 1.
  for (size_t i = 0; i < from.rank(); ++i)
    if (from.shape()[i] != 1 && to.shape()[i] != 1 && !mayBeEqual(a->strides[i], b->strides[i]))
      return false;
  return mayBeEqual(a->offset, b->offset);
}

void reportCast(Verifier &v, const Operation &op, StringRef reason) {
  v.report(Code::InvalidType, resultRange(op),
           say(op.name, " cannot turn ", op.operands[0].type, " into ", op.results[0].type, ": ",
               reason))
      .inMlir("are cast incompatible");
}

void verifyMemRefCast(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type;
  Type to = op.results[0].type;
  if (!checkSameElementAndSpace(v, op))
    return;
  if (from.isRanked() && to.isRanked() && from.layout() != to.layout() &&
      !checkBothStrided(v, op, "are cast incompatible"))
    return;
  if (!from.isRanked() && !to.isRanked())
    reportCast(v, op, "one of them must be ranked");
  else if (!haveCompatibleShapes(from, to))
    reportCast(v, op, "their shapes differ");
  else if (!haveCompatibleLayouts(from, to))
    reportCast(v, op, "their strides or offsets differ");
}

void describeCast(Verifier &v, const Operation &op, ValueFacts &facts) {
  const ValueFacts &source = v.facts(op.operands[0]);
  if (!op.operands[0].type.isRanked())
    return;
  facts.symbolicSizes = source.symbolicSizes;
  facts.varyingSizes = source.varyingSizes;
}

void verifySpaceCast(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type;
  Type to = op.results[0].type;
  if (differ(from.element(), to.element()) || from.isRanked() != to.isRanked() ||
      from.shape() != to.shape() || from.layout() != to.layout())
    reportCast(v, op, "only the memory space may change");
}

void verifyView(Verifier &v, const Operation &op) {
  if (checkIdentityLayout(v, op, op.operands[0].type) &&
      checkIdentityLayout(v, op, op.results[0].type) && checkSameSpace(v, op))
    checkDynamicSizes(v, op, op.group("sizes"), "incorrect number of size operands for type");
}

/// The constant offsets, sizes and strides of a subview or a reinterpretation.
struct Window {
  ArrayRef<int64_t> offsets;
  ArrayRef<int64_t> sizes;
  ArrayRef<int64_t> strides;

  explicit Window(const Operation &op)
      : offsets(op.attribute("static_offsets").values()),
        sizes(op.attribute("static_sizes").values()),
        strides(op.attribute("static_strides").values()) {}
};

void verifySubview(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  Type result = op.results[0].type;
  if (!checkWindowLists(v, op, source.rank(), source.rank()) || !checkSameElementAndSpace(v, op) ||
      !checkBothStrided(v, op, ""))
    return;
  Window window(op);
  std::optional<Strides> layout = stridesOf(source);
  if (!layout)
    return;
  for (size_t i = 0; i < source.rank(); ++i) {
    layout->offset = sizeSum(layout->offset, sizeProduct(window.offsets[i], layout->strides[i]));
    layout->strides[i] = sizeProduct(layout->strides[i], window.strides[i]);
  }
  std::optional<SmallVector<size_t>> kept = keptDimensions(window.sizes, result);
  std::optional<Strides> written = stridesOf(result);
  if (kept && (!written || (written->offset == layout->offset &&
                            keptDimensions(window.sizes, result, &*layout, &*written)))) {
    checkWindowBounds(v, op, source, "subview", Code::InvalidOperation);
    return;
  }
  Strides reduced{{}, layout->offset};
  for (size_t i : kept.value_or(llvm::to_vector<4>(llvm::seq(source.rank()))))
    reduced.strides.push_back(layout->strides[i]);
  reportResultType(v, op,
                   withLayout(v.context(), source, kept ? result.shape() : window.sizes, reduced),
                   "or a rank-reduced version");
}

void verifyReinterpretation(Verifier &v, const Operation &op) {
  Type result = op.results[0].type;
  if (!checkWindowLists(v, op, 1, result.rank()) || !checkSameElementAndSpace(v, op))
    return;
  // The source's layout is ignored.
  if (!checkStrided(v, op, result, resultRange(op)))
    return;
  Window window(op);
  auto allows = [](ArrayRef<int64_t> written, ArrayRef<int64_t> given) {
    return std::equal(written.begin(), written.end(), given.begin(),
                      [](int64_t a, int64_t b) { return a == kDynamic || a == b; });
  };
  std::optional<Strides> layout = stridesOf(result);
  if (!allows(result.shape(), window.sizes) ||
      (layout &&
       (!allows(layout->strides, window.strides) || !allows(layout->offset, window.offsets))))
    reportResultType(v, op,
                     withLayout(v.context(), result, window.sizes,
                                {SmallVector<int64_t>(window.strides), window.offsets[0]}),
                     "expected result type with");
}

const AttributeRule kBareMap{
    [](Attribute a) { return kMap.accepts(a); }, "an affine map",
    [](OpParser &p) { return Attribute::ofMap(p.context(), syntax::parseBareMap(p)); },
    [](Printer &out, Attribute map) { out << affine::toString(map.map()); }};

void verifyTranspose(Verifier &v, const Operation &op) {
  Type source = op.operands[0].type;
  Type result = op.results[0].type;
  affine::Map map = op.attribute("permutation").map();
  if (!require(
          v, map.isPermutation() && map.dimCount() == source.rank(), op.rangeOf("permutation"),
          [&] { return say("this must permute ", counted(source.rank(), "dimension")); },
          "expected a permutation map") ||
      !checkSameElementAndSpace(v, op) || !checkBothStrided(v, op))
    return;
  std::optional<Strides> layout = stridesOf(source);
  if (!layout)
    return;
  SmallVector<int64_t> shape;
  Strides permuted{{}, layout->offset};
  for (affine::Expr dim : map.results()) {
    shape.push_back(source.shape()[dim.position()]);
    permuted.strides.push_back(layout->strides[dim.position()]);
  }
  if (ArrayRef(shape) != result.shape() || stridesOf(result).value_or(permuted) != permuted)
    reportResultType(v, op, withLayout(v.context(), source, shape, permuted),
                     "is not equivalent to the canonical transposed input type");
}

/// source `:` type `->` types dictionary?
void parseMetadata(OpParser &p) {
  Operand source = p.operand();
  p.add(source, p.colonType());
  p.expect("->");
  p.addResults(p.typeList());
  p.attributes();
}

void printMetadata(Printer &out, const Operation &op) {
  (out << " " << op.operands[0] << " : " << op.operands[0].type << " -> ").list(op.resultTypes());
  out.attributes(op, {});
}

void verifyMetadata(Verifier &v, const Operation &op) {
  if (!checkBothStrided(v, op))
    return;
  Type source = op.operands[0].type;
  SmallVector<Type> wanted((2 * source.rank()) + 2, Type::index(v.context()));
  wanted[0] =
      Type::memref(v.context(), ArrayRef<int64_t>(), source.element(), {}, source.memorySpace());
  if (listsDiffer(wanted, op.resultTypes()))
    v.report(Code::InvalidType, resultRange(op), say("the results must be ", toString(wanted)));
}

template <Provenance::Kind Kind>
Provenance stridedView(const Operation &op, size_t) {
  auto list = [&](StringRef numbers, StringRef operands) {
    return MixedList{op.attribute(numbers).values(), op.group(operands)};
  };
  return {Kind, op.operands.data(), list("static_offsets", "offsets"),
          list("static_sizes", "sizes"), list("static_strides", "strides")};
}

Provenance viewOfBytes(const Operation &op, size_t) {
  return {Provenance::Kind::Bytes,
          op.operands.data(),
          {kDynamic, op.group("shift")},
          {op.results[0].type.shape(), op.group("sizes")}};
}

Provenance transposedView(const Operation &op, size_t) {
  return {.kind = Provenance::Kind::Transpose,
          .source = op.operands.data(),
          .permutation = op.attribute("permutation").map()};
}

} // namespace

bool checkWindowLists(Verifier &v, const Operation &op, size_t offsetCount, size_t rank) {
  for (StringRef noun : {"offset", "size", "stride"}) {
    std::string attribute = say("static_", noun, "s");
    ArrayRef<int64_t> values = op.attribute(attribute).values();
    size_t wanted = noun == "offset" ? offsetCount : rank;
    if (values.size() != wanted) {
      v.report(Code::RankMismatch, op.rangeOf(attribute),
               say("this needs ", counted(wanted, noun), ", but has ", values.size()))
          .inMlir(say("expected ", wanted, " ", noun, " values, got ", values.size()));
      return false;
    }
    auto isNegative = [](int64_t value) { return value < 0 && value != kDynamic; };
    if (!checkMixedList(v, op, attribute, op.group(say(noun, "s"))) ||
        !require(
            v, noun == "stride" || llvm::none_of(values, isNegative), op.rangeOf(attribute),
            [&] { return say(noun, "s cannot be negative"); }, "to be non-negative"))
      return false;
  }
  return true;
}

bool checkWindowBounds(Verifier &v, const Operation &op, Type whole, StringRef noun, Code code) {
  Window window(op);
  for (auto [i, extent] : llvm::enumerate(whole.shape())) {
    if (extent == kDynamic || window.offsets[i] == kDynamic)
      continue;
    int64_t last =
        window.sizes[i] == kDynamic || window.strides[i] == kDynamic
            ? kDynamic
            : sizeSum(window.offsets[i], sizeProduct(window.sizes[i] - 1, window.strides[i]));
    int64_t furthest = std::max(last, window.offsets[i]);
    if (furthest >= extent) {
      v.report(code, op.rangeOf("static_offsets"),
               say("the ", noun, " reaches index ", furthest, " of dimension ", i,
                   ", which has size ", extent))
          .inMlir("out-of-bounds");
      return false;
    }
  }
  return true;
}

std::optional<SmallVector<size_t>> keptDimensions(ArrayRef<int64_t> sizes, Type type,
                                                  const Strides *strides, const Strides *wanted) {
  SmallVector<size_t> kept;
  for (auto [i, size] : llvm::enumerate(sizes)) {
    size_t next = kept.size();
    if (next < type.rank() && type.shape()[next] == size &&
        (!strides || strides->strides[i] == wanted->strides[next]))
      kept.push_back(i);
    else if (size != 1)
      return std::nullopt;
  }
  return kept.size() == type.rank() ? std::optional(kept) : std::nullopt;
}

void addMemRefViews(Registry &registry) {
  OpDefinition cast{.name = "memref.",
                    .traits = trait::kPure,
                    .operands = {one("source", kAnyRankMemRef)},
                    .results = {one("result", kAnyRankMemRef)},
                    .syntax = "$source attr-dict `:` type($source) `to` type($result)",
                    .verify = verifySpaceCast,
                    .means = {.provenance = viewOfSource<Provenance::Kind::Cast>}};
  defineFamily(registry, cast,
               {{"memory_space_cast", "The same memref, in another memory space."}});
  cast.verify = verifyMemRefCast;
  cast.describe = describeCast;
  defineFamily(
      registry, cast,
      {{"cast", "The same memref, with more or less of its shape and layout in its type."}});

  OpDefinition window{.name = "memref.",
                      .traits = trait::kPure,
                      .operands = {one("source", kAnyRankMemRef), many("offsets", kIndex),
                                   many("sizes", kIndex), many("strides", kIndex)},
                      .results = {one("result", kMemRef)},
                      .attributes = {needs("static_offsets", kSizes), needs("static_sizes", kSizes),
                                     needs("static_strides", kSizes)},
                      .syntax =
                          "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, "
                          "$static_offsets) `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, "
                          "$static_sizes) `,` `strides` `` `:` custom<DynamicIndexList>($strides, "
                          "$static_strides) attr-dict `:` type($source) `to` type($result)",
                      .verify = verifyReinterpretation,
                      .means = {.provenance = stridedView<Provenance::Kind::Reinterpret>}};
  defineFamily(registry, window,
               {{"reinterpret_cast", "The same buffer, with an offset, sizes and strides that take "
                                     "no account of the old ones."}});
  window.operands[0].rule = &kMemRef;
  window.syntax =
      "$source `` custom<DynamicIndexList>($offsets, $static_offsets) "
      "custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, "
      "$static_strides) attr-dict `:` type($source) `to` type($result)";
  window.verify = verifySubview;
  window.means.provenance = stridedView<Provenance::Kind::Slice>;
  window.describe = [](Verifier &v, const Operation &op, ValueFacts &facts) {
    describeSizes(v, op, op.group("sizes"), facts);
  };
  defineFamily(
      registry, window,
      {{"subview", "A part of a memref, by an offset, a size and a stride in each "
                   "dimension. It shares the elements, and may drop dimensions of size 1."}});

  define(registry,
         {.name = "memref.view",
          .summary = "A buffer of bytes, from some byte on, as a memref of another type.",
          .traits = trait::kPure,
          .operands = {one("source", kBytes), one("shift", kIndex), many("sizes", kIndex)},
          .results = window.results,
          .syntax = "$source `[` $shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` "
                    "type($result)",
          .verify = verifyView,
          .describe = window.describe,
          .means = {.provenance = viewOfBytes}});
  define(registry, {.name = "memref.transpose",
                    .summary = "The same elements, with the dimensions in another order.",
                    .traits = trait::kPure,
                    .operands = {one("source", kMemRef)},
                    .results = window.results,
                    .attributes = {needs("permutation", kBareMap)},
                    .syntax = "$source $permutation attr-dict `:` type($source) `to` type($result)",
                    .verify = verifyTranspose,
                    .means = {.provenance = transposedView}});
  define(registry,
         {.name = "memref.extract_strided_metadata",
          .summary = "A memref's buffer, its offset, its sizes and its strides.",
          .traits = trait::kPure,
          .operands = {one("source", kMemRef)},
          .results = {one("buffer", kMemRef), many("numbers", kIndex)},
          .syntax = "$source `:` type($source) `->` type($buffer) `,` type($numbers) attr-dict",
          .parse = parseMetadata,
          .print = printMetadata,
          .verify = verifyMetadata,
          .means = {.provenance = viewOfSource<Provenance::Kind::Base>}});
}

bool writesBareMap(const OpDefinition &definition) {
  return llvm::any_of(definition.attributes,
                      [](const AttributeSlot &slot) { return slot.rule == &kBareMap; });
}

} // namespace alsp::dialects
