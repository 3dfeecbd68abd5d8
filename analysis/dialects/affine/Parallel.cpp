#include "dialects/affine/HeaderSlips.h"
#include "dialects/affine/Operands.h"
#include "dialects/affine/Side.h"
#include "syntax/Keywords.h"

#include "dialects/affine/InlineForm.h"
#include <numeric>

namespace alsp::dialects {
namespace {

/// `dense<1>` can claim any number of groups in a few bytes.
constexpr int64_t kMaxSplatGroups = 1 << 16;

constexpr llvm::StringLiteral kListEndInMlir = "expected ')' in affine map";

const AttributeRule kGroupSizes{[](Attribute a) {
                                  return a.is(AttributeKind::Dense) && a.type().rank() == 1 &&
                                         a.type().element().isSignless(32) &&
                                         (a.values().size() != 1 ||
                                          a.type().shape()[0] <= kMaxSplatGroups);
                                },
                                "dense i32 elements, one for each induction variable"};
const AttributeRule kSteps{[](Attribute a) { return isArrayOf(a, isI64); }, "an array of i64"};
const AttributeRule kReductionList{
    [](Attribute a) {
      return isArrayOf(a, [](Attribute each) { return kReductions.accepts(each); });
    },
    "an array of reduction kinds"};

/// `(` (expression | (`min` | `max`) `(` expressions `)`),* `)`
void parseBounds(OpParser &p, const Side &side) {
  InlineMap map(p);
  SmallVector<int64_t> sizes;
  auto expression = [&](StringRef endInMlir) {
    Offset start = p.offset();
    map.parseExpr(endInMlir);
    p.mark(side.exprPart, map.results().size() - 1, p.since(start));
    ++sizes.back();
  };
  Offset listStart = p.offset();
  p.delimited("(", ")", [&] {
    Offset start = p.offset();
    map.startGroup();
    sizes.push_back(0);
    if (parseBoundKeyword(p, side, sizes.size() - 1, "use of undeclared identifier"))
      p.delimited("(", ")", [&] { expression(kListEndInMlir); }, " in affine map");
    else
      expression("expected ')'");
    p.mark(side.groupPart, sizes.size() - 1, p.since(start));
  });
  p.mark(side.listPart, 0, p.since(listStart));
  map.addTo(side.parallelMap);

  Context &context = p.context();
  Type type = Type::tensor(context, ArrayRef<int64_t>{static_cast<int64_t>(sizes.size())},
                           Type::integer(context, 32), {});
  p.op().set(side.parallelGroups, Attribute::dense(context, type, sizes), p.since(listStart));
}

/// (`step` `(` constant expressions `)`)?
void parseSteps(OpParser &p, size_t variableCount) {
  SmallVector<int64_t> steps(variableCount, 1);
  LocalRange range;
  if (acceptKeyword(p, "step", kNoRegionInMlir)) {
    steps.clear();
    InlineMap map(p);
    Offset listStart = p.offset();
    p.delimited(
        "(", ")",
        [&] {
          Offset start = p.offset();
          map.parseExpr(kListEndInMlir);
          if (!map.results().back().constant())
            p.fail(Code::InvalidAttribute, p.since(start), "a step must be a constant")
                .inMlir("steps must be constant integers");
          p.mark(PartKind::Step, steps.size(), p.since(start));
          steps.push_back(map.results().back().constant().value_or(1));
        },
        " in affine map");
    p.mark(PartKind::Steps, 0, range = p.since(listStart));
  }
  p.op().set("steps", Attribute::integers(p.context(), steps), range);
}

/// Completes "needs ...", if the type does not suit the kind.
StringRef needOf(StringRef kind, Type type) {
  if (kind == "assign")
    return {};
  if (kind.ends_with("f"))
    return type.isFloat() ? "" : "a float";
  if (!type.isInteger())
    return "an integer";
  if (kind.ends_with("s") && type.signedness() == Signedness::Unsigned)
    return "a signed or signless integer";
  if (kind.ends_with("u") && type.signedness() == Signedness::Signed)
    return "an unsigned or signless integer";
  return {};
}

/// All of them if the type is missing, or suits none.
SmallVector<StringRef> kindsFor(Type type) {
  SmallVector<StringRef> kinds(kReductions.keywords);
  if (type.isFloat() || type.isInteger())
    llvm::erase_if(kinds, [&](StringRef kind) { return !needOf(kind, type).empty(); });
  return kinds;
}

/// (`reduce` `(` strings `)`)? (`->` types)?
void parseReductions(OpParser &p) {
  SmallVector<Attribute> kinds;
  SmallVector<syntax::Token> words;
  LocalRange range;
  if (acceptKeyword(p, "reduce", kNoRegionInMlir)) {
    Offset listStart = p.offset();
    p.expect("(");
    do {
      syntax::Token kind = p.token();
      if (kind.is(TokenKind::Word) && kReductions.find(kind.text))
        p.report(Code::SyntaxError, kind.range(), "a reduction is written in quotes")
            .safeFix("Add the quotes", kind.range(), say("\"", kind.text, "\""));
      p.mark(PartKind::Reduction, kinds.size(), kind.range());
      kinds.push_back(kReductions.parseLeniently(p));
      words.push_back(kind);
    } while (p.accept(","));
    p.expect(")");
    p.mark(PartKind::Reductions, 0, range = p.since(listStart));
  }
  // What a misspelt kind was meant to be depends on its type.
  TypeList results = p.arrowTypes();
  for (auto [i, kind] : llvm::enumerate(kinds))
    if (!kind) {
      kReductions.reject(p, words[i],
                         kindsFor(i < results.types.size() ? results.types[i] : Type()));
      return;
    }
  p.op().set("reductions", Attribute::array(p.context(), kinds), range);
  p.addResults(results);
}

/// `(` variables `) =` bounds `to` bounds steps reductions region dictionary?
void parseAffineParallel(OpParser &p) {
  SmallVector<Value> variables;
  syntax::HeaderStart header(p);
  Offset start = p.offset();
  p.delimited(
      "(", ")", [&] { variables.push_back(p.argument(p.indexType())); }, " in argument list");
  p.mark(PartKind::Variables, 0, p.since(start));
  p.expect("=");
  parseBounds(p, kLower);
  expectTo(p, "expected 'to'");
  parseBounds(p, kUpper);
  parseSteps(p, variables.size());
  parseReductions(p);
  if (!p.at("{"))
    p.expected("`{`").inMlir(kNoRegionInMlir.str());
  if (!p.ok())
    explainParallelSlip(p, header);
  p.region(variables);
  p.attributes();
}

void printBounds(Printer &out, const Side &side, const Bounds &bounds) {
  out << "(";
  for (size_t i = 0; i < bounds.groupCount(); ++i) {
    bool isSingle = bounds.groupSizes[i] == 1;
    out << (i == 0 ? "" : ", ") << (isSingle ? "" : say(side.keyword, "("));
    printInline(out, bounds, bounds.group(i));
    out << (isSingle ? "" : ")");
  }
  out << ")";
}

void printAffineParallel(Printer &out, const Operation &op) {
  Loop loop = *asLoop(op);
  if (!readsBackInline(loop.lower) || !readsBackInline(loop.upper)) {
    out.useGenericForm(op);
    return;
  }
  (out << " (").list(loop.variables) << ") = ";
  printBounds(out, kLower, loop.lower);
  printBounds(out << " to ", kUpper, loop.upper);
  if (llvm::any_of(loop.steps, [](int64_t step) { return step != 1; }))
    (out << " step (").list(loop.steps) << ")";
  for (auto [i, kind] : llvm::enumerate(op.attribute("reductions").elements()))
    out << (i == 0 ? " reduce (\"" : "\", \"") << kReductions.keywordOf(kind);
  out << (op.results.empty() ? "" : "\")");
  printResultList(out, op);
  (out << " ").region(op, op.regions[0]);
  out.attributes(op, {kLower.parallelMap, kLower.parallelGroups, kUpper.parallelMap,
                      kUpper.parallelGroups, "steps", "reductions"});
}

class ParallelCheck {
public:
  ParallelCheck(Verifier &v, const Operation &op)
      : v(v), op(op), variables(op.regions[0].arguments),
        lower(groupSizesOf(op.attribute(kLower.parallelGroups))),
        upper(groupSizesOf(op.attribute(kUpper.parallelGroups))),
        steps(integersOf(op.attribute("steps"))) {}

  void run() {
    SmallVector<Type> indices(variables.size(), Type::index(v.context()));
    if (!checkArguments(v, op, op.regions[0], indices))
      return;
    checkGroupCounts();
    checkGroups(kLower, lower);
    checkGroups(kUpper, upper);
    checkOperands();
    for (auto [i, step] : llvm::enumerate(steps))
      if (step < 1)
        v.report(Code::NonPositiveStep, op.part(PartKind::Step, i).orElse(op.rangeOf("steps")),
                 say("the step of ", nameOf(i), " must be 1 or more, but it is ", step));
    checkReductions();
  }

private:
  std::string nameOf(size_t index) const {
    return index < variables.size() ? variables[index].name.str() : say("variable ", index + 1);
  }

  LocalDiagnostic &reportCount(LocalRange range, std::string message) {
    return v.report(Code::GroupCountMismatch, range, std::move(message))
        .inMlir(say("the number of region arguments (", variables.size(),
                    ") and the number of map groups for lower (", lower.size(),
                    ") and upper bound (", upper.size(), "), and the number of steps (",
                    steps.size(), ") must all match"));
  }

  LocalDiagnostic *checkCount(size_t count, StringRef noun, LocalRange range) {
    if (count == variables.size())
      return nullptr;
    std::string message =
        say(counted(variables.size(), "induction variable"), " but ", counted(count, noun));
    SmallVector<std::string> lacking;
    for (size_t i = count; i < variables.size(); ++i)
      lacking.push_back(nameOf(i));
    if (!lacking.empty())
      message += say(": ", listed(lacking), lacking.size() == 1 ? " has none" : " have none");
    return &reportCount(range, std::move(message));
  }

  void checkBoundCount(const Side &side, ArrayRef<int64_t> sizes) {
    if (LocalDiagnostic *error =
            checkCount(sizes.size(), say(side.name, " bound"), op.rangeOf(side.parallelGroups)))
      error->fixes = regroupings(v, op, /*onlyPlausible=*/false);
  }

  void checkGroupCounts() {
    bool hasSteps = op.form == Form::Generic || !op.part(PartKind::Steps).empty();
    if (lower.size() != variables.size() && upper.size() != variables.size()) {
      // Where the lists agree among themselves, it may be the variables that are wrong.
      bool listsAgree = lower.size() == upper.size() && (!hasSteps || steps.size() == lower.size());
      LocalRange bounds = op.part(PartKind::LowerBounds).through(op.part(PartKind::UpperBounds));
      LocalDiagnostic &error = reportCount(
          (listsAgree ? op.part(PartKind::Variables) : bounds).orElse(op.nameRange),
          say(counted(variables.size(), "induction variable"), " but ",
              counted(lower.size(), "lower bound"), " and ", counted(upper.size(), "upper bound")));
      if (!listsAgree || !hasSteps)
        error.fixes = regroupings(v, op, /*onlyPlausible=*/listsAgree);
      if (listsAgree)
        return;
    } else {
      checkBoundCount(kLower, lower);
      checkBoundCount(kUpper, upper);
    }
    LocalDiagnostic *error = checkCount(steps.size(), "step", op.rangeOf("steps"));
    LocalRange list = op.part(PartKind::Steps);
    if (!error || list.empty() || steps.size() > variables.size())
      return;
    std::string added;
    for (size_t i = steps.size(); i < variables.size(); ++i)
      added += i == 0 ? "1" : ", 1";
    error->fix("Give the rest a step of 1", LocalRange::at(list.end - 1), added);
  }

  void checkGroups(const Side &side, ArrayRef<int64_t> sizes) {
    for (auto [i, size] : llvm::enumerate(sizes))
      if (size < 1)
        v.report(Code::EmptyGroup,
                 op.part(side.groupPart, i).orElse(op.rangeOf(side.parallelGroups)),
                 say("the ", side.name, " bound of ", nameOf(i), " is the ", side.keyword,
                     " of no expressions"))
            .inMlir(say("expected ", side.name, " bound map to have at least one result"));
    int64_t total = std::reduce(sizes.begin(), sizes.end());
    size_t results = op.attribute(side.parallelMap).map().results().size();
    if (total >= 0 && std::cmp_not_equal(total, results))
      v.report(Code::ResultCountMismatch, op.rangeOf(side.parallelGroups),
               say("the ", side.name, " groups ", bracketed(sizes), " add up to ",
                   counted(total, "expression"), ", but the map has ", results))
          .note(op.rangeOf(side.parallelMap), "the map")
          .inMlir(say("expected ", side.name, " bounds map to have ", total, " results"));
  }

  void checkOperands() {
    affine::Map lowerMap = op.attribute(kLower.parallelMap).map();
    affine::Map upperMap = op.attribute(kUpper.parallelMap).map();
    size_t inputs = lowerMap.inputCount() + upperMap.inputCount();
    if (inputs != op.operands.size()) {
      v.report(Code::OperandCountMismatch, rangeOf(op, op.operands),
               say("the bound maps take ", counted(inputs, "operand"), ", but are given ",
                   op.operands.size()));
      return;
    }
    checkDimensionsAndSymbols(v, op, {lowerMap, op.operands.take_front(lowerMap.inputCount())});
    checkDimensionsAndSymbols(v, op, {upperMap, op.operands.drop_front(lowerMap.inputCount())});
  }

  void checkReductions() {
    SmallVector<Attribute> kinds = op.attribute("reductions").elements();
    if (kinds.size() != op.results.size()) {
      LocalRange types = op.part(PartKind::ResultTypes);
      v.report(Code::ReductionCountMismatch,
               op.part(PartKind::Reductions)
                   .orElse(op.form == Form::Custom ? types : op.rangeOf("reductions")),
               say(counted(op.results.size(), "result"), " but ",
                   counted(kinds.size(), "reduction"),
                   ": each result needs one, as in `reduce (\"addf\") -> f32`"))
          .inMlir("a reduction must be specified for each output");
      return;
    }
    for (auto [i, result] : llvm::enumerate(op.results)) {
      StringRef kind = kReductions.keywordOf(kinds[i]);
      if (StringRef need = needOf(kind, result.type); !need.empty())
        v.report(Code::InvalidReduction,
                 op.part(PartKind::Reduction, i).orElse(op.rangeOf("reductions")),
                 say("\"", kind, "\" needs ", need, ", but its result is ", result.type))
            .inMlir("result type cannot match reduction attribute");
    }
  }

  Verifier &v;
  const Operation &op;
  ArrayRef<Value> variables;
  SmallVector<int64_t> lower;
  SmallVector<int64_t> upper;
  SmallVector<int64_t> steps;
};

} // namespace

void addAffineParallel(Registry &registry) {
  define(
      registry,
      {.name = "affine.parallel",
       .summary = "Runs its body once for each point of a box, in any order or all at once. The "
                  "values that the iterations yield are combined by `reduce`.",
       .traits = trait::kSometimesPure | trait::kSingleBlock | trait::kImplicitTerminator,
       .operands = {many("operands", kIndex)},
       .results = {many("results", kAnyType)},
       .attributes = {needs(kLower.parallelMap, kMap), needs(kLower.parallelGroups, kGroupSizes),
                      needs(kUpper.parallelMap, kMap), needs(kUpper.parallelGroups, kGroupSizes),
                      needs("steps", kSteps), needs("reductions", kReductionList)},
       .regionCount = 1,
       .terminator = "affine.yield",
       .syntax =
           "` ` `(` custom<Example>(`%ivs`) `)` `=` `(` custom<Example>(`%lower`) `)` `to` ` ` `(` "
           "custom<Example>(`%upper`) `)` (`step` ` ` `(` custom<Example>(`1`) `)`)? (`reduce` ` ` "
           "`(` custom<Example>(`\"addf\"`) `)` `->` `(` type($results)^ `)`)? regions attr-dict",
       .parse = parseAffineParallel,
       .print = printAffineParallel,
       .verify = [](Verifier &v, const Operation &op) { ParallelCheck(v, op).run(); },
       .means = {.effects = noEffects, .loop = [](const Operation &op) {
                   return LoopParts{
                       .variables = op.regions[0].arguments, .isParallel = true, .isAffine = true};
                 }}});
}

} // namespace alsp::dialects
