// The operations that make, free, copy and measure buffers.

#include "dialects/NewSpellings.h"
#include "dialects/memref/Layout.h"

namespace alsp::dialects {
namespace {

const TypeRule kFlatMemRef{[](Type t) { return kMemRef.accepts(t) && t.rank() == 1; },
                           "a memref of rank 1"};
const TypeRule kStaticMemRef{[](Type t) { return t.isMemRef() && t.hasStaticShape(); },
                             "a memref with a static shape"};
const TypeRule kMeasurable{[](Type t) { return t.isMemRef() && (!t.isRanked() || t.rank() > 0); },
                           "a memref with at least one dimension"};
const AttributeRule kGlobalType{
    [](Attribute a) { return a.is(AttributeKind::Type) && kStaticMemRef.accepts(a.type()); },
    "a memref type with a static shape"};
const AttributeRule kAssumedAlignment{
    [](Attribute a) {
      return a.is(AttributeKind::Integer) && a.type().isSignless(32) && a.integer() > 0 &&
             llvm::isPowerOf2_64(a.integer());
    },
    "a power of two, of type i32",
    [](OpParser &p) { return p.attribute(Type::integer(p.context(), 32)); },
    [](Printer &out, Attribute value) { out << value.integer(); }};

void verifyAllocation(Verifier &v, const Operation &op) {
  if (!checkDynamicSizes(v, op, op.group("sizes"),
                         "dimension operand count does not equal memref dynamic dimension count"))
    return;
  Type type = op.results[0].type;
  Attribute layout = hasIdentityLayout(type) ? Attribute() : type.layout();
  size_t wanted = layout.is(AttributeKind::AffineMap) ? layout.map().symbolCount()
                  : layout.is(AttributeKind::Strided) ? llvm::count(layout.values(), kDynamic)
                                                      : 0;
  ArrayRef<Operand> symbols = op.group("symbols");
  if (symbols.size() != wanted && !layout.is(AttributeKind::Dialect))
    v.report(Code::OperandCountMismatch, rangeOf(op, symbols),
             say("the layout has ", counted(wanted, "symbol"), ", but ", op.name, " is given ",
                 symbols.size()))
        .inMlir("symbol operand count does not equal memref symbol count");
  else if (op.is("memref.alloca") && v.parent().isKnown &&
           v.parent().name.text() == "builtin.module")
    v.report(Code::InvalidOperation, op.nameRange,
             "memref.alloca needs a function or a loop around it, whose stack it uses")
        .inMlir("requires an ancestor op with AutomaticAllocationScope trait");
}

void verifyReallocation(Verifier &v, const Operation &op) {
  if (checkIdentityLayout(v, op, op.operands[0].type) &&
      checkIdentityLayout(v, op, op.results[0].type) && checkSameElementAndSpace(v, op))
    checkDynamicSizes(v, op, op.group("size"), "dimension operand for result type");
}

void verifyCopy(Verifier &v, const Operation &op) {
  Type from = op.operands[0].type;
  Type to = op.operands[1].type;
  if (differ(from.element(), to.element()) || !haveCompatibleShapes(from, to))
    v.report(Code::InvalidType, op.operands[1].typeRange().orElse(op.nameRange),
             say("a copy needs one shape and element type, but this is from ", from, " to ", to))
        .inMlir(differ(from.element(), to.element())
                    ? "requires the same element type for all operands"
                    : "requires the same shape for all operands");
}

/// A size is a symbol if its memref is at the top level, or was made with a symbol for that size.
void describeDimension(Verifier &v, const Operation &op, ValueFacts &facts) {
  const ValueFacts &source = v.facts(op.operands[0]);
  const ValueFacts &index = v.facts(op.operands[1]);
  Proof wasSymbol = Proof::Unknown;
  if (std::optional<uint64_t> position = index.integer(); position && *position < kDescribedSizes) {
    if ((source.symbolicSizes >> *position & 1) != 0)
      wasSymbol = Proof::Yes;
    if ((source.varyingSizes >> *position & 1) != 0)
      wasSymbol = Proof::No;
  } else if (source.varyingSizes == UINT16_MAX) {
    wasSymbol = Proof::No;
  }
  facts.isSymbol = facts.isDimension = either(source.isTopLevel, wasSymbol);
  facts.cause =
      facts.isSymbol == Proof::Yes && facts.isTopLevel != Proof::Yes && !index.isInvariant()
          ? Cause::VaryingSymbol
          : Cause::InnerBuffer;
  facts.root = op.operands[0].name;
}

/// Before 2021, it measured tensors too.
void parseDimension(OpParser &p) {
  p.attributes();
  Operand source = p.operand();
  p.expect(",");
  Operand index = p.operand();
  WrittenType type = p.colonType();
  if (type.type.is(TypeKind::Tensor) && p.op().nameRange.size() < p.op().name.text().size()) {
    p.parseAsOpaque("tensor.dim");
    return;
  }
  p.add(source, type);
  p.addIndices(index);
  p.addResult({p.indexType()});
}

/// visibility? `constant`? `@name :` type (`=` (`uninitialized` | elements))? dictionary?
void parseGlobal(OpParser &p) {
  Context &context = p.context();
  if (p.at(TokenKind::String))
    p.op().set("sym_visibility", Attribute::string(context, syntax::unescape(p.take().text)));
  if (p.accept("constant"))
    p.op().set("constant", Attribute::unit(context));
  LocalRange name = p.token().range();
  p.op().set("sym_name", kSymbolName.parse(p), name);
  auto [type, range] = p.colonType();
  if (!kStaticMemRef.accepts(type))
    p.fail(Code::InvalidType, range, say("a global is a memref with a static shape, not ", type))
        .inMlir("type should be static shaped memref");
  p.op().set("type", Attribute::ofType(context, type), range);
  if (p.accept("=")) {
    Offset start = p.offset();
    Attribute value = p.accept("uninitialized")
                          ? Attribute::unit(context)
                          : p.attribute(Type::tensor(context, type.shape(), type.element(), {}));
    p.op().set("initial_value", value, p.since(start));
  }
  parseNewClauses(p, newClausesOf("memref.global"));
  p.attributes();
}

void printGlobal(Printer &out, const Operation &op) {
  if (Attribute visibility = op.attribute("sym_visibility"))
    out << " " << visibility;
  kSymbolName.print(out << (op.attribute("constant") ? " constant " : " "),
                    op.attribute("sym_name"));
  out << " : " << op.attribute("type").type();
  if (Attribute value = op.attribute("initial_value"); value.is(AttributeKind::Unit))
    out << " = uninitialized";
  else if (value)
    (out << " = ").spell().writeUntyped(value);
  SmallVector<StringRef> shown{"sym_visibility", "constant", "sym_name", "type", "initial_value"};
  printNewClauses(out, op, newClausesOf("memref.global"), shown);
  out.attributes(op, shown);
}

void verifyGlobal(Verifier &v, const Operation &op) {
  Attribute value = op.attribute("initial_value");
  Type type = op.attribute("type").type();
  if (!value || value.is(AttributeKind::Unit) || value.is(AttributeKind::Dialect))
    return;
  bool isElements = value.is(AttributeKind::Dense) || value.is(AttributeKind::Elements) ||
                    value.is(AttributeKind::Literal);
  require(
      v,
      isElements && value.type().is(TypeKind::Tensor) && value.type().shape() == type.shape() &&
          !differ(value.type().element(), type.element()),
      op.rangeOf("initial_value"),
      [&] { return say("the first value of ", op.symbol, " must be elements that suit ", type); },
      "initial value");
}

void verifyGetGlobal(Verifier &v, const Operation &op) {
  StringRef spelling = op.attribute("name").text();
  Name name = v.context().name(say("@", spelling));
  SymbolFacts global = v.symbol(name);
  if (global.exists == Proof::No ||
      (global.definedBy && global.definedBy.text() != "memref.global"))
    v.report(Code::UndefinedSymbol, op.rangeOf("name"),
             say("there is no memref.global ", name, " in this module"))
        .about(name)
        .inMlir(say("'", spelling, "' does not reference a valid global memref"));
  else if (differ(global.type, op.results[0].type))
    reportResultType(v, op, global.type, "does not match type");
}

/// (`->` types)? region dictionary?
void parseScope(OpParser &p) {
  p.addResults(p.arrowTypes());
  p.region();
  p.attributes();
}

void printScope(Printer &out, const Operation &op) {
  printResultList(out, op);
  (out << " ").region(op, op.regions[0]);
  out.attributes(op, {});
}

/// operands dictionary? `:` types
void parseDistinct(OpParser &p) {
  Operands memrefs = p.operands();
  p.attributes();
  p.typeColon();
  TypeList types = p.typeList();
  p.add(memrefs, types);
  p.addResults(types);
}

void verifyDistinct(Verifier &v, const Operation &op) {
  require(v, !op.operands.empty() && !listsDiffer(typesOf(op.operands), op.resultTypes()),
          op.nameRange, [] { return "it takes one memref or more, and gives each back"; });
}

Provenance newBuffer(const Operation &op, size_t) {
  return {.kind = Provenance::Kind::Allocation,
          .sizes = {op.results[0].type.shape(), op.group("sizes")}};
}

Provenance resizedBuffer(const Operation &op, size_t) {
  return {.kind = Provenance::Kind::Allocation,
          .sizes = {op.results[0].type.shape(), op.group("size")}};
}

Provenance distinctObject(const Operation &op, size_t result) {
  if (result >= op.operands.size())
    return {.kind = Provenance::Kind::Unknown};
  return {.kind = Provenance::Kind::Cast, .source = &op.operands[result], .isDistinct = true};
}

Effects freesOperand(const Operation &op) {
  return {.memory = {{EffectKind::Free, op.operands.data(), /*coversAll=*/true}}};
}

Effects effectsOfCopy(const Operation &op) {
  return {.memory = {{EffectKind::Read, op.operands.data(), /*coversAll=*/true},
                     {EffectKind::Write, &op.operands[1], /*coversAll=*/true}}};
}

/// MLIR accepts any index here, and the result is undefined if there is no such dimension.
void verifyDimension(Verifier &v, const Operation &op) {
  const Operand &source = op.operands[0];
  std::optional<int64_t> position = v.facts(op.operands[1]).integer();
  // Within a branch or a loop, it may never run.
  const OpDefinition *around = v.parent().definition;
  bool isSure = around && (around->traits & trait::kFunction) != 0;
  if (position && source.type.isRanked() &&
      (*position < 0 || std::cmp_greater_equal(*position, source.type.rank())))
    v.report(isSure ? Code::OutOfBounds : Code::PossibleOutOfBounds, op.operands[1].range,
             say(isSure ? "" : "this is a fault if it runs: ", source.spelling(), " has rank ",
                 source.type.rank(), ", so it has no dimension ", *position));
}

void addAllocations(Registry &registry) {
  OpDefinition allocation{.name = "memref.",
                          .operands = {many("sizes", kIndex), many("symbols", kIndex)},
                          .results = {one("result", kMemRef)},
                          .attributes = {allows("alignment", kAlignment)},
                          .syntax =
                              "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($result)",
                          .verify = verifyAllocation,
                          .means = {.effects = noEffects, .provenance = newBuffer}};
  defineFamily(registry, allocation,
               {{"alloca", "A new buffer on the stack, which lasts to the end of its function or "
                           "allocation scope."}});
  allocation.describe = [](Verifier &v, const Operation &op, ValueFacts &facts) {
    describeSizes(v, op, op.group("sizes"), facts);
  };
  defineFamily(registry, allocation,
               {{"alloc", "A new buffer on the heap. The operands are its dynamic sizes."}});
  define(registry,
         {.name = "memref.realloc",
          .summary = "Resizes a buffer, keeping the elements that fit. The old one must "
                     "not be used again.",
          .operands = {one("source", kFlatMemRef), atMostOne("size", kIndex)},
          .results = {one("result", kFlatMemRef)},
          .attributes = allocation.attributes,
          .syntax = "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)",
          .verify = verifyReallocation,
          .means = {.effects = freesOperand, .provenance = resizedBuffer}});
  define(registry, {.name = "memref.dealloc",
                    .summary = "Frees a buffer that memref.alloc made.",
                    .operands = {one("memref", kAnyRankMemRef)},
                    .syntax = "$memref attr-dict `:` type($memref)",
                    .means = {.effects = freesOperand}});
  define(registry, {.name = "memref.alloca_scope",
                    .summary = "Runs its body, and then frees what memref.alloca made in it.",
                    .traits = trait::kSometimesPure | trait::kSingleBlock |
                              trait::kImplicitTerminator | trait::kNoRegionArguments,
                    .results = {many("results", kAnyType)},
                    .regionCount = 1,
                    .terminator = "memref.alloca_scope.return",
                    .syntax = "(`->` `(` type($results)^ `)`)? regions attr-dict",
                    .parse = parseScope,
                    .print = printScope,
                    .verify = [](Verifier &v,
                                 const Operation &op) { checkArguments(v, op, op.regions[0], {}); },
                    .means = {.effects = noEffects, .control = Control::Once}});
  define(registry,
         {.name = "memref.alloca_scope.return",
          .summary = "Ends an allocation scope, with its results.",
          .traits = trait::kTerminator,
          .operands = {many("values", kAnyType)},
          .parents = {"memref.alloca_scope"},
          .syntax = "attr-dict ($values^ `:` type($values))?",
          .verify = [](Verifier &v, const Operation &op) { checkYield(v, op, op.operands); }});
}

} // namespace

void addMemRefBuffers(Registry &registry) {
  addAllocations(registry);
  define(registry, {.name = "memref.copy",
                    .summary = "Copies each element of one memref to another of the same shape.",
                    .operands = {one("source", kAnyRankMemRef), one("target", kAnyRankMemRef)},
                    .syntax = "$source `,` $target attr-dict `:` type($source) `to` type($target)",
                    .verify = verifyCopy,
                    .means = {.effects = effectsOfCopy}});
  define(registry, {.name = "memref.dim",
                    .summary = "The size of one dimension of a memref.",
                    .traits = trait::kSometimesPure,
                    .operands = {one("source", kMeasurable), one("index", kIndex)},
                    .results = {one("result", kIndex)},
                    .syntax = "attr-dict $source `,` $index `:` type($source)",
                    .parse = parseDimension,
                    .verify = verifyDimension,
                    .describe = describeDimension,
                    .means = {.effects = noEffects, .computation = Computation::DimensionSize}});
  define(registry, {.name = "memref.rank",
                    .summary = "The number of dimensions of a memref.",
                    .traits = trait::kPure,
                    .operands = {one("memref", kAnyRankMemRef)},
                    .results = {one("result", kIndex)},
                    .syntax = "$memref attr-dict `:` type($memref)"});
  define(registry,
         {.name = "memref.global",
          .summary = "A named buffer that lasts as long as the program.",
          .traits = trait::kSymbol,
          .attributes = {needs("sym_name", kSymbolName), needs("type", kGlobalType),
                         allows("sym_visibility", kVisibility), allows("constant", kUnit),
                         allows("alignment", kAlignment)},
          .syntax = "(custom<Example>(`\"private\"`))? (`constant`)? custom<Example>(`@name`) `:` "
                    "type($type) (`=` custom<Example>(`uninitialized`))? attr-dict",
          .parse = parseGlobal,
          .print = printGlobal,
          .verify = verifyGlobal,
          .means = {.effects = noEffects}});
  define(registry, {.name = "memref.get_global",
                    .summary = "The buffer of a memref.global.",
                    .traits = trait::kPure,
                    .results = {one("result", kStaticMemRef)},
                    .attributes = {needs("name", kSymbolUse)},
                    .syntax = "$name `:` type($result) attr-dict",
                    .verify = verifyGetGlobal,
                    .means = {.provenance = [](const Operation &op, size_t) {
                      return Provenance{.kind = Provenance::Kind::Global,
                                        .symbol = op.attribute("name")};
                    }}});
  define(registry, {.name = "memref.assume_alignment",
                    .summary = "The same memref, promised to start at a multiple of so many bytes.",
                    .traits = trait::kPure,
                    .operands = {one("memref", kMemRef)},
                    .results = {sameAs("result", "memref")},
                    .attributes = {needs("alignment", kAssumedAlignment)},
                    .syntax = "$memref `,` $alignment attr-dict `:` type($memref)",
                    .means = {.provenance = viewOfSource<Provenance::Kind::Cast>}});
  define(registry, {.name = "memref.distinct_objects",
                    .summary = "The same memrefs, promised not to overlap.",
                    .traits = trait::kPure,
                    .operands = {many("memrefs", kMemRef)},
                    .results = {many("results", kMemRef)},
                    .syntax = "$memrefs attr-dict `:` type($memrefs)",
                    .parse = parseDistinct,
                    .verify = verifyDistinct,
                    .means = {.provenance = distinctObject}});
  define(registry, {.name = "memref.extract_aligned_pointer_as_index",
                    .summary = "The address of a memref's buffer.",
                    .traits = trait::kPure,
                    .operands = {one("source", kAnyRankMemRef)},
                    .results = {one("result", kIndex)},
                    .syntax = "$source `:` type($source) `->` type($result) attr-dict"});
}

} // namespace alsp::dialects
