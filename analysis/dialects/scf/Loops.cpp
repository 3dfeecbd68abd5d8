#include "dialects/Common.h"

namespace alsp::dialects {
namespace {

/// `unsigned`? `%i =` value `to` value `step` value (`iter_args` carried `->` types)? (`:` type)?
/// region dictionary?
void parseFor(OpParser &p) {
  if (p.accept("unsigned"))
    p.op().set("unsignedCmp", Attribute::unit(p.context()));
  Value variable = p.argument({});
  Operands bounds;
  for (StringRef mark : {"=", "to", "step"}) {
    p.expect(mark);
    bounds.push_back(p.operand());
  }
  Carried carried;
  TypeList types;
  if (p.accept("iter_args")) {
    carried.parse(p);
    p.expect("->");
    types = p.resultTypeList();
  }
  WrittenType type = p.at(":") ? p.colonType() : WrittenType{p.indexType()};
  variable.type = type.type;
  p.add(bounds, type);
  carried.bind(p, types, "mismatch in number of loop-carried values and defined values");
  p.addResults(types);
  carried.arguments.insert(carried.arguments.begin(), variable);
  p.region(carried.arguments);
  p.attributes();
}

void printFor(Printer &out, const Operation &op) {
  ArrayRef<Value> arguments = op.regions[0].arguments;
  out << (op.attribute("unsignedCmp") ? " unsigned " : " ") << arguments[0] << " = "
      << op.operands[0] << " to " << op.operands[1] << " step " << op.operands[2];
  if (!op.results.empty())
    printCarried(out << " iter_args", arguments.drop_front(), op.group("inits"));
  printResultList(out, op);
  if (!arguments[0].type.isIndex())
    out << "  : " << arguments[0].type;
  (out << " ").region(op, op.regions[0]);
  out.attributes(op, {"unsignedCmp"});
}

void verifyFor(Verifier &v, const Operation &op) {
  SmallVector<Type> types = typesOf(op.group("inits"));
  if (listsDiffer(types, op.resultTypes())) {
    v.report(Code::OperandCountMismatch, resultRange(op),
             say("the loop carries ", toString(types), ", but its results are ",
                 toString(op.resultTypes())));
    return;
  }
  types.insert(types.begin(), op.operands[0].type);
  checkArguments(v, op, op.regions[0], types);
}

/// carried? `:` function-type region `do` region (`attributes` dictionary)?
void parseWhile(OpParser &p) {
  Carried carried;
  if (p.at("("))
    carried.parse(p);
  p.expect(":");
  auto [inputs, results] = p.functionType();
  carried.bind(p, inputs, "expected as many input types as operands");
  p.addResults(results);
  p.region(carried.arguments);
  p.expect("do");
  p.region();
  p.keywordAttributes();
}

void printWhile(Printer &out, const Operation &op) {
  if (!op.operands.empty())
    printCarried(out << " ", op.regions[0].arguments, op.operands);
  (out << " : ").spell().writeFunctionType(typesOf(op.operands), op.resultTypes());
  (out << " ").region(op, op.regions[0]);
  (out << " do ").region(op, op.regions[1], /*showsArguments=*/true);
  out.attributes(op, {}, "attributes");
}

void verifyWhile(Verifier &v, const Operation &op) {
  checkArguments(v, op, op.regions[0], typesOf(op.operands));
  checkArguments(v, op, op.regions[1], op.resultTypes());
  for (auto [body, wanted] : llvm::zip(op.regions, std::array{"scf.condition", "scf.yield"})) {
    // A terminator that names its parents has its own error, and so has a missing one.
    const Operation *last = body.last;
    if (last && !last->hasLooseNames() && last->isOperation() &&
        (!last->definition ||
         (last->has(trait::kTerminator) == Proof::Yes && last->definition->parents.empty())))
      v.report(Code::MissingTerminator, {body.range.end - 1, body.range.end},
               say("this region of scf.while must end with `", wanted, "`"))
          .inMlir(say("region to terminate with '", wanted, "'"));
  }
}

void verifyCondition(Verifier &v, const Operation &op) {
  if (v.parent().definition && v.parent().regionIndex != 0)
    v.report(Code::MisplacedTerminator, op.nameRange,
             "the `do` region of scf.while ends with scf.yield");
  else
    checkYield(v, op, op.group("values"));
}

LoopParts partsOfFor(const Operation &op) {
  ArrayRef<Value> arguments = op.regions[0].arguments;
  ArrayRef<Operand> range = op.operands.take_front(3);
  size_t count = range[0].type.isIndex() && !op.attribute("unsignedCmp") ? 1 : 0;
  return {.variables = arguments.take_front(),
          .lower = range.slice(0, count),
          .upper = range.slice(1, count),
          .steps = range.slice(2, count),
          .carried = arguments.drop_front(arguments.empty() ? 0 : 1),
          .inits = op.group("inits")};
}

} // namespace

void addScfLoops(Registry &registry) {
  define(registry,
         {.name = "scf.for",
          .summary =
              "Runs its body in order, from the lower bound up to but without the upper one. "
              "The bounds and the step may be any values.",
          .traits = trait::kSometimesPure | trait::kSingleBlock | trait::kImplicitTerminator,
          .operands = {one("lower bound", kIntegerOrIndex), sameAs("upper bound", "lower bound"),
                       sameAs("step", "lower bound"), many("inits", kAnyType)},
          .results = {many("results", kAnyType)},
          .attributes = {allows("unsignedCmp", kUnit)},
          .regionCount = 1,
          .terminator = "scf.yield",
          .syntax = "(`unsigned`)? custom<Example>(`%iv`) `=` $lower `to` $upper `step` $step "
                    "(`iter_args` `(` custom<Example>(`%carried = %init`) `)` `->` `(` "
                    "type($results)^ `)`)? (`:` type($lower)^)? regions attr-dict",
          .parse = parseFor,
          .print = printFor,
          .verify = verifyFor,
          .means = {.effects = noEffects, .loop = partsOfFor}});
  define(registry,
         {.name = "scf.while",
          .summary = "Runs its two regions in turn, until the first ends on a false "
                     "condition.",
          .traits = trait::kSometimesPure | trait::kSingleBlock,
          .operands = {many("inits", kAnyType)},
          .results = {many("results", kAnyType)},
          .regionCount = 2,
          .syntax = "` ` `(` custom<Example>(`%carried = %init`) `)` `:` functional-type(operands, "
                    "results) regions `do` regions attr-dict-with-keyword",
          .parse = parseWhile,
          .print = printWhile,
          .verify = verifyWhile,
          .yieldedTypes =
              [](const Operation &op, size_t region) {
                return region == 0 ? op.resultTypes() : typesOf(op.operands);
              },
          .means = {.effects = [](const Operation &) { return Effects{.mayNotReturn = true}; },
                    .control = Control::Repeat}});
  define(registry, {.name = "scf.condition",
                    .summary = "Hands values to the `do` region of scf.while if the condition is "
                               "true, and otherwise makes them its results.",
                    .traits = trait::kTerminator,
                    .operands = {one("condition", kBoolean), many("values", kAnyType)},
                    .parents = {"scf.while"},
                    .syntax = "`(` $condition `)` attr-dict ($values^ `:` type($values))?",
                    .verify = verifyCondition});
}

} // namespace alsp::dialects
