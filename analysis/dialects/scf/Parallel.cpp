#include "dialects/Common.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::dialects {
namespace {

constexpr Traits kLoop = trait::kSometimesPure | trait::kSingleBlock | trait::kImplicitTerminator;
constexpr llvm::StringLiteral kForallLists[] = {"staticLowerBound", "staticUpperBound",
                                                "staticStep"};

SmallVector<Value> parseVariables(OpParser &p) {
  SmallVector<Value> variables;
  p.delimited("(", ")", [&] { variables.push_back(p.argument(p.indexType())); });
  return variables;
}

/// variables `=` values `to` values `step` values (`init` values)? (`->` types)? region dictionary?
void parseParallel(OpParser &p) {
  SmallVector<Value> variables = parseVariables(p);
  SmallVector<int64_t> sizes;
  for (StringRef mark : {"=", "to", "step"}) {
    p.expect(mark);
    Operands values = p.operands("(", ")");
    p.addIndices(values);
    sizes.push_back(static_cast<int64_t>(values.size()));
  }
  Operands inits = p.accept("init") ? p.operands("(", ")") : Operands();
  TypeList types = p.arrowTypes();
  p.add(inits, types);
  p.addResults(types);
  sizes.push_back(static_cast<int64_t>(inits.size()));
  p.op().setSegments(p.context(), sizes);
  p.region(variables);
  p.attributes();
}

void printParallel(Printer &out, const Operation &op) {
  (out << " (").list(op.regions[0].arguments);
  for (auto [i, mark] : llvm::enumerate(std::array{"=", "to", "step", "init"}))
    if (!op.group(i).empty())
      (out << ") " << mark << " (").list(op.group(i));
  printArrowTypes(out << ")", op);
  (out << " ").region(op, op.regions[0], /*showsArguments=*/false, /*showsTerminator=*/true);
  out.attributes(op, {});
}

bool checkListLengths(Verifier &v, const Operation &op, size_t variables,
                      ArrayRef<size_t> lengths) {
  if (llvm::all_of(lengths, [&](size_t length) { return length == variables; }))
    return true;
  v.report(Code::OperandCountMismatch, op.nameRange,
           say(counted(variables, "induction variable"), " but ",
               counted(lengths[0], "lower bound"), ", ", counted(lengths[1], "upper bound"),
               " and ", counted(lengths[2], "step")));
  return false;
}

void verifyParallel(Verifier &v, const Operation &op) {
  size_t count = op.regions[0].arguments.size();
  if (!checkListLengths(v, op, count,
                        {op.group(size_t{0}).size(), op.group(1).size(), op.group(2).size()}) ||
      !require(
          v, count > 0, op.nameRange, [] { return "scf.parallel needs an induction variable"; },
          "needs at least one tuple element for lowerBound, upperBound and step"))
    return;
  checkArguments(v, op, op.regions[0], SmallVector<Type>(count, Type::index(v.context())));
  require(v, !listsDiffer(typesOf(op.group(3)), op.resultTypes()), resultRange(op),
          [] { return "each result needs a first value of its type"; });
  for (const Operand &step : op.group(2))
    if (int64_t value = v.facts(step).integer().value_or(1); value < 1)
      v.report(Code::NonPositiveStep, step.range,
               say("a step must be 1 or more, but ", step.spelling(), " is ", value))
          .inMlir("constant step operand must be positive");
}

/// Once each value had its own `scf.reduce(%v) : type region`, and an `scf.yield` came last.
void parseOldReductions(OpParser &p, Offset start, Operand value) {
  SmallVector<std::string> names;
  SmallVector<std::string> types;
  LocalRange firstHeader;
  while (true) {
    p.expect(")");
    WrittenType type = p.colonType();
    p.add(value, type);
    names.push_back(p.spelling(value.range));
    types.push_back(p.spelling(type.range));
    if (names.size() == 1)
      firstHeader = p.since(start);
    else
      p.legacy(p.since(start), ",");
    p.region();
    start = p.since(start).end;
    if (!p.accept("scf.reduce"))
      break;
    p.expect("(");
    value = p.operand();
  }
  p.legacy(firstHeader, say("(", llvm::join(names, ", "), " : ", llvm::join(types, ", "), ")"));
  if (LocalRange yield = p.token().range(); p.accept("scf.yield"))
    p.legacy(StringRef(p.spelling({start, yield.begin})).trim().empty() ? p.since(start) : yield,
             "");
}

/// (`(` values `:` types `)` regions)? dictionary?
void parseReduce(OpParser &p) {
  Offset start = p.offset();
  if (p.accept("(")) {
    Operands values = p.operands();
    if (values.size() == 1 && p.at(")")) {
      parseOldReductions(p, start, values[0]);
      return;
    }
    p.expect(":");
    p.add(values, p.typeList());
    p.expect(")");
    do
      p.region();
    while (p.accept(","));
  }
  p.attributes();
}

void printReduce(Printer &out, const Operation &op) {
  if (!op.operands.empty())
    ((out << "(").list(op.operands) << " : ").list(typesOf(op.operands)) << ")";
  else
    out << out.straySpace();
  for (const Region &body : op.regions)
    (out << (&body == op.regions.begin() ? " " : ", ")).region(op, body, /*showsArguments=*/true);
  out.attributes(op, {});
}

void verifyReduce(Verifier &v, const Operation &op) {
  if (!require(v, op.regions.size() == op.operands.size(), op.nameRange, [&] {
        return say(counted(op.operands.size(), "value"), " but ",
                   counted(op.regions.size(), "region"), ": each value needs one");
      }))
    return;
  checkYield(v, op, op.operands);
  for (auto [value, body] : llvm::zip(op.operands, op.regions))
    checkArguments(v, op, body, {value.type, value.type});
}

/// variables (`in` list | `=` list `to` list `step` list) (`shared_outs` carried `->` types)?
/// region
void parseForall(OpParser &p) {
  Context &context = p.context();
  SmallVector<Value> arguments = parseVariables(p);
  bool isNormal = p.at("in");
  SmallVector<int64_t> sizes;
  for (auto [i, mark] : llvm::enumerate(std::array{"=", isNormal ? "in" : "to", "step"})) {
    Operands values;
    if (isNormal && i != 1)
      p.op().set(kForallLists[i],
                 Attribute::denseArray(context, Type::integer(context, 64),
                                       SmallVector<int64_t>(arguments.size(), i == 0 ? 0 : 1)));
    else if (p.expect(mark))
      values = parseMixedList(p, kForallLists[i], "(", ")");
    p.addIndices(values);
    sizes.push_back(static_cast<int64_t>(values.size()));
  }
  Carried shared;
  if (p.accept("shared_outs")) {
    shared.parse(p);
    TypeList types = p.arrowTypes();
    shared.bind(p, types, "mismatch between out operands and types");
    p.addResults(types);
  }
  sizes.push_back(static_cast<int64_t>(shared.values.size()));
  p.op().setSegments(context, sizes);
  llvm::append_range(arguments, shared.arguments);
  p.region(arguments);
  p.attributes();
}

void printForall(Printer &out, const Operation &op) {
  ArrayRef<Value> arguments = op.regions[0].arguments;
  auto isAll = [&](size_t list, int64_t value) {
    return llvm::all_of(op.attribute(kForallLists[list]).values(),
                        [&](int64_t each) { return each == value; });
  };
  bool isNormal = isAll(0, 0) && isAll(2, 1);
  (out << " (").list(arguments.drop_back(op.results.size())) << ")";
  for (auto [i, mark] : llvm::enumerate(std::array{" = ", isNormal ? " in " : " to ", " step "}))
    if (!isNormal || i == 1)
      printMixedList(out << mark, op.attribute(kForallLists[i]), op.group(i), "(", ")");
  if (!op.results.empty())
    printCarried(out << " shared_outs", arguments.take_back(op.results.size()), op.group(3));
  printResultList(out, op);
  (out << " ")
      .region(op, op.regions[0], /*showsArguments=*/false,
              /*showsTerminator=*/!op.results.empty() && !op.regions[0].statements.empty() &&
                  op.regions[0].statements.back()->is("scf.forall.in_parallel"));
  out.attributes(op, {kForallLists[0], kForallLists[1], kForallLists[2]});
}

void checkMapping(Verifier &v, const Operation &op, size_t variableCount) {
  Attribute mapping = op.attribute("mapping");
  if (!mapping.is(AttributeKind::Array) || mapping.elements().empty())
    return;
  SmallVector<Attribute> entries = mapping.elements();
  if (!require(
          v, llvm::all_of(entries, [](Attribute each) { return each.is(AttributeKind::Dialect); }),
          op.rangeOf("mapping"),
          [] { return "a mapping is a list of devices' dimensions, such as `[#gpu.thread<x>]`"; },
          "attribute 'mapping' failed to satisfy constraint"))
    return;
  // An entry may be a mask instead, and for other dialects than gpu we cannot tell.
  size_t dimensions = llvm::count_if(entries, [](Attribute each) {
    return each.text().starts_with("#gpu.") && !each.text().starts_with("#gpu.mask");
  });
  require(
      v, dimensions <= variableCount && variableCount <= entries.size(), op.rangeOf("mapping"),
      [&] {
        return say("the loop has ", counted(variableCount, "induction variable"),
                   ", and the mapping needs one entry for each");
      },
      "mapping attribute size must match op rank");
}

void verifyForall(Verifier &v, const Operation &op) {
  SmallVector<size_t> lengths;
  for (auto [i, list] : llvm::enumerate(kForallLists)) {
    if (!checkMixedList(v, op, list, op.group(i)))
      return;
    lengths.push_back(op.attribute(list).values().size());
  }
  size_t count = std::max(op.regions[0].arguments.size(), op.results.size()) - op.results.size();
  SmallVector<Type> types(count, Type::index(v.context()));
  llvm::append_range(types, op.resultTypes());
  if (checkListLengths(v, op, count, lengths) && checkArguments(v, op, op.regions[0], types))
    require(v, !listsDiffer(typesOf(op.group(3)), op.resultTypes()), resultRange(op),
            [] { return "each result needs a shared output of its type"; });
  checkMapping(v, op, count);
}

LoopParts partsOfParallel(const Operation &op) {
  return {.variables = op.regions[0].arguments,
          .isParallel = true,
          .lower = op.group("lower bounds"),
          .upper = op.group("upper bounds"),
          .steps = op.group("steps")};
}

LoopParts partsOfForall(const Operation &op) {
  ArrayRef<Value> arguments = op.regions[0].arguments;
  return {.variables = arguments.take_front(op.attribute(kForallLists[0]).values().size()),
          .isParallel = true,
          .lower = op.group(size_t{0}),
          .upper = op.group(1),
          .steps = op.group(2),
          .lowerConstants = op.attribute(kForallLists[0]).values(),
          .upperConstants = op.attribute(kForallLists[1]).values(),
          .stepConstants = op.attribute(kForallLists[2]).values()};
}

} // namespace

void addScfParallel(Registry &registry) {
  define(
      registry,
      {.name = "scf.parallel",
       .summary = "Runs its body once for each point of a box, in any order or all at "
                  "once. scf.reduce combines the iterations' values.",
       .traits = kLoop,
       .operands = {many("lower bounds", kIndex), many("upper bounds", kIndex),
                    many("steps", kIndex), many("inits", kAnyType)},
       .results = {many("results", kAnyType)},
       .regionCount = 1,
       .terminator = "scf.reduce",
       .syntax =
           "` ` `(` custom<Example>(`%ivs`) `)` `=` `(` $lower `)` `to` ` ` `(` $upper `)` `step` "
           "` ` `(` $steps `)` (`init` ` ` `(` $inits^ `)` `->` type($results))? regions attr-dict",
       .parse = parseParallel,
       .print = printParallel,
       .verify = verifyParallel,
       .means = {.effects = noEffects, .loop = partsOfParallel}});
  define(registry,
         {.name = "scf.reduce",
          .summary = "Ends the body of scf.parallel. Each value has a region that combines "
                     "two of its kind.",
          .traits = trait::kTerminator | trait::kSingleBlock,
          .operands = {many("values", kAnyType)},
          .regionCount = kAnyNumber,
          .terminator = "scf.reduce.return",
          .parents = {"scf.parallel"},
          .syntax = "(`(` $values^ `:` type($values) `)` regions)? attr-dict",
          .parse = parseReduce,
          .print = printReduce,
          .verify = verifyReduce,
          .yieldedTypes = [](const Operation &op, size_t region) {
            return SmallVector<Type>{region < op.operands.size() ? op.operands[region].type
                                                                 : Type()};
          }});
  define(registry,
         {.name = "scf.reduce.return",
          .summary = "Gives what a region of scf.reduce makes of its two values.",
          .traits = trait::kTerminator,
          .operands = {one("value", kAnyType)},
          .parents = {"scf.reduce"},
          .syntax = "$value attr-dict `:` type($value)",
          .verify = [](Verifier &v, const Operation &op) { checkYield(v, op, op.operands); }});
  define(registry,
         {.name = "scf.forall",
          .summary = "Runs its body once for each thread of a grid. The threads write "
                     "parts of the shared tensors.",
          .traits = kLoop,
          .operands = {many("lower bounds", kIndex), many("upper bounds", kIndex),
                       many("steps", kIndex), many("outputs", kRankedTensor)},
          .results = {many("results", kAnyType)},
          .attributes = {needs(kForallLists[0], kSizes), needs(kForallLists[1], kSizes),
                         needs(kForallLists[2], kSizes)},
          .regionCount = 1,
          .terminator = "scf.forall.in_parallel",
          .syntax = "` ` `(` custom<Example>(`%ivs`) `)` `in` ` ` `(` custom<Example>(`%upper`) "
                    "`)` (`shared_outs` `(` custom<Example>(`%shared = %init`) `)` `->` `(` "
                    "type($results)^ `)`)? regions attr-dict",
          .parse = parseForall,
          .print = printForall,
          .verify = verifyForall,
          .yieldedTypes = [](const Operation &, size_t) { return SmallVector<Type>(); },
          .means = {.effects = noEffects, .loop = partsOfForall}});
  define(registry,
         {.name = "scf.forall.in_parallel",
          .summary = "Ends the body of scf.forall, with its writes to the shared tensors.",
          .traits = trait::kTerminator | trait::kSingleBlock | trait::kGraphRegion |
                    trait::kNoRegionArguments | trait::kCombinesResults,
          .regionCount = 1,
          .parents = {"scf.forall"},
          .syntax = "regions attr-dict",
          .parse = [](OpParser &p) { p.region(), p.attributes(); },
          .print =
              [](Printer &out, const Operation &op) {
                (out << " ").region(op, op.regions[0]);
                out.attributes(op, {});
              }});
}

} // namespace alsp::dialects
