#include "dialects/Common.h"

namespace alsp::dialects {
namespace {

constexpr Traits kBranching =
    trait::kSometimesPure | trait::kSingleBlock | trait::kNoRegionArguments;

/// condition (`->` types)? region (`else` region)? dictionary?
void parseIf(OpParser &p) {
  p.add(p.operand(), WrittenType{Type::integer(p.context(), 1)});
  p.addResults(p.arrowTypes());
  parseThenElse(p);
}

void printIf(Printer &out, const Operation &op) {
  printResultList(out << " " << op.operands[0], op);
  printThenElse(out, op, {});
}

/// (`->` types)? `no_inline`? region dictionary?
void parseExecute(OpParser &p) {
  p.addResults(p.arrowTypes());
  if (p.accept("no_inline"))
    p.op().set("no_inline", Attribute::unit(p.context()));
  p.region();
  p.attributes();
}

void printExecute(Printer &out, const Operation &op) {
  printArrowTypes(out, op);
  (out << (op.attribute("no_inline") ? " no_inline " : " ")).region(op, op.regions[0]);
  out.attributes(op, {"no_inline"});
}

// The generic form has the default region first. The IR keeps the order of the text, so in a
// custom form it is last.
const Region &defaultRegion(const Operation &op) {
  return op.form == Form::Generic ? op.regions.front() : op.regions.back();
}

/// index dictionary? (`->` types)? (`case` integer region)* `default` region
void parseIndexSwitch(OpParser &p) {
  p.addIndices(p.operand());
  p.attributes();
  if (p.accept("->"))
    p.addResults(p.typeList());
  SmallVector<int64_t> cases;
  while (p.accept("case")) {
    cases.push_back(p.integer());
    p.region();
  }
  p.op().set("cases", Attribute::denseArray(p.context(), Type::integer(p.context(), 64), cases));
  p.expect("default");
  p.region();
}

void printIndexSwitch(Printer &out, const Operation &op) {
  (out << " " << op.operands[0]).attributes(op, {"cases"});
  (out << (op.results.empty() ? "" : " -> ")).list(op.resultTypes()) << out.straySpace();
  const int64_t *value = op.attribute("cases").values().begin();
  for (const Region &body : op.regions) {
    if (&body == &defaultRegion(op))
      continue;
    out.newline();
    out << "case " << *value++ << " ";
    out.region(op, body, /*showsArguments=*/false, /*showsTerminator=*/true);
  }
  out.newline();
  (out << "default ").region(op, defaultRegion(op));
}

void verifyIndexSwitch(Verifier &v, const Operation &op) {
  ArrayRef<int64_t> cases = op.attribute("cases").values();
  if (!require(v, cases.size() + 1 == op.regions.size(), op.nameRange,
               [] { return "there must be a region for each case, and one for the default"; }))
    return;
  SmallVector<int64_t> sorted(cases);
  llvm::sort(sorted);
  const int64_t *repeated = std::adjacent_find(sorted.begin(), sorted.end());
  require(
      v, repeated == sorted.end(), op.nameRange,
      [&] { return say("case ", *repeated, " is given twice"); }, "has duplicate case value");
  for (const Region &body : op.regions) {
    // Only the default region may leave its terminator out.
    bool isUnended = !body.hasTerminator && !(body.last && body.last->isBroken);
    if (checkArguments(v, op, body, {}) && op.results.empty() && op.form == Form::Custom &&
        &body != &defaultRegion(op) && isUnended)
      v.report(Code::MissingTerminator, {body.range.end - 1, body.range.end},
               "a case must end with `scf.yield`");
  }
}

/// Once, it ended `scf.parallel` too.
void parseYield(OpParser &p) {
  p.attributes();
  if (p.at("}") && p.wantedTerminator() == "scf.reduce") {
    p.parseAs("scf.reduce");
    return;
  }
  Operands values = p.operands();
  if (!values.empty() && p.typeColon())
    p.add(values, p.typeList());
}

void verifyScfYield(Verifier &v, const Operation &op) {
  const Parent &parent = v.parent();
  if (parent.name.text() == "scf.while" && parent.regionIndex == 0)
    v.report(Code::MisplacedTerminator, op.nameRange,
             "the first region of scf.while ends with scf.condition");
  else
    checkYield(v, op, op.operands);
}

} // namespace

void addScfBranches(Registry &registry) {
  define(
      registry,
      {.name = "scf.if",
       .summary = "Runs its first region if the condition is true, and otherwise its "
                  "`else` region.",
       .traits = kBranching | trait::kImplicitTerminator,
       .operands = {one("condition", kBoolean)},
       .results = {many("results", kAnyType)},
       .regionCount = 2,
       .terminator = "scf.yield",
       .syntax = "$condition (`->` `(` type($results)^ `)`)? regions (`else` regions)? attr-dict",
       .parse = parseIf,
       .print = printIf,
       .verify =
           [](Verifier &v, const Operation &op) {
             checkThenElse(v, op, "must have an else block if defining values");
           },
       .means = {.effects = noEffects}});
  define(registry, {.name = "scf.execute_region",
                    .summary = "Runs its region once. The region may have several blocks.",
                    .traits = trait::kSometimesPure | trait::kNoRegionArguments,
                    .results = {many("results", kAnyType)},
                    .attributes = {allows("no_inline", kUnit)},
                    .regionCount = 1,
                    .syntax = "(`->` type($results)^)? (`no_inline`)? regions attr-dict",
                    .parse = parseExecute,
                    .print = printExecute,
                    .verify = [](Verifier &v,
                                 const Operation &op) { checkArguments(v, op, op.regions[0], {}); },
                    .means = {.effects = noEffects, .control = Control::Once}});
  define(registry, {.name = "scf.index_switch",
                    .summary = "Runs the region whose case equals an index, or else the default.",
                    .traits = kBranching | trait::kImplicitTerminator,
                    .operands = {one("index", kIndex)},
                    .results = {many("results", kAnyType)},
                    .attributes = {needs("cases", kSizes)},
                    .regionCount = kAnyNumber,
                    .terminator = "scf.yield",
                    .syntax = "$index attr-dict (`->` type($results)^)? (`case` "
                              "custom<Example>(`0`) regions)? `default` regions",
                    .parse = parseIndexSwitch,
                    .print = printIndexSwitch,
                    .verify = verifyIndexSwitch,
                    .means = {.effects = noEffects}});
  define(registry,
         {.name = "scf.yield",
          .summary = "Ends a region of an scf operation, and hands it values.",
          .traits = trait::kTerminator,
          .operands = {many("values", kAnyType)},
          .parents = {"scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"},
          .syntax = "attr-dict ($values^ `:` type($values))?",
          .parse = parseYield,
          .verify = verifyScfYield});
}

} // namespace alsp::dialects
