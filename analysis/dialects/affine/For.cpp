#include "dialects/affine/HeaderSlips.h"
#include "dialects/affine/Operands.h"
#include "dialects/affine/Side.h"
#include "syntax/Keywords.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kCarriedMismatch =
    "mismatch between the number of loop-carried values and results";

void parseMapBound(OpParser &p, const Side &side, bool hasKeyword) {
  Offset start = p.offset();
  affine::Map map = parseMapAttribute(p, side.forMap, AttributeKind::AffineMap);
  MapOperands(p).addTo(p, map, "dim operand count and affine map dim count must match",
                       "symbol operand count and affine map symbol count must match");
  if (p.ok() && map.results().size() > 1 && !hasKeyword)
    p.flaw(Code::WrongBoundKeyword, p.since(start),
           say("this ", side.name, " bound has ", map.results().size(), " results, so it needs `",
               side.keyword, "` before it"))
        .inMlir(say(side.name, " loop bound affine map with multiple results requires '",
                    side.keyword, "' prefix"))
        .safeFix(say("Add ", side.keyword), LocalRange::at(start), say(side.keyword, " "));
}

/// What MLIR says if the current token cannot start an attribute. It takes a `(` for the start of a
/// function type.
std::string noAttributeInMlir(const OpParser &p) {
  if (!p.at("("))
    return "expected attribute value";
  return p.peek().is(")") ? "expected '->' in function type" : "expected non-function type";
}

/// (`min` | `max`)? (value | integer | map operands). Returns the number of operands.
int64_t parseBound(OpParser &p, const Side &side) {
  affine::Context &algebra = p.context().affine();
  size_t before = p.op().operands.size();
  Offset start = p.offset();
  bool hasKeyword = parseBoundKeyword(p, side, 0, "expected attribute value");
  rejectMisspelling(p, {"affine_map"}, "expected attribute value");
  auto set = [&](unsigned symbols, affine::Expr expr) {
    p.op().set(side.forMap, Attribute::ofMap(p.context(), algebra.map(0, symbols, expr)),
               p.since(start));
  };
  if (p.at(TokenKind::Value)) {
    Operands values = p.operands();
    if (values.size() > 1)
      p.flaw(Code::OperandCountMismatch, p.since(start),
             say("a bound is one value; for the ", side.keyword, " of several, use a map"))
          .inMlir("expected only one loop bound operand");
    p.addIndices(values);
    set(1, algebra.symbol(0));
  } else if (isAtValueWithoutSigil(p)) {
    p.addIndices(parseValue(p, "expected attribute value"));
    set(1, algebra.symbol(0));
  } else if (p.at(TokenKind::Integer) || p.at("-")) {
    set(0, algebra.constant(p.integer()));
  } else if (p.at("affine_map") || (p.at(TokenKind::Hash) && p.peek().is("("))) {
    parseMapBound(p, side, hasKeyword);
  } else if (p.at(TokenKind::Hash)) {
    Attribute value = p.attribute();
    if (value.is(AttributeKind::Integer))
      set(0, algebra.constant(value.integer()));
    else
      p.expect("(", " in operand list");
  } else {
    bool isOtherAttribute = p.at(TokenKind::String) || p.at(TokenKind::Float) ||
                            p.at(TokenKind::Symbol) || p.at("affine_set") || p.at("{");
    std::string inMlir = isOtherAttribute
                             ? "expected valid affine map representation for loop bounds"
                             : noAttributeInMlir(p);
    p.expected(say("the ", side.name, " bound: a value, an integer or a map")).inMlir(inMlir);
  }
  p.mark(side.listPart, 0, p.since(start));
  p.mark(side.groupPart, 0, p.since(start));
  return static_cast<int64_t>(p.op().operands.size() - before);
}

void checkStep(Reporter &reporter, Attribute step, LocalRange range) {
  if (step.is(AttributeKind::Integer) && step.integer() < 1)
    reporter
        .report(Code::NonPositiveStep, range,
                say("a step must be 1 or more, but this is ", step.integer()))
        .inMlir("expected step to be representable as a positive signed integer");
}

/// `%i =` bound `to` bound (`step` integer)? (`iter_args` carried `->` types)? region dictionary?
void parseAffineFor(OpParser &p) {
  syntax::HeaderStart header(p);
  Value variable = p.argument(p.indexType());
  p.expect("=");
  int64_t lowerCount = parseBound(p, kLower);
  expectTo(p, "expected 'to' between bounds");
  int64_t upperCount = parseBound(p, kUpper);

  Attribute step = Attribute::integer(p.context(), p.indexType(), 1);
  LocalRange stepRange;
  if (acceptKeyword(p, "step", kNoRegionInMlir)) {
    Offset start = p.offset();
    if (!p.at(TokenKind::Integer) && !p.at("-") && !p.at(TokenKind::Hash)) {
      std::string inMlir = noAttributeInMlir(p);
      p.expected("a constant step").inMlir(inMlir);
    }
    step = p.attribute(p.indexType());
    p.mark(PartKind::Step, 0, stepRange = p.since(start));
  }
  checkStep(p, step, stepRange);
  p.op().set("step", step, stepRange);

  Carried carried;
  if (acceptKeyword(p, "iter_args", kNoRegionInMlir)) {
    carried.parse(p);
    p.expect("->");
    TypeList types = p.resultTypeList();
    carried.bind(p, types, kCarriedMismatch);
    p.addResults(types);
  }
  if (!p.at("{"))
    p.expected("`{`").inMlir(kNoRegionInMlir.str());
  if (!p.ok() || p.op().isBroken)
    explainForSlip(p, header);
  p.op().setSegments(p.context(),
                     {lowerCount, upperCount, static_cast<int64_t>(carried.values.size())});
  carried.arguments.insert(carried.arguments.begin(), variable);
  p.region(carried.arguments);
  p.attributes();
}

void printBound(Printer &out, const Operation &op, const Side &side, const MapUse &bound) {
  ArrayRef<affine::Expr> results = bound.map.results();
  if (results.size() == 1 && results[0].constant()) {
    out << *results[0].constant();
  } else if (results.size() == 1 && results[0].kind() == affine::ExprKind::Symbol &&
             bound.map.inputCount() == 1) {
    out << bound.operands[0];
  } else {
    if (results.size() > 1)
      out << side.keyword << " ";
    out << op.attribute(side.forMap);
    printMapOperands(out, bound);
  }
}

void printAffineFor(Printer &out, const Operation &op) {
  Loop loop = *asLoop(op);
  out << " " << loop.variables[0] << " = ";
  printBound(out, op, kLower, loop.lower);
  out << " to ";
  printBound(out, op, kUpper, loop.upper);
  if (loop.steps[0] != 1)
    out << " step " << loop.steps[0];
  if (!op.results.empty())
    printCarried(out << " iter_args", op.regions[0].arguments.drop_front(), op.group("inits"));
  printResultList(out, op);
  (out << " ").region(op, op.regions[0]);
  out.attributes(op, {kLower.forMap, kUpper.forMap, "step"});
}

void verifyBound(Verifier &v, const Operation &op, const Side &side, ArrayRef<Operand> operands) {
  MapUse bound{op.attribute(side.forMap).map(), operands};
  if (bound.map.results().empty())
    v.report(Code::EmptyGroup, op.rangeOf(side.forMap),
             say("the map of the ", side.name, " bound has no result"))
        .inMlir(say("expected ", side.name, " bound map to have at least one result"));
  else if (checkInputCount(v, op, bound, {}))
    checkDimensionsAndSymbols(v, op, bound);
}

void verifyAffineFor(Verifier &v, const Operation &op) {
  if (op.form == Form::Generic)
    checkStep(v, op.attribute("step"), op.rangeOf("step"));
  verifyBound(v, op, kLower, op.group(size_t{0}));
  verifyBound(v, op, kUpper, op.group(1));
  if (op.form == Form::Custom && !op.regions[0].entryLabel)
    return;

  SmallVector<Type> types = op.resultTypes();
  if (listsDiffer(typesOf(op.group(2)), types)) {
    v.report(Code::OperandCountMismatch, resultRange(op),
             say("the loop carries ", toString(typesOf(op.group(2))), ", but its results are ",
                 toString(types)))
        .inMlir(kCarriedMismatch.str());
    return;
  }
  types.insert(types.begin(), Type::index(v.context()));
  ArrayRef<Value> arguments = op.regions[0].arguments;
  checkArguments(v, op, op.regions[0], types,
                 arguments.empty() || !arguments[0].type.isIndex()
                     ? "expected body to have a single index argument for the induction variable"
                     : "mismatch between the number of basic block args and results");
}

void verifyYield(Verifier &v, const Operation &op) {
  checkYield(v, op, op.operands,
             {"parent of yield must have same number of results as the yield operands",
              "types mismatch between yield op and its parent"});
}

LoopParts partsOfAffineFor(const Operation &op) {
  ArrayRef<Value> arguments = op.regions[0].arguments;
  return {.variables = arguments.take_front(),
          .isAffine = true,
          .carried = arguments.drop_front(arguments.empty() ? 0 : 1),
          .inits = op.group("inits")};
}

} // namespace

void addAffineFor(Registry &registry) {
  define(registry,
         {.name = "affine.for",
          .summary =
              "Runs its body in order, from the lower bound up to but without the upper one. "
              "Values in `iter_args` pass from each iteration to the next.",
          .traits = trait::kSometimesPure | trait::kSingleBlock | trait::kImplicitTerminator,
          .operands = {many("lower bound", kIndex), many("upper bound", kIndex),
                       many("inits", kAnyType)},
          .results = {many("results", kAnyType)},
          .attributes = {needs(kLower.forMap, kMap), needs(kUpper.forMap, kMap),
                         needs("step", kIndexConstant)},
          .regionCount = 1,
          .terminator = "affine.yield",
          .syntax =
              "custom<Example>(`%iv`) `=` custom<Example>(`%lower`) `to` custom<Example>(`%upper`) "
              "(`step` custom<Example>(`1`))? (`iter_args` `(` custom<Example>(`%carried = %init`) "
              "`)` `->` `(` type($results)^ `)`)? regions attr-dict",
          .parse = parseAffineFor,
          .print = printAffineFor,
          .verify = verifyAffineFor,
          .means = {.effects = noEffects, .loop = partsOfAffineFor}});
  define(registry, {.name = "affine.yield",
                    .summary = "Ends the body of an affine loop or condition, and hands it values.",
                    .traits = trait::kTerminator,
                    .operands = {many("values", kAnyType)},
                    .parents = {"affine.for", "affine.if", "affine.parallel"},
                    .misplacedInMlir = "only terminates affine.if/for/parallel regions",
                    .syntax = "attr-dict ($values^ `:` type($values))?",
                    .verify = verifyYield});
}

} // namespace alsp::dialects
