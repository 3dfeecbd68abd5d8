#include "dialects/affine/Operands.h"

namespace alsp::dialects {
namespace {

const AttributeRule kSet{[](Attribute a) { return a.is(AttributeKind::IntegerSet); },
                         "an affine set"};

MapUse conditionOf(const Operation &op) { return {op.attribute("condition").map(), op.operands}; }

/// set operands (`->` types)? region (`else` region)? dictionary?
void parseAffineIf(OpParser &p) {
  affine::Map constraints = parseMapAttribute(p, "condition", AttributeKind::IntegerSet);
  MapOperands(p).addTo(p, constraints, "dim operand count and integer set dim count must match",
                       "symbol operand count and integer set symbol count must match");
  p.addResults(p.arrowTypes());
  parseThenElse(p);
}

void printAffineIf(Printer &out, const Operation &op) {
  printMapOperands(out << " " << op.attribute("condition"), conditionOf(op));
  printArrowTypes(out, op);
  printThenElse(out, op, {"condition"});
}

void verifyAffineIf(Verifier &v, const Operation &op) {
  if (checkInputCount(v, op, conditionOf(op),
                      "operand count and condition integer set dimension and symbol count must "
                      "match"))
    checkDimensionsAndSymbols(v, op, conditionOf(op));
  checkThenElse(v, op,
                op.results.empty() ? ""
                                   : say("along control flow edge from parent to parent: region "
                                         "branch point has 0 operands, but region successor needs ",
                                         op.results.size(), " inputs"));
}

} // namespace

void addAffineIf(Registry &registry) {
  define(registry, {.name = "affine.if",
                    .summary = "Runs its first region if its operands lie in an integer set, and "
                               "otherwise its `else` region.",
                    .traits = trait::kSometimesPure | trait::kSingleBlock |
                              trait::kImplicitTerminator | trait::kNoRegionArguments,
                    .operands = {many("operands", kIndex)},
                    .results = {many("results", kAnyType)},
                    .attributes = {needs("condition", kSet)},
                    .regionCount = 2,
                    .terminator = "affine.yield",
                    .syntax = "custom<Example>(`#set`) `(` $dims `)` (`` `[` $symbols^ `]`)? (`->` "
                              "type($results)^)? regions (`else` regions)? attr-dict",
                    .parse = parseAffineIf,
                    .print = printAffineIf,
                    .verify = verifyAffineIf,
                    .means = {.effects = noEffects, .control = Control::IntegerSet}});
}

} // namespace alsp::dialects
