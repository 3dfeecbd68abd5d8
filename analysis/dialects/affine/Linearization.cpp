#include "dialects/Common.h"
#include "syntax/Keywords.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kBasis = "static_basis";

/// A vector is newer than MLIR 22.
const TypeRule kIndices{[](Type t) { return (t.is(TypeKind::Vector) ? t.element() : t).isIndex(); },
                        "index, or a vector of them"};
const AttributeRule kFlag{[](Attribute a) { return kUnit.accepts(a) || a.isBoolean(); },
                          "a unit attribute, true or false"};

/// (`disjoint`)? `[` indices `] by (` basis `)` dictionary? `:` type
void parseLinearize(OpParser &p) {
  if (acceptKeyword(p, "disjoint", "expected '['"))
    p.op().set("disjoint", Attribute::unit(p.context()));
  Operands indices = p.operands("[", "]");
  expectKeyword(p, "by");
  Operands basis = parseMixedList(p, kBasis, "(", ")");
  p.attributes();
  WrittenType type = p.colonType();
  p.addResult(type);
  p.add(indices, type);
  p.addIndices(basis);
  p.op().setSegments(p.context(),
                     {static_cast<int64_t>(indices.size()), static_cast<int64_t>(basis.size())});
}

void printLinearize(Printer &out, const Operation &op) {
  (out << (isSet(op.attribute("disjoint")) ? " disjoint [" : " [")).list(op.group("indices"))
      << "] by ";
  printMixedList(out, op.attribute(kBasis), op.group("basis"), "(", ")");
  out.attributes(op, {kBasis, "disjoint"});
  out << " : " << op.results[0].type;
}

/// index `into (` basis `)` dictionary? `:` types
void parseDelinearize(OpParser &p) {
  Operand index = p.operand();
  expectKeyword(p, "into");
  Operands basis = parseMixedList(p, kBasis, "(", ")");
  p.attributes();
  p.typeColon();
  TypeList types = p.typeList();
  p.add(index, WrittenType{types.types[0]});
  p.addIndices(basis);
  p.addResults(types);
}

void printDelinearize(Printer &out, const Operation &op) {
  if (op.results.empty()) {
    out.useGenericForm(op);
    return;
  }
  out << " " << op.operands[0] << " into ";
  printMixedList(out, op.attribute(kBasis), op.group("basis"), "(", ")");
  out.attributes(op, {kBasis});
  (out << " : ").list(op.resultTypes());
}

/// The size of the outermost index may be left out.
bool checkBasis(Verifier &v, const Operation &op, size_t indexCount, StringRef mlirMessage) {
  size_t sizes = op.attribute(kBasis).values().size();
  if (indexCount == sizes || indexCount == sizes + 1)
    return checkMixedList(v, op, kBasis, op.group("basis"));
  v.report(Code::OperandCountMismatch, op.rangeOf(kBasis),
           say("a basis of ", counted(sizes, "size"), " suits ", sizes, " or ", sizes + 1,
               " indices, not ", indexCount))
      .inMlir(mlirMessage.str());
  return false;
}

/// `parts` are the indices that make up the one of type `whole`.
void checkDigits(Verifier &v, const Operation &op, Type whole, ArrayRef<Type> parts) {
  if (llvm::any_of(op.attribute(kBasis).values(),
                   [](int64_t size) { return size < 1 && size != kDynamic; }))
    v.report(Code::NonPositiveDivisor, op.rangeOf(kBasis), "each size of a basis must be 1 or more")
        .inMlir("no basis element may be statically non-positive");
  else if (llvm::any_of(parts, [&](Type part) { return part != whole; }))
    v.report(Code::TypeMismatch, resultRange(op),
             say("all the indices of this ", op.name, " must be ", whole));
}

void verifyLinearize(Verifier &v, const Operation &op) {
  if (checkBasis(v, op, op.group("indices").size(),
                 "should be passed a basis element for each index except possibly the first"))
    checkDigits(v, op, op.results[0].type, typesOf(op.group("indices")));
}

void verifyDelinearize(Verifier &v, const Operation &op) {
  if (checkBasis(v, op, op.results.size(),
                 "should return an index for each basis element and up to one extra index"))
    checkDigits(v, op, op.operands[0].type, op.resultTypes());
}

} // namespace

void addAffineLinearization(Registry &registry) {
  define(registry, {.name = "affine.linearize_index",
                    .summary = "Joins indices into one, as the digits of a number whose bases are "
                               "the given sizes.",
                    .traits = trait::kPure | trait::kIndexMapping,
                    .operands = {many("indices", kIndices), many("basis", kIndex)},
                    .results = {one("result", kIndices)},
                    .attributes = {needs(kBasis, kSizes), allows("disjoint", kFlag)},
                    .syntax = "(`disjoint`)? ` ` `[` $indices `]` `by` ` ` `(` "
                              "custom<Example>(`%basis`) `)` attr-dict `:` type($result)",
                    .parse = parseLinearize,
                    .print = printLinearize,
                    .verify = verifyLinearize,
                    .means = {.computation = Computation::Linearize}});
  define(
      registry,
      {.name = "affine.delinearize_index",
       .summary = "Splits an index into digits whose bases are the given sizes, the "
                  "outermost first.",
       .traits = trait::kPure | trait::kIndexMapping,
       .operands = {one("index", kIndices), many("basis", kIndex)},
       .results = {many("results", kIndices)},
       .attributes = {needs(kBasis, kSizes)},
       .syntax = "$index `into` ` ` `(` custom<Example>(`%basis`) `)` attr-dict `:` type($results)",
       .parse = parseDelinearize,
       .print = printDelinearize,
       .verify = verifyDelinearize,
       .means = {.computation = Computation::Delinearize}});
}

} // namespace alsp::dialects
