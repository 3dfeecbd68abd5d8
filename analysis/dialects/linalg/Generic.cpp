// `linalg.generic`, and the two operations that stand in the bodies of structured operations.

#include "dialects/linalg/Shared.h"

namespace alsp::dialects {
namespace {

constexpr std::array<StringRef, 4> kOwnAttributes{"doc", kIndexingMaps, kIteratorTypes,
                                                  "library_call"};

const TypeRule kOutput{[](Type t) { return isIndexed(t) && t.isRanked(); },
                       "a ranked memref or tensor"};
const AttributeRule kIteratorList{[](Attribute a) {
                                    return isArrayOf(a, [](Attribute each) {
                                      return each.text() == "#linalg.iterator_type<parallel>" ||
                                             each.text() == "#linalg.iterator_type<reduction>";
                                    });
                                  },
                                  R"(an array of "parallel" and "reduction")"};
const AttributeRule kLoopNumber{
    [](Attribute a) { return isI64(a) && a.integer() >= 0; }, "a loop's number, from 0",
    [](OpParser &p) { return p.attribute(Type::integer(p.context(), 64)); },
    [](Printer &out, Attribute value) { out << value.integer(); }};

bool hasWindowIterator(const OperationDraft &op) {
  return llvm::any_of(op.attributes, [](const NamedAttribute &entry) {
    return entry.name() == kIteratorTypes && entry.value.is(AttributeKind::Array) &&
           llvm::any_of(entry.value.elements(),
                        [](Attribute each) { return each.text() == "window"; });
  });
}

/// traits ins? outs? (`attrs =` dictionary)? region (`->` types)?
void parseGeneric(OpParser &p) {
  parseTraits(p);
  parseLeadingAttributes(p);
  bool hasWindow = hasWindowIterator(p.op());
  readIteratorNames(p, "linalg");
  int64_t inputs = parseOperandGroup(p, "ins");
  // Older releases had bare operands, `init(...)` and window iterators.
  if (p.ok() && (hasWindow || p.at(TokenKind::Value) || p.at("init"))) {
    p.parseAsOpaque("linalg.generic");
    return;
  }
  p.op().setSegments(p.context(), {inputs, parseOperandGroup(p, "outs")});
  if (p.accept("attrs") && p.expect("="))
    p.dictionary(p.op().attributes);
  p.region();
  p.addResults(p.arrowTypes());
}

void printGeneric(Printer &out, const Operation &op) {
  printTraits(out, op, kOwnAttributes);
  printOperandGroups(out, op);
  out.attributes(op, kOwnAttributes, "attrs =");
  (out << " ").region(op, op.regions[0], /*showsArguments=*/true);
  printArrowTypes(out, op);
}

std::optional<Indexing> genericIndexing(Context &, const Operation &op) {
  Indexing indexing{.maps = *mapsIn(op.attribute(kIndexingMaps)),
                    .inputCount = inputsOf(op).size()};
  for (Attribute iterator : op.attribute(kIteratorTypes).elements())
    indexing.isReduction.push_back(isReductionIterator(iterator));
  return indexing;
}

void verifyGeneric(Verifier &v, const Operation &op) {
  // A dialect's type may be shaped in ways that we cannot see.
  if (llvm::any_of(op.operands,
                   [](const Operand &each) { return each.type.is(TypeKind::Dialect); }))
    return;
  checkStructured(v, op);
  checkArguments(v, op, op.regions[0], elementsOf(op.operands));
}

/// Any operation of linalg may hold these.
bool checkInLinalg(Verifier &v, const Operation &op) {
  const Parent &parent = v.parent();
  return require(
      v, !parent.isKnown || dialectOf(parent.name.text()) == "linalg", op.nameRange,
      [&] { return say(op.name, " must stand directly in an operation of linalg"); },
      "expected parent op with LinalgOp interface");
}

void verifyIndex(Verifier &v, const Operation &op) {
  int64_t loop = op.attribute("dim").integer();
  const Parent &parent = v.parent();
  if (checkInLinalg(v, op) && parent.definition && parent.definition->loopCount)
    require(
        v, loop < parent.loopCount, op.rangeOf("dim"),
        [&] {
          return say("there is no loop ", loop, ": ", parent.name, " has ",
                     counted(parent.loopCount, "loop"));
        },
        "to be lower than the number of loops");
}

} // namespace

void addLinalgGeneric(Registry &registry) {
  define(
      registry,
      {.name = "linalg.generic",
       .summary = "A perfect loop nest. Each operand has a map from the loops to its "
                  "subscripts, and the body combines one element of each.",
       .traits = trait::kSometimesPure | trait::kSingleBlock,
       .operands = {many("ins", kAnyType), many("outs", kOutput)},
       .results = {many("results", kRankedTensor)},
       .attributes = {needs(kIndexingMaps, kMapList), needs(kIteratorTypes, kIteratorList),
                      allows("doc", kString), allows("library_call", kString)},
       .regionCount = 1,
       .terminator = "linalg.yield",
       .syntax = "custom<Example>(`{indexing_maps = [], iterator_types = []}`) "
                 "(`ins` `(` $ins^ `:` type($ins) `)`)? `outs` `(` $outs `:` type($outs) `)` "
                 "regions (`->` type($results)^)?",
       .parse = parseGeneric,
       .print = printGeneric,
       .verify = verifyGeneric,
       .yieldedTypes = [](const Operation &op, size_t) { return elementsOf(outputsOf(op)); },
       .loopCount =
           [](const Operation &op) { return op.attribute(kIteratorTypes).get()->children.size(); },
       .means = {.effects = structuredEffects, .indexing = genericIndexing}});
  define(registry, {.name = "linalg.yield",
                    .summary = "Gives the new element of each output.",
                    .traits = trait::kTerminator,
                    .operands = {many("values", kAnyType)},
                    .syntax = "($values^)? attr-dict (`:` type($values)^)?",
                    .parse =
                        [](OpParser &p) {
                          Operands values = p.operands();
                          p.attributes();
                          if (!values.empty() && p.typeColon())
                            p.add(values, p.typeList());
                        },
                    .verify =
                        [](Verifier &v, const Operation &op) {
                          if (checkInLinalg(v, op))
                            checkYield(v, op, op.operands);
                        }});
  define(registry, {.name = "linalg.index",
                    .summary = "The present value of one of the loops around it.",
                    .traits = trait::kPure,
                    .results = {one("result", kIndex)},
                    .attributes = {needs("dim", kLoopNumber)},
                    .syntax = "$dim attr-dict `:` type($result)",
                    .verify = verifyIndex});
}

} // namespace alsp::dialects
