#include "dialects/affine/Operands.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kInputMismatch =
    "operand count and affine map dimension and symbol count must match";

MapUse useOf(const Operation &op) { return {op.attribute("map").map(), op.operands}; }

/// map operands dictionary?
void parseApplication(OpParser &p, bool checksSplit) {
  constexpr StringRef kMismatch = "dimension or symbol index mismatch";
  affine::Map map = parseMapAttribute(p, "map", AttributeKind::AffineMap);
  MapOperands(p).addTo(p, checksSplit ? map : affine::Map(), kMismatch, kMismatch);
  p.addResult({p.indexType()});
  p.attributes();
}

void printApplication(Printer &out, const Operation &op) {
  printMapOperands(out << " " << op.attribute("map"), useOf(op));
  out.attributes(op, {"map"});
}

void verifyApply(Verifier &v, const Operation &op) {
  MapUse use = useOf(op);
  if (use.map.results().size() != 1) {
    v.report(Code::ResultCountMismatch, op.rangeOf("map"),
             say("affine.apply needs a map with 1 result, but this has ", use.map.results().size()))
        .inMlir(op.form == Form::Custom ? "requires one result" : "mapping must produce one value");
    return;
  }
  if (!checkInputCount(v, op, use, kInputMismatch.str()))
    return;
  // Any index may be an operand, but a dimension cannot pass for a symbol.
  for (const Operand &operand : use.operands.drop_front(use.map.dimCount()))
    if (v.facts(operand).isDimension == Proof::Yes)
      checkSymbol(v, op, operand, "dimensional operand cannot be used as a symbol");
}

void verifyExtremum(Verifier &v, const Operation &op) {
  if (checkInputCount(v, op, useOf(op), kInputMismatch.str()) && useOf(op).map.results().empty())
    v.report(Code::EmptyGroup, op.rangeOf("map"), say(op.name, " needs a map with a result"))
        .inMlir("affine map expect at least one result");
}

} // namespace

void addAffineApply(Registry &registry) {
  OpDefinition pattern{
      .name = "affine.",
      .traits = trait::kPure,
      .operands = {many("operands", kIndex)},
      .results = {one("result", kIndex)},
      .attributes = {needs("map", kMap)},
      .syntax = "custom<Example>(`#map`) `(` $dims `)` (`` `[` $symbols^ `]`)? attr-dict",
      .parse = [](OpParser &p) { parseApplication(p, /*checksSplit=*/false); },
      .print = printApplication,
      .verify = verifyExtremum};
  defineFamily(registry, pattern,
               {{"min", "The smallest of a map's results.", Computation::MapMin},
                {"max", "The largest of a map's results.", Computation::MapMax}});

  pattern.traits |= trait::kIndexMapping;
  pattern.parse = [](OpParser &p) { parseApplication(p, /*checksSplit=*/true); };
  pattern.verify = verifyApply;
  defineFamily(registry, pattern,
               {{"apply", "The one result of a map, applied to indices.", Computation::MapValue}});
}

} // namespace alsp::dialects
