#include "dialects/affine/InlineForm.h"
#include "dialects/affine/Operands.h"

namespace alsp::dialects {
namespace {

const TypeRule kVector{[](Type t) { return t.is(TypeKind::Vector); }, "a vector"};

/// `%memref[subscripts]`
struct WrittenAccess {
  Operand memref;
  InlineMap subscripts;

  explicit WrittenAccess(OpParser &p) : memref(parseValue(p)), subscripts(p) {
    subscripts.parseSubscripts();
  }
  void addTo(OpParser &p, WrittenType type, StringRef attribute) {
    p.add(memref, type);
    subscripts.addTo(attribute);
  }
};

WrittenType parseMemRefType(OpParser &p) {
  WrittenType written = p.writtenType();
  if (!kMemRef.accepts(written.type))
    p.fail(Code::InvalidType, written.range,
           say("expected the type of a ranked memref, but this is ", written.type))
        .inMlir("invalid kind of type specified");
  return written;
}

/// (value `,`)? access dictionary? `:` memref-type (`,` vector-type)?
void parseLoadOrStore(OpParser &p, bool isStore, bool isVector) {
  Operand stored;
  if (isStore) {
    stored = parseValue(p);
    p.expect(",");
  }
  WrittenAccess access(p);
  p.attributes();
  p.typeColon();
  WrittenType memref = parseMemRefType(p);
  WrittenType value{memref.type.elementOrSelf()};
  if (isVector && p.expect(","))
    value = p.writtenType();
  if (isStore)
    p.add(stored, value);
  else
    p.addResult(value);
  access.addTo(p, memref, "map");
}

void printAccess(Printer &out, const Access &access) {
  printInline(out << *access.memref << "[", access.subscripts, access.subscripts.map.results());
  out << "]";
}

bool hasInlineForm(const Operation &op) {
  return llvm::all_of(accessesOf(op), [](const Access &access) {
    return readsBackInline(access.subscripts, access.subscripts.map.results());
  });
}

void printLoadOrStore(Printer &out, const Operation &op) {
  if (!hasInlineForm(op)) {
    out.useGenericForm(op);
    return;
  }
  Access access = accessesOf(op)[0];
  out << " ";
  if (op.results.empty())
    out << op.operands[0] << ", ";
  printAccess(out, access);
  out.attributes(op, {"map"});
  out << " : " << access.memref->type;
  if (op.name.text().contains("vector"))
    out << ", " << (op.results.empty() ? op.operands[0].type : op.results[0].type);
}

bool checkRank(Verifier &v, const Operation &op, const Operand &memref, StringRef mlirPrefix) {
  size_t count = op.attribute("map").map().results().size();
  if (count != memref.type.rank())
    v.report(Code::RankMismatch, op.rangeOf("map"),
             say(memref.spelling(), " has ", counted(memref.type.rank(), "dimension"), " but ",
                 counted(count, "subscript")))
        .inMlir(say(mlirPrefix, "affine map num results must equal memref rank"));
  return count == memref.type.rank();
}

void verifyLoadOrStore(Verifier &v, const Operation &op) {
  size_t position = op.results.empty() ? 1 : 0;
  const Operand &memref = op.operands[position];
  MapUse use{op.attribute("map").map(), op.operands.drop_front(position + 1)};
  checkRank(v, op, memref, "");
  if (checkInputCount(v, op, use, "expects as many subscripts as affine map inputs"))
    checkDimensionsAndSymbols(v, op, use);
}

void verifyVectorAccess(Verifier &v, const Operation &op) {
  verifyLoadOrStore(v, op);
  bool isStore = op.results.empty();
  Type vector = isStore ? op.operands[0].type : op.results[0].type;
  const Operand &memref = op.operands[isStore ? 1 : 0];
  if (differ(vector.element(), memref.type.element()))
    v.report(Code::InvalidType,
             isStore ? op.operands[0].typeRange().orElse(op.nameRange) : resultRange(op),
             say(memref.spelling(), " holds ", memref.type.element(), ", but this is a vector of ",
                 vector.element()))
        .inMlir("requires memref and vector types of the same elemental type");
}

ElementAccess affineAccess(const Operation &op) {
  bool isStore = op.results.empty();
  ElementAccess access = indexedAccess(op, isStore ? EffectKind::Write : EffectKind::Read);
  access.map = op.findAttribute("map");
  // A vector that is one element of its memref needs no lanes.
  if (Type value = isStore ? op.operands[0].type : op.results[0].type;
      value.is(TypeKind::Vector) && !access.memref->type.element().is(TypeKind::Vector))
    access.vector = value;
  return access;
}

void addLoadAndStore(Registry &registry, bool isVector, StringRef loadSummary,
                     StringRef storeSummary) {
  auto value = [&](StringRef name) {
    return isVector ? one(name, kVector) : elementOf(name, "memref");
  };
  for (bool isStore : {false, true}) {
    OpDefinition definition{
        .name = say("affine.", isVector ? "vector_" : "", isStore ? "store" : "load"),
        .summary = isStore ? storeSummary : loadSummary,
        .operands = {one("memref", kMemRef), many("subscripts", kIndex)},
        .attributes = {needs("map", kMap)},
        .parse = [=](OpParser &p) { parseLoadOrStore(p, isStore, isVector); },
        .print = printLoadOrStore,
        .verify = isVector ? verifyVectorAccess : verifyLoadOrStore,
        .means = {.access = affineAccess}};
    if (isStore)
      definition.operands.insert(definition.operands.begin(), value("value"));
    else
      definition.results = {value("result")};
    if (isVector)
      definition.syntax = isStore ? "$value `,` $memref `[` custom<Example>(`%subscripts`) `]` "
                                    "attr-dict `:` type($memref) `,` type($value)"
                                  : "$memref `[` custom<Example>(`%subscripts`) `]` attr-dict `:` "
                                    "type($memref) `,` type($result)";
    else
      definition.syntax =
          isStore ? "$value `,` $memref `[` custom<Example>(`%subscripts`) `]` attr-dict `:` "
                    "type($memref)"
                  : "$memref `[` custom<Example>(`%subscripts`) `]` attr-dict `:` type($memref)";
    define(registry, std::move(definition));
  }
}

/// access hints dictionary? `:` type
void parsePrefetch(OpParser &p) {
  WrittenAccess access(p);
  parsePrefetchHints(p);
  p.attributes();
  p.typeColon();
  access.addTo(p, parseMemRefType(p), "map");
}

void printPrefetch(Printer &out, const Operation &op) {
  if (!hasInlineForm(op)) {
    out.useGenericForm(op);
    return;
  }
  printAccess(out << " ", accessesOf(op)[0]);
  printPrefetchHints(out, op);
  out << " : " << op.operands[0].type;
}

/// Here a symbol's place may hold a dimension.
void checkIndices(Verifier &v, ArrayRef<Operand> indices, StringRef mlirPrefix) {
  for (const Operand &index : indices)
    checkDimension(v, index,
                   say(mlirPrefix, "index must be a valid dimension or symbol identifier"));
}

void verifyPrefetch(Verifier &v, const Operation &op) {
  checkRank(v, op, op.operands[0], "affine.prefetch ");
  MapUse use{op.attribute("map").map(), op.operands.drop_front()};
  if (checkInputCount(v, op, use, "too few operands"))
    checkIndices(v, use.operands, "");
}

/// accesses `,` count (`,` stride `,` count-per-stride)? `:` types
void parseDma(OpParser &p) {
  ArrayRef<AttributeSlot> maps = p.op().definition->attributes;
  std::vector<WrittenAccess> accesses;
  for (size_t i = 0; i < maps.size(); ++i) {
    accesses.emplace_back(p);
    p.expect(",");
  }
  Operands counts{p.operand()};
  if (maps.size() > 1 && p.accept(","))
    llvm::append_range(counts, p.operands());
  if (counts.size() != 1 && counts.size() != 3)
    p.fail(Code::OperandCountMismatch, counts[1].range.through(counts.back().range),
           "a strided transfer takes a stride and a number of elements for each stride")
        .inMlir("expected two stride related operands");
  p.typeColon();
  for (auto [i, access] : llvm::enumerate(accesses)) {
    if (i > 0 && !p.accept(","))
      p.expected("`,` and the type of the next memref").inMlir("expected three types");
    access.addTo(p, p.writtenType(), maps[i].name);
  }
  p.addIndices(counts);
}

void printDma(Printer &out, const Operation &op) {
  // The custom form has no dictionary, and its counts are indices.
  bool hasOtherCounts = llvm::any_of(op.operands, [](const Operand &each) {
    return !each.type.isIndex() && !each.type.isMemRef();
  });
  if (hasOtherCounts || Printer::hasOtherAttributes(op, {"src_map", "dst_map", "tag_map"}) ||
      !hasInlineForm(op)) {
    out.useGenericForm(op);
    return;
  }
  SmallVector<Type> types;
  ArrayRef<Operand> last;
  out << " ";
  for (const Access &access : accessesOf(op)) {
    printAccess(out, access);
    out << ", ";
    types.push_back(access.memref->type);
    last = access.subscripts.operands;
  }
  out.list(ArrayRef<Operand>(last.end(), op.operands.end()));
  (out << " : ").list(types);
}

void verifyDma(Verifier &v, const Operation &op) {
  ArrayRef<AttributeSlot> maps = op.definition->attributes;
  size_t wanted = 1;
  for (const AttributeSlot &slot : maps)
    wanted += 1 + op.attribute(slot.name).map().inputCount();
  if (op.operands.size() != wanted && (maps.size() == 1 || op.operands.size() != wanted + 2)) {
    v.report(Code::OperandCountMismatch, rangeOf(op, op.operands),
             say("the maps of this ", op.name, " call for ", wanted, " operands, but it has ",
                 op.operands.size()))
        .inMlir("incorrect number of operands");
    return;
  }
  for (auto [slot, access] : llvm::zip(maps, accessesOf(op))) {
    StringRef role = slot.name.take_front(3);
    StringRef longRole = role == "src" ? "source" : role == "dst" ? "destination" : "tag";
    if (!kMemRef.accepts(access.memref->type))
      v.report(Code::InvalidType, access.memref->typeRange().orElse(access.memref->range),
               say("the ", longRole, " must be a ranked memref, but it is ", access.memref->type))
          .inMlir(say("expected DMA ", longRole, " to be of memref type"));
    checkIndices(v, access.subscripts.operands, maps.size() == 1 ? "" : say(role, " "));
  }
}

} // namespace

void addAffineAccesses(Registry &registry) {
  addLoadAndStore(registry, /*isVector=*/false, "Reads the element at affine subscripts.",
                  "Writes the element at affine subscripts.");
  addLoadAndStore(registry, /*isVector=*/true,
                  "Reads a vector of neighbouring elements that starts at affine subscripts.",
                  "Writes a vector of neighbouring elements that starts at affine subscripts.");
  define(registry, {.name = "affine.prefetch",
                    .summary = "Asks for an element to be brought into a cache. The locality runs "
                               "from 0, used once, to 3, kept close.",
                    .operands = {one("memref", kMemRef), many("subscripts", kIndex)},
                    .attributes = {needs("map", kMap), needs("isWrite", kBool),
                                   needs("localityHint", kLocality), needs("isDataCache", kBool)},
                    .syntax = "$memref `[` custom<Example>(`%subscripts`) `]` `,` "
                              "custom<Example>(`read`) `,` `locality` `<` custom<Example>(`3`) `>` "
                              "`,` custom<Example>(`data`) attr-dict `:` type($memref)",
                    .parse = parsePrefetch,
                    .print = printPrefetch,
                    .verify = verifyPrefetch,
                    .means = {.effects = noEffects}});
  OpDefinition dma{.name = "affine.",
                   .operands = {many("operands", kAnyType)},
                   .attributes = {needs("tag_map", kMap)},
                   .syntax =
                       "$tag `[` custom<Example>(`%subscripts`) `]` `,` $count `:` type($tag)",
                   .parse = parseDma,
                   .print = printDma,
                   .verify = verifyDma,
                   .means = {.effects = asynchronousEffects}};
  defineFamily(registry, dma, {{"dma_wait", "Waits for the transfer that has this tag to end."}});
  dma.attributes = {needs("src_map", kMap), needs("dst_map", kMap), needs("tag_map", kMap)};
  dma.syntax = "$source `[` custom<Example>(`%i`) `]` `,` $target `[` custom<Example>(`%j`) `]` "
               "`,` $tag `[` custom<Example>(`%k`) `]` `,` $count (`,` $stride^ `,` $per_stride)? "
               "`:` type($source) `,` type($target) `,` type($tag)";
  defineFamily(registry, dma,
               {{"dma_start", "Starts to copy elements from one memref to another. An element of a "
                              "third is the tag by which to wait for it."}});
}

} // namespace alsp::dialects
