#include "dialects/Common.h"

namespace alsp::dialects {
namespace {

const TypeRule kAtomicMemRef{[](Type t) {
                               return kMemRef.accepts(t) &&
                                      (t.element().isSignless() || t.element().isFloat());
                             },
                             "a ranked memref of signless integers or floats"};

void verifySubscripts(Verifier &v, const Operation &op) {
  checkSubscriptCount(v, op.group("memref")[0], op.group("indices").size(),
                      op.is("memref.store") ? "store index operand count not equal to memref rank"
                                            : "incorrect number of indices for load");
}

void verifyAtomic(Verifier &v, const Operation &op) {
  verifySubscripts(v, op);
  StringRef kind = kReductions.keywordOf(op.attribute("kind"));
  Type element = op.operands[1].type.element();
  if (differ(op.operands[0].type, element) || differ(op.results[0].type, element))
    v.report(Code::InvalidType, resultRange(op),
             say("the value and the result must be ", element, ", as the memref's elements are"));
  else if (kind != "assign" && kind.ends_with("f") != element.isFloat())
    v.report(Code::InvalidReduction, op.rangeOf("kind"),
             say("`", kind, "` does not suit ", element))
        .inMlir(kind.ends_with("f") ? "expects a floating-point type" : "expects an integer type");
}

/// `%memref[indices] :` type region dictionary?
void parseGenericAtomic(OpParser &p) {
  Operand memref = p.operand();
  Operands indices = p.operands("[", "]");
  WrittenType type = p.colonType();
  p.add(memref, type);
  p.addIndices(indices);
  p.addResult({type.type.elementOrSelf()});
  p.region();
  p.attributes();
}

void printAccess(Printer &out, ArrayRef<Operand> memrefAndIndices) {
  (out << memrefAndIndices[0] << "[").list(memrefAndIndices.drop_front()) << "]";
}

void printGenericAtomic(Printer &out, const Operation &op) {
  printAccess(out << " ", op.operands);
  (out << " : " << op.operands[0].type << " ").region(op, op.regions[0], /*showsArguments=*/true);
  out.attributes(op, {});
}

void verifyGenericAtomic(Verifier &v, const Operation &op) {
  if (checkSubscriptCount(v, op.operands[0], op.operands.size() - 1, "") &&
      checkArguments(v, op, op.regions[0], op.resultTypes()))
    require(
        v, !op.regions[0].hasSideEffect, op.nameRange,
        [] { return "the body may run several times, so it must have no side effects"; },
        "should contain only operations with no side effects");
}

/// `%memref[indices]` hints dictionary? `:` type
void parseMemRefPrefetch(OpParser &p) {
  Operand memref = p.operand();
  Operands indices = p.operands("[", "]");
  parsePrefetchHints(p);
  p.attributes();
  p.add(memref, p.colonType());
  p.addIndices(indices);
}

void printMemRefPrefetch(Printer &out, const Operation &op) {
  // MLIR 22 prints a dictionary here, but does not read one.
  if (Printer::hasOtherAttributes(op, {"isWrite", "localityHint", "isDataCache"})) {
    out.useGenericForm(op);
    return;
  }
  printAccess(out << " ", op.operands);
  printPrefetchHints(out, op);
  out << " : " << op.operands[0].type;
}

/// source `,` target `,` count `,` tag (`,` stride `,` count-per-stride)? dictionary? `:` types
void parseDmaStart(OpParser &p) {
  SmallVector<size_t> memrefs;
  for (int i = 0; i < 3; ++i) {
    if (i == 2 && p.expect(","))
      p.addIndices(p.operand());
    if (i > 0)
      p.expect(",");
    memrefs.push_back(p.op().operands.size());
    p.add(p.operand(), WrittenType{});
    p.addIndices(p.operands("[", "]"));
  }
  if (p.accept(",") && p.at(TokenKind::Value)) {
    p.addIndices(p.operand());
    p.expect(",");
    p.addIndices(p.operand());
  }
  p.attributes();
  for (size_t position : memrefs) {
    position == 0 ? p.typeColon() : p.expect(",");
    WrittenType type = p.writtenType();
    p.op().operands[position].type = type.type;
    p.op().operands[position].setTypeRange(type.range);
  }
}

/// Cuts the operands into the source, target, count, tag and strides, by the memrefs' ranks.
SmallVector<ArrayRef<Operand>, 5> dmaParts(const Operation &op) {
  SmallVector<ArrayRef<Operand>, 5> parts;
  ArrayRef<Operand> rest = op.operands;
  auto isIndex = [](const Operand &each) { return each.type.isIndex(); };
  for (bool isAccess : {true, true, false, true}) {
    if (rest.empty() || !(isAccess ? kMemRef : kIndex).accepts(rest[0].type))
      return {};
    size_t rank = isAccess ? rest[0].type.rank() : 0;
    if (rest.size() <= rank || !llvm::all_of(rest.slice(1, rank), isIndex))
      return {};
    parts.push_back(rest.take_front(rank + 1));
    rest = rest.drop_front(rank + 1);
  }
  if ((!rest.empty() && rest.size() != 2) || !llvm::all_of(rest, isIndex))
    return {};
  parts.push_back(rest);
  return parts;
}

void printDmaStart(Printer &out, const Operation &op) {
  // MLIR 22 prints a dictionary here, but does not read one.
  if (Printer::hasOtherAttributes(op, {})) {
    out.useGenericForm(op);
    return;
  }
  auto parts = dmaParts(op);
  printAccess(out << " ", parts[0]);
  printAccess(out << ", ", parts[1]);
  printAccess(out << ", " << parts[2][0] << ", ", parts[3]);
  (out << (parts[4].empty() ? "" : ", ")).list(parts[4]);
  out << " : " << parts[0][0].type << ", " << parts[1][0].type << ", " << parts[3][0].type;
}

void verifyDmaStart(Verifier &v, const Operation &op) {
  if (dmaParts(op).empty())
    v.report(Code::RankMismatch, rangeOf(op, op.operands),
             "the source, target and tag must be ranked memrefs, each with one index for each "
             "dimension");
}

} // namespace

void addMemRefAccesses(Registry &registry) {
  ValueGroup memref = one("memref", kMemRef);
  ValueGroup indices = many("indices", kIndex);
  std::vector hints{allows("nontemporal", kBool), allows("alignment", kAlignment)};
  define(registry, {.name = "memref.load",
                    .summary = "Reads the element at some indices.",
                    .operands = {memref, indices},
                    .results = {elementOf("result", "memref")},
                    .attributes = hints,
                    .syntax = "$memref `[` $indices `]` attr-dict `:` type($memref)",
                    .verify = verifySubscripts,
                    .means = {.access = indexedAccess<EffectKind::Read>}});
  define(registry, {.name = "memref.store",
                    .summary = "Writes the element at some indices.",
                    .operands = {elementOf("value", "memref"), memref, indices},
                    .attributes = hints,
                    .syntax = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
                    .verify = verifySubscripts,
                    .means = {.access = indexedAccess<EffectKind::Write>}});
  define(registry,
         {.name = "memref.atomic_rmw",
          .summary = "Combines an element with a value in one indivisible step, and gives "
                     "the element as it was.",
          .operands = {one("value", kAnyType), one("memref", kAtomicMemRef), indices},
          .results = {one("result", kAnyType)},
          .attributes = {needs("kind", kKeywordOf<kReductions>)},
          .syntax = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` "
                    "type($memref) `)` `->` type($result)",
          .verify = verifyAtomic,
          .means = {.access = indexedAccess<EffectKind::Update>}});
  define(registry, {.name = "memref.generic_atomic_rmw",
                    .summary = "Replaces an element with what its body makes of it, in one "
                               "indivisible step.",
                    .traits = trait::kSingleBlock,
                    .operands = {one("memref", kAtomicMemRef), indices},
                    .results = {elementOf("result", "memref")},
                    .regionCount = 1,
                    .terminator = "memref.atomic_yield",
                    .syntax = "$memref `[` $indices `]` `:` type($memref) regions attr-dict",
                    .parse = parseGenericAtomic,
                    .print = printGenericAtomic,
                    .verify = verifyGenericAtomic,
                    .means = {.access = indexedAccess<EffectKind::Update>}});
  define(registry,
         {.name = "memref.atomic_yield",
          .summary = "Gives the new element of a memref.generic_atomic_rmw.",
          .traits = trait::kTerminator,
          .operands = {one("value", kAnyType)},
          .parents = {"memref.generic_atomic_rmw"},
          .syntax = "$value attr-dict `:` type($value)",
          .verify = [](Verifier &v, const Operation &op) { checkYield(v, op, op.operands); }});
  define(registry,
         {.name = "memref.prefetch",
          .summary = "Asks for an element to be brought into a cache.",
          .operands = {memref, indices},
          .attributes = {needs("isWrite", kBool), needs("localityHint", kLocality),
                         needs("isDataCache", kBool)},
          .syntax =
              "$memref `[` $indices `]` `,` custom<Example>(`read`) `,` `locality` `<` "
              "custom<Example>(`3`) `>` `,` custom<Example>(`data`) attr-dict `:` type($memref)",
          .parse = parseMemRefPrefetch,
          .print = printMemRefPrefetch,
          .verify = verifySubscripts,
          .means = {.effects = noEffects}});
  define(
      registry,
      {.name = "memref.dma_start",
       .summary = "Starts to copy elements from one memref to another. An element of a "
                  "third is the tag by which to wait for it.",
       .operands = {many("operands", kAnyType)},
       .syntax =
           "$source `[` $i `]` `,` $target `[` $j `]` `,` $count `,` $tag `[` $k `]` (`,` $stride^ "
           "`,` $per_stride)? attr-dict `:` type($source) `,` type($target) `,` type($tag)",
       .parse = parseDmaStart,
       .print = printDmaStart,
       .verify = verifyDmaStart,
       .means = {.effects = asynchronousEffects}});
  define(registry, {.name = "memref.dma_wait",
                    .summary = "Waits for the transfer that has this tag to end.",
                    .operands = {memref, indices, one("count", kIndex)},
                    .syntax = "$memref `[` $indices `]` `,` $count attr-dict `:` type($memref)",
                    .verify = verifySubscripts,
                    .means = {.effects = asynchronousEffects}});
}

} // namespace alsp::dialects
