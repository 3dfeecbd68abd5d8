// The few operations of linalg and tensor that are modelled.

#include "dialects/linalg/Generic.h"

#include "affine/Compose.h"
#include "affine/Fold.h"
#include "affine/MapKinds.h"
#include "affine/Print.h"
#include "dialects/memref/Layout.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kMaps = "indexing_maps";
constexpr llvm::StringLiteral kIterators = "iterator_types";
constexpr llvm::StringLiteral kParallel = "#linalg.iterator_type<parallel>";
constexpr llvm::StringLiteral kReduction = "#linalg.iterator_type<reduction>";
constexpr std::array<StringRef, 4> kOwnAttributes{"doc", kMaps, kIterators, "library_call"};

const TypeRule kOutput{[](Type t) { return isIndexed(t) && t.isRanked(); },
                       "a ranked memref or tensor"};
const AttributeRule kMapList{[](Attribute a) { return isArrayOf(a, kMap.accepts); },
                             "an array of affine maps"};
const AttributeRule kIteratorList{[](Attribute a) {
                                    return isArrayOf(a, [](Attribute each) {
                                      return each.text() == kParallel || each.text() == kReduction;
                                    });
                                  },
                                  R"(an array of "parallel" and "reduction")"};
const AttributeRule kLoopNumber{
    [](Attribute a) { return isI64(a) && a.integer() >= 0; }, "a loop's number, from 0",
    [](OpParser &p) { return p.attribute(Type::integer(p.context(), 64)); },
    [](Printer &out, Attribute value) { out << value.integer(); }};

size_t rankOf(const Operand &operand) { return isIndexed(operand.type) ? operand.type.rank() : 0; }
size_t loopCountOf(const Operation &op) { return op.attribute(kIterators).get()->children.size(); }

/// Turns each element of `iterator_types` into another.
void respellIterators(Context &context, MutableArrayRef<NamedAttribute> entries,
                      llvm::function_ref<Attribute(Attribute)> respell) {
  for (NamedAttribute &entry : entries)
    if (entry.name == kIterators && entry.value.is(AttributeKind::Array))
      entry.value = Attribute::array(
          context, llvm::to_vector(llvm::map_range(entry.value.elements(), respell)));
}

/// (`keyword(` operands `:` types `)`)?. Returns their number.
int64_t parseOperands(OpParser &p, StringRef keyword) {
  if (!p.accept(keyword) || !p.expect("("))
    return 0;
  Operands operands = p.operands();
  if (p.typeColon())
    p.add(operands, p.typeList());
  p.expect(")");
  return static_cast<int64_t>(operands.size());
}

/// traits ins? outs? (`attrs =` dictionary)? region (`->` types)?
void parseGeneric(OpParser &p) {
  Context &context = p.context();
  if (LocalRange alias = p.token().range(); p.at(TokenKind::Hash)) {
    Attribute traits = p.attribute();
    for (const NamedAttribute &entry :
         traits.is(AttributeKind::Dictionary) ? traits.entries() : SmallVector<NamedAttribute>())
      p.op().set(entry.name, entry.value, alias);
  } else {
    p.dictionary(p.op().attributes);
  }
  if (p.accept("<")) {
    p.dictionary(p.op().attributes);
    p.expect(">");
  }
  p.attributes();
  bool hasWindow = false;
  respellIterators(context, p.op().attributes, [&](Attribute each) {
    hasWindow |= each.text() == "window";
    return each.is(AttributeKind::String)
               ? Attribute::verbatim(context, AttributeKind::Dialect,
                                     say("#linalg.iterator_type<", each.text(), ">"))
               : each;
  });
  int64_t inputs = parseOperands(p, "ins");
  // Older releases had bare operands, `init(...)` and window iterators.
  if (p.ok() && (hasWindow || p.at(TokenKind::Value) || p.at("init"))) {
    p.parseAsOpaque("linalg.generic");
    return;
  }
  p.op().setSegments(context, {inputs, parseOperands(p, "outs")});
  if (p.accept("attrs") && p.expect("="))
    p.dictionary(p.op().attributes);
  p.region();
  p.addResults(p.arrowTypes());
}

void printGeneric(Printer &out, const Operation &op) {
  out << " {";
  StringRef separator;
  for (StringRef name : kOwnAttributes) {
    if (!op.attribute(name))
      continue;
    out << std::exchange(separator, ", ") << name << " = ";
    if (name != kIterators) {
      out << op.attribute(name);
      continue;
    }
    auto spell = [](Attribute each) {
      return each.text() == kParallel ? "\"parallel\"" : "\"reduction\"";
    };
    (out << "[").list(llvm::map_range(op.attribute(name).elements(), spell)) << "]";
  }
  out << "}";
  for (StringRef group : {"ins", "outs"})
    if (!op.group(group).empty())
      ((out << " " << group << "(").list(op.group(group)) << " : ").list(typesOf(op.group(group)))
          << ")";
  out.attributes(op, kOwnAttributes, "attrs =");
  (out << " ").region(op, op.regions[0], /*showsArguments=*/true);
  printArrowTypes(out, op);
}

using Complain =
    llvm::function_ref<void(Code, LocalRange, std::string message, std::string inMlir)>;

bool checkMaps(const Operation &op, ArrayRef<affine::Map> maps, Complain complain) {
  if (maps.size() != op.operands.size()) {
    complain(
        Code::OperandCountMismatch, op.rangeOf(kMaps),
        say(counted(op.operands.size(), "operand"), " but ", counted(maps.size(), "indexing map")),
        say("expected the number of indexing_map (", maps.size(),
            ") to be equal to the number of input/output operands (", op.operands.size(), ")"));
    return false;
  }
  bool isValid = true;
  for (auto [i, operand, map] : llvm::enumerate(op.operands, maps)) {
    std::string subject = say("the map of ", operand.spelling());
    if (map.symbolCount() != 0)
      complain(Code::InvalidAttribute, operand.range, subject + " cannot have symbols",
               say("unexpected symbols in indexing_map #", i));
    else if (map.dimCount() != loopCountOf(op))
      complain(Code::RankMismatch, operand.range,
               say(subject, " has ", counted(map.dimCount(), "dimension"), ", but there ",
                   loopCountOf(op) == 1 ? "is " : "are ",
                   counted(loopCountOf(op), "iterator type")),
               say("expected indexing_map #", i, " to have ", loopCountOf(op),
                   " dim(s) to match the number of loops"));
    else if (map.results().size() != rankOf(operand))
      complain(Code::RankMismatch, operand.range,
               say(subject, " has ", counted(map.results().size(), "result"), ", but ",
                   operand.spelling(), " has rank ", rankOf(operand)),
               say("expected operand rank (", rankOf(operand),
                   ") to match the result rank of indexing_map #", i, " (", map.results().size(),
                   ")"));
    else
      continue;
    isValid = false;
    // One wrong list of iterator types would fault every map.
    if (map.dimCount() != loopCountOf(op))
      break;
  }
  return isValid;
}

std::optional<Generic> analyse(const Operation &op, Complain complain) {
  Generic generic;
  for (Attribute map : op.attribute(kMaps).elements())
    generic.maps.push_back(map.map());
  if (!checkMaps(op, generic.maps, complain) || generic.maps.empty())
    return std::nullopt;
  affine::Map all = concat(generic.maps[0].context(), generic.maps);
  std::optional<affine::Map> inverse = inversePermutation(all);
  if (!inverse) {
    complain(Code::InvalidAttribute, op.rangeOf(kMaps),
             say("loop d", missingDims(all)[0],
                 " has no range, as no map has it as a result on its own"),
             "invalid indexing maps are non-invertible");
    return std::nullopt;
  }
  SmallVector<Generic::Loop> dimensions;
  for (auto [i, operand] : llvm::enumerate(op.operands))
    for (size_t dimension = 0; dimension < rankOf(operand); ++dimension)
      dimensions.push_back({i, dimension, operand.type.shape()[dimension]});
  for (auto [source, iterator] : llvm::zip(inverse->results(), op.attribute(kIterators).elements()))
    generic.loops.emplace_back(dimensions[source.position()]).isReduction =
        iterator.text() == kReduction;
  return generic;
}

/// As in MLIR, the subscripts are tried at the first point and at the last.
void checkSizes(Verifier &v, const Operation &op, const Generic &generic) {
  SmallVector<std::optional<int64_t>> first(generic.loops.size(), 0);
  SmallVector<std::optional<int64_t>> last;
  for (const Generic::Loop &loop : generic.loops) {
    if (loop.range == kDynamic)
      return;
    last.emplace_back(loop.range - 1);
  }
  for (auto [operand, map] : llvm::zip(op.operands, generic.maps)) {
    auto atFirst = foldWholly(map, first);
    auto atLast = foldWholly(map, last);
    for (size_t i = 0; atFirst && atLast && i < map.results().size(); ++i) {
      int64_t size = operand.type.shape()[i];
      auto [low, high] = std::minmax((*atFirst)[i], (*atLast)[i]);
      affine::Expr subscript = map.results()[i];
      bool isExact = subscript.kind() == affine::ExprKind::Dim;
      if (size == kDynamic || size == 0 || (low >= 0 && (isExact ? high == size - 1 : high < size)))
        continue;
      v.report(Code::InvalidType, operand.range,
               say("dimension ", i, " of ", operand.spelling(), " has size ", size, ", but ",
                   affine::toString(subscript), " runs from ", low, " to ", high))
          .inMlir(low < 0 ? "unexpected result less than 0"
                          : say("inferred input/output operand #", &operand - op.operands.data(),
                                " has shape's dimension #", i, " to be ",
                                isExact ? "" : "greater than or equal to ", high + uint64_t{1},
                                ", but found ", size));
      break;
    }
  }
}

SmallVector<Type> elementsOf(ArrayRef<Operand> operands) {
  SmallVector<Type> types;
  for (const Operand &operand : operands)
    types.push_back(elementOfOperand(operand.type));
  return types;
}

void verifyGeneric(Verifier &v, const Operation &op) {
  // A dialect's type may be shaped in ways that we cannot see.
  if (llvm::any_of(op.operands,
                   [](const Operand &each) { return each.type.is(TypeKind::Dialect); }))
    return;
  SmallVector<Type> tensors = typesOf(op.group("outs"));
  llvm::erase_if(tensors, [](Type type) { return type.isMemRef(); });
  if (listsDiffer(tensors, op.resultTypes()))
    v.report(Code::InvalidType, resultRange(op),
             say("the results must be the tensors among the outputs: ", toString(tensors)));
  auto hasKind = [&](TypeKind kind) {
    return llvm::any_of(op.operands, [&](const Operand &each) { return each.type.is(kind); });
  };
  require(
      v, !hasKind(TypeKind::Tensor) || !hasKind(TypeKind::MemRef), rangeOf(op, op.operands),
      [] { return "tensors and memrefs cannot be mixed"; },
      "expected to have pure tensor or buffer semantics");
  if (std::optional<Generic> generic =
          analyse(op, [&](Code code, LocalRange range, std::string message, std::string inMlir) {
            v.report(code, range, std::move(message)).inMlir(std::move(inMlir));
          }))
    checkSizes(v, op, *generic);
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
  if (checkInLinalg(v, op) && v.parent().definition)
    require(
        v, loop < v.parent().loopCount, op.rangeOf("dim"),
        [&] {
          return say("there is no loop ", loop, ": linalg.generic has ",
                     counted(v.parent().loopCount, "loop"));
        },
        "to be lower than the number of loops");
}

/// Whether the loops reach each element of the operand, whatever the sizes are.
bool reachesAllOf(const Operation &op, size_t operand) {
  SmallVector<Attribute> maps = op.attribute(kMaps).elements();
  if (operand >= maps.size())
    return false;
  affine::Map map = maps[operand].map();
  auto isFilled = [](const Operand &each) {
    return !isIndexed(each.type) ||
           (each.type.hasStaticShape() && !llvm::is_contained(each.type.shape(), 0));
  };
  return map.isPermutation() ||
         (isProjectedPermutation(map) && llvm::all_of(op.operands, isFilled));
}

Effects effectsOfGeneric(const Operation &op) {
  Effects effects;
  size_t inputs = op.group("ins").size();
  // An input is read only if the body uses its element.
  for (auto [i, operand] : llvm::enumerate(op.operands))
    if (operand.type.isMemRef())
      effects.memory.push_back({i < inputs ? EffectKind::Read : EffectKind::Write, &operand,
                                i >= inputs && reachesAllOf(op, i)});
  return effects;
}

} // namespace

std::optional<Generic> asGeneric(const Operation &op) {
  return op.is("linalg.generic")
             ? analyse(op, [](Code, LocalRange, const std::string &, const std::string &) {})
             : std::nullopt;
}

void addLinalg(Registry &registry) {
  define(registry,
         {.name = "linalg.generic",
          .summary = "A perfect loop nest. Each operand has a map from the loops to its "
                     "subscripts, and the body combines one element of each.",
          .traits = trait::kSometimesPure | trait::kSingleBlock,
          .operands = {many("ins", kAnyType), many("outs", kOutput)},
          .results = {many("results", kRankedTensor)},
          .attributes = {needs(kMaps, kMapList), needs(kIterators, kIteratorList),
                         allows("doc", kString), allows("library_call", kString)},
          .regionCount = 1,
          .terminator = "linalg.yield",
          .syntax = "custom<Example>(`{indexing_maps = [], iterator_types = []}`) (`ins` `(` $ins^ `:` type($ins) `)`)? `outs` `(` $outs `:` type($outs) `)` regions (`->` type($results)^)?",
          .parse = parseGeneric,
          .print = printGeneric,
          .verify = verifyGeneric,
          .yieldedTypes = [](const Operation &op, size_t) { return elementsOf(op.group("outs")); },
          .loopCount = loopCountOf,
          .means = {.effects = effectsOfGeneric}});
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
  define(registry, {.name = "tensor.empty",
                    .summary = "A tensor that has a shape, and no defined elements. The operands "
                               "are its dynamic sizes.",
                    .traits = trait::kPure,
                    .operands = {many("sizes", kIndex)},
                    .results = {one("result", kRankedTensor)},
                    .syntax = "`(` $sizes `)` attr-dict `:` type($result)",
                    .verify = [](Verifier &v, const Operation &op) {
                      checkDynamicSizes(v, op, op.operands, "incorrect number of dynamic sizes");
                    }});
}

} // namespace alsp::dialects
