// The named operations of linalg, which share one grammar: those with a fixed kernel,
// `linalg.contract` and `linalg.elementwise`.

#include "affine/MapKinds.h"
#include "affine/Print.h"
#include "dialects/linalg/Kernels.h"
#include "dialects/linalg/Payload.h"
#include "dialects/linalg/Shared.h"
#include "schema/Attributes.h"

namespace alsp::dialects {
namespace {

/// The attributes that are written as `name = value` before the operands, where they are declared.
constexpr std::array<StringRef, 2> kClauses{"kind", kIndexingMaps};

/// (`kind =` attribute)? (`indexing_maps =` maps)? dictionary? ins? outs dictionary? (`->` types)?
void parseNamed(OpParser &p) {
  for (StringRef clause : kClauses) {
    ArrayRef<AttributeSlot> slots = p.op().definition->attributes;
    const AttributeSlot *slot = std::ranges::find(slots, clause, &AttributeSlot::name);
    if (slot == slots.end() || !(slot->isRequired ? p.expect(clause) : p.accept(clause)))
      continue;
    p.expect("=");
    Offset start = p.offset();
    Attribute value = p.attribute();
    p.op().set(clause, value, p.since(start));
  }
  parseLeadingAttributes(p);
  int64_t inputs = parseOperandGroup(p, "ins");
  if (!p.at("outs"))
    p.expected(inputs == 0 ? "`ins` or `outs`" : "`outs`");
  p.op().setSegments(p.context(), {inputs, parseOperandGroup(p, "outs")});
  p.attributes();
  p.addResults(p.arrowTypes());
  p.absentRegion();
}

void printNamed(Printer &out, const Operation &op) {
  // Only the generic form can keep a body that may not be the usual one.
  if (hasWrittenBody(op)) {
    out.useGenericForm(op);
    return;
  }
  SmallVector<StringRef, 2> shown;
  for (StringRef clause : kClauses) {
    if (!declares(op, clause) || !op.attribute(clause))
      continue;
    out << " " << clause << (clause == "kind" ? "=" : " = ") << op.attribute(clause);
    shown.push_back(clause);
  }
  out.attributes(op, shown);
  printOperandGroups(out, op);
  printArrowTypes(out, op);
}

/// The strides or dilations of a kernel. It is empty if they are not given.
std::optional<SmallVector<int64_t>> factorsOf(const Operation &op, StringRef name, size_t count) {
  Attribute factors = declares(op, name) ? op.attribute(name) : Attribute();
  if (!factors)
    return SmallVector<int64_t>();
  if (!factors.is(AttributeKind::Dense) || !factors.type().element().isSignless(64) ||
      factors.type().shape() != ArrayRef(static_cast<int64_t>(count)))
    return std::nullopt;
  SmallVector<int64_t> values(factors.values());
  values.resize(count, values[0]);
  return values;
}

std::optional<SmallVector<affine::Map>> writtenMapsOf(const Operation &op) {
  return declares(op, kIndexingMaps) ? mapsIn(op.attribute(kIndexingMaps)) : std::nullopt;
}

/// Each operand has the subscripts of the output. With `allowsScalars`, one of rank 0 has none.
Indexing pointwiseIndexing(Context &context, const Operation &op, bool allowsScalars) {
  size_t rank = rankOfOperand(op.operands.back().type);
  Indexing indexing{.inputCount = inputsOf(op).size()};
  indexing.isReduction.resize(rank);
  for (const Operand &operand : op.operands)
    indexing.maps.push_back(allowsScalars && rankOfOperand(operand.type) == 0
                                ? context.affine().map(rank, 0, {})
                                : identityMap(context, rank));
  return indexing;
}

std::optional<Indexing> kernelIndexing(Context &context, const Operation &op) {
  const Kernel &kernel = *kernelNamed(op.name.text());
  if (inputsOf(op).size() != kernel.inputCount || outputsOf(op).size() != 1)
    return std::nullopt;
  if (kernel.loops.empty())
    return pointwiseIndexing(context, op, /*allowsScalars=*/true);
  auto strides = factorsOf(op, "strides", windowRankOf(kernel));
  auto dilations = factorsOf(op, "dilations", windowRankOf(kernel));
  if (!strides || !dilations)
    return std::nullopt;
  std::optional<SmallVector<affine::Map>> written = writtenMapsOf(op);
  Indexing indexing{.maps =
                        written ? *written : mapsOf(context.affine(), kernel, *strides, *dilations),
                    .inputCount = kernel.inputCount,
                    .shapeOnly = kernel.kind == Kernel::Kind::Pooling ? &op.operands[1] : nullptr};
  for (char loop : kernel.loops)
    indexing.isReduction.push_back(!StringRef(kernel.output).contains(loop));
  return indexing;
}

std::optional<Indexing> elementwiseIndexing(Context &context, const Operation &op) {
  if (outputsOf(op).size() != 1)
    return std::nullopt;
  Indexing indexing = pointwiseIndexing(context, op, /*allowsScalars=*/false);
  if (std::optional<SmallVector<affine::Map>> written = writtenMapsOf(op))
    indexing.maps = *written;
  return indexing;
}

std::optional<Indexing> contractIndexing(Context &context, const Operation &op) {
  std::optional<SmallVector<affine::Map>> maps = writtenMapsOf(op);
  if (!maps)
    return std::nullopt;
  Indexing indexing{.maps = *maps, .inputCount = inputsOf(op).size()};
  for (unsigned loop = 0; !maps->empty() && loop < maps->back().dimCount(); ++loop)
    indexing.isReduction.push_back(
        !llvm::is_contained(maps->back().results(), context.affine().dim(loop)));
  return indexing;
}

bool checkOperandCounts(Verifier &v, const Operation &op, size_t inputCount) {
  if (inputsOf(op).size() == inputCount && outputsOf(op).size() == 1)
    return true;
  return reject(v, Code::OperandCountMismatch, rangeOf(op, op.operands),
                say("region expects ", inputCount + 1, " args, got ", op.operands.size()), op.name,
                " takes ", counted(inputCount, "input"), " and 1 output, but it has ",
                inputsOf(op).size(), " and ", outputsOf(op).size());
}

bool checkProjections(Verifier &v, const Operation &op, const Structured &structured) {
  for (auto [operand, map] : llvm::zip(op.operands, structured.maps))
    if (!isProjectedPermutation(map))
      return reject(v, Code::InvalidAttribute, op.rangeOf(kIndexingMaps),
                    "provided affine_map is not a projected permutation", "the subscripts of ",
                    operand.spelling(), " must be distinct loops, but its map is ",
                    affine::toString(map));
  return true;
}

/// The maps of a matrix product may transpose its inputs, or leave out their parallel loops.
bool checkProductMaps(Verifier &v, const Operation &op, const Kernel &kernel,
                      const Structured &structured) {
  if (!checkProjections(v, op, structured))
    return false;
  SmallVector<affine::Map> usual = mapsOf(v.context().affine(), kernel);
  bool isBatch = kernel.loops.front() == 'b';
  affine::Expr inner = v.context().affine().dim(kernel.loops.size() - 1);
  for (auto [i, operand, map, whole] : llvm::enumerate(op.operands, structured.maps, usual)) {
    bool isOutput = i == kernel.inputCount;
    bool isAmongUsual = llvm::all_of(map.results(), [&, whole = whole](affine::Expr each) {
      return llvm::is_contained(whole.results(), each);
    });
    if (isOutput ? isBatch && map != whole : !isAmongUsual)
      return reject(v, Code::InvalidAttribute, op.rangeOf(kIndexingMaps),
                    isOutput  ? "Invalid output map result dimension"
                    : isBatch ? "Unexpected result dim expression (outside the set of default "
                                "result dims)"
                              : "Unexpected dim expression in map result",
                    "the map of ", operand.spelling(), " must ",
                    isOutput ? "be " : "take its results from ", affine::toString(whole));
    if (isOutput || map.results().size() == whole.results().size())
      continue;
    SmallVector<affine::Expr> kept;
    llvm::copy_if(whole.results(), std::back_inserter(kept), [map = map](affine::Expr each) {
      return llvm::is_contained(map.results(), each);
    });
    if (!llvm::is_contained(kept, inner) || map.results() != ArrayRef(kept))
      return reject(v, Code::InvalidAttribute, op.rangeOf(kIndexingMaps),
                    "Invalid broadcast requested", "a map that broadcasts ", operand.spelling(),
                    " must keep ", affine::toString(inner), ", and the order of ",
                    affine::toString(whole));
  }
  return true;
}

bool checkFilledValue(Verifier &v, const Operation &op) {
  const Operand &value = op.operands[0];
  Type element = elementOfOperand(op.operands[1].type);
  if (isIndexed(value.type))
    return reject(v, Code::InvalidType, typeRangeOf(value), "expected op with scalar input",
                  "linalg.fill takes a scalar, but this is ", value.type);
  return !differ(value.type, element) ||
         reject(v, Code::OtherRelease, typeRangeOf(value), "to match output element type",
                "in MLIR 22, linalg.fill does not convert ", value.type, " to ", element);
}

bool verifyKernel(Verifier &v, const Operation &op) {
  const Kernel &kernel = *kernelNamed(op.name.text());
  if (!checkOperandCounts(v, op, kernel.inputCount) ||
      (kernel.kind == Kernel::Kind::Fill && !checkFilledValue(v, op)))
    return false;
  for (StringRef name : {"strides", "dilations"})
    if (op.attribute(name).is(AttributeKind::Dense) && !factorsOf(op, name, windowRankOf(kernel)))
      return reject(v, Code::InvalidAttribute, op.rangeOf(name),
                    say("incorrect shape for index attribute '", name, "'"), "`", name,
                    "` must be a tensor<", windowRankOf(kernel), "xi64>");
  std::optional<Structured> structured = checkStructured(v, op);
  return structured && (!writtenMapsOf(op) || checkProductMaps(v, op, kernel, *structured)) &&
         checkBody(v, op);
}

bool verifyElementwise(Verifier &v, const Operation &op) {
  size_t arity = arityOf(schema::keywordOf(op.attribute("kind")));
  return arity != 0 && checkOperandCounts(v, op, arity) && checkStructured(v, op) &&
         checkBody(v, op);
}

bool verifyContract(Verifier &v, const Operation &op) {
  std::optional<Structured> structured =
      checkOperandCounts(v, op, 2) ? checkStructured(v, op) : std::nullopt;
  if (!structured || !checkProjections(v, op, *structured))
    return false;
  for (auto [loop, isReduction] : llvm::enumerate(structured->isReduction))
    for (size_t i = 0; isReduction && i < 2; ++i)
      if (!llvm::is_contained(structured->maps[i].results(), v.context().affine().dim(loop)))
        return reject(v, Code::InvalidAttribute, op.rangeOf(kIndexingMaps),
                      "is neither a contracting dim nor of parallel iteration type", "loop d", loop,
                      " is not in the output, so it must be in both inputs");
  if (!llvm::is_contained(structured->isReduction, true))
    return reject(v, Code::InvalidAttribute, op.rangeOf(kIndexingMaps),
                  "'indexing_maps' do not specify a contracting dimension",
                  "a contraction needs a loop that is in both inputs and not in the output");
  return checkBody(v, op);
}

#define ALSP_OPERANDS_AND_RESULTS                                                                  \
  "attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)` "  \
  "(`->` type($result_tensors)^)?"

void makeNamed(OpDefinition &definition,
               std::optional<Indexing> (*indexing)(Context &, const Operation &),
               bool (*verify)(Verifier &, const Operation &), StringRef syntax) {
  makeStructured(definition, indexing);
  setVerifier(definition, verify);
  definition.syntax = syntax;
  definition.parse = parseNamed;
  definition.print = printNamed;
}

} // namespace

void addLinalgNamed(Registry &registry) {
  registry.refineEach("linalg", [](OpDefinition &d) {
    if (kernelNamed(d.name))
      makeNamed(d, kernelIndexing, verifyKernel, ALSP_OPERANDS_AND_RESULTS);
    else if (d.name == "linalg.contract")
      makeNamed(d, contractIndexing, verifyContract,
                "`indexing_maps` `=` $indexing_maps " ALSP_OPERANDS_AND_RESULTS);
    else if (d.name == "linalg.elementwise")
      makeNamed(d, elementwiseIndexing, verifyElementwise,
                "`kind` `=` qualified($kind) " ALSP_OPERANDS_AND_RESULTS);
  });
}

#undef ALSP_OPERANDS_AND_RESULTS

} // namespace alsp::dialects
