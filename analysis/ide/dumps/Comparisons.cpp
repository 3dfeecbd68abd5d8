#include "ide/dumps/Comparisons.h"

#include "document/Cancellation.h"
#include "ide/navigation/Functions.h"
#include "ide/query/SymbolTables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace alsp::ide {

using document::LocatedOp;
using execution::Clock;
using execution::Verdict;
using execution::Version;
using ir::say;

namespace {

struct PendingComparison {
  FunctionComparison result;
  Version before;
  Version after;
  /// It is known without an execution.
  bool isDecided = false;
  /// It is left out if nothing has changed.
  bool isOptional = false;
  /// Why a difference need not be the pass's fault, if it need not.
  StringRef excuse;
};

std::vector<FunctionComparison> makeComparisons(MutableArrayRef<PendingComparison> pending,
                                                const ComparisonPlan &plan) {
  // What is left at the end is for stopping, and for writing the answer.
  constexpr int kUsedTenths = 9;
  Clock::duration budget = plan.totalTime / 10 * kUsedTenths;
  Clock::time_point end = Clock::now() + budget;
  std::vector<FunctionComparison> results;
  for (auto [i, each] : llvm::enumerate(pending)) {
    document::pollCancellation();
    if (plan.onProgress)
      plan.onProgress(each.result, i, pending.size());
    Clock::time_point now = Clock::now();
    Clock::duration share =
        plan.timesEach ? budget : (end - now) / (i + 1 < pending.size() ? 2 : 1);
    execution::CompareOptions options{plan.sizes, {plan.steps, plan.megabytes, now + share}};
    if (!each.isDecided)
      static_cast<execution::Comparison &>(each.result) = compare(each.before, each.after, options);
    if (each.result.verdict == Verdict::Differs && !each.excuse.empty()) {
      each.result.verdict = Verdict::Unknown;
      each.result.message += say("; but ", each.excuse);
    }
    if (each.isOptional && each.result.verdict == Verdict::Same)
      continue;
    results.push_back(std::move(each.result));
    if (plan.stopsAtDifference && results.back().verdict == Verdict::Differs)
      break;
  }
  return results;
}

bool isFunctionWithBody(const DumpUnit *unit) {
  return unit && unit->symbol && isCallable(*unit->symbol.op) && !unit->symbol.bodies().empty();
}

/// The `@` may be left out, and in a dump so may the modules.
bool isChosen(StringRef wanted, StringRef name, bool isOfDump) {
  return wanted.empty() || wanted.ltrim('@') == name.ltrim('@') ||
         (isOfDump && name.ends_with(say("::@", wanted.ltrim('@'))));
}

Version versionBefore(const Dump &dump, const execution::Source &source, const LocatedOp &function,
                      size_t end) {
  return {&source, function, [&dump, function, end](ir::Name name) {
            return name == function.op->symbol ? LocatedOp() : dump.findSymbol(name, end);
          }};
}

/// A pass that sees all the callers of a function may rely on the numbers that they pass.
bool mayBeSpecialized(const Dump &dump, const DumpStep &step) {
  const LocatedOp &function = step.after->symbol;
  const DumpSection &section = dump.sections[step.section];
  ir::Attribute visibility = function.op->attribute("sym_visibility");
  if (!visibility.is(ir::AttributeKind::String) || visibility.text() == "public" ||
      StringRef(dump.sections[step.heading].title).contains("func' operation: @") ||
      llvm::all_of(execution::parametersOf(function),
                   [](const execution::Parameter &each) { return each.type.isMemRef(); }))
    return false;
  ArrayRef<Offset> mentions = dump.snapshot.mentionsOf(function.op->symbol);
  Range whole = section.statement.regionRange(0);
  return std::any_of(llvm::lower_bound(mentions, whole.begin),
                     llvm::lower_bound(mentions, whole.end),
                     [&](Offset each) { return !function.range().contains(each); });
}

StringRef excuseFor(const Dump &dump, const DumpStep &step) {
  if (step.mayBeUnrelated)
    return "the passes start again here, so this may be another function of that name";
  if (mayBeSpecialized(dump, step))
    return "it is private, so the pass may rely on what its callers pass";
  return {};
}

} // namespace

std::string FunctionComparison::plainName() const {
  return llvm::join(llvm::split(StringRef(function).ltrim('@'), "::@"), "::");
}

std::vector<FunctionStatement> functionStatementsOf(const document::Snapshot &snapshot) {
  std::vector<FunctionStatement> functions;
  for (NamedFunction &function : functionsOf(snapshot))
    if (function.hasBody)
      for (const LocatedOp &each : document::pathTo(snapshot, function.range.begin))
        if (each.range() == function.range && each.op->isOperation())
          functions.push_back({std::move(function.name), each});
  return functions;
}

Version versionIn(const Dump &dump, const execution::Source &source, const LocatedOp &function) {
  return versionBefore(dump, source, function, dump.sectionAt(function.range().begin) + 1);
}

FunctionPairs compareFiles(const document::Snapshot &before, const document::Snapshot &after,
                           const ComparisonPlan &plan) {
  execution::Source first(before);
  execution::Source second(after);
  std::vector<FunctionStatement> laterFunctions = functionStatementsOf(after);
  llvm::StringMap<LocatedOp> unpaired;
  for (const FunctionStatement &each : laterFunctions)
    unpaired[each.name] = each.statement;
  FunctionPairs pairs;
  std::vector<PendingComparison> pending;
  for (const FunctionStatement &each : functionStatementsOf(before)) {
    LocatedOp partner = unpaired.lookup(each.name);
    unpaired.erase(each.name);
    if (!isChosen(plan.function, each.name, /*isOfDump=*/false))
      continue;
    if (partner)
      pending.push_back({{{}, each.name, symbolRangeOf(after.text(), partner)},
                         {&first, each.statement},
                         {&second, partner}});
    else
      pairs.onlyBefore.push_back(each.name);
  }
  for (const FunctionStatement &each : laterFunctions)
    if (unpaired.contains(each.name) && isChosen(plan.function, each.name, /*isOfDump=*/false))
      pairs.onlyAfter.push_back(each.name);
  pairs.comparisons = makeComparisons(pending, plan);
  return pairs;
}

std::vector<FunctionComparison> comparePasses(const Dump &dump, const ComparisonPlan &plan) {
  execution::Source source(dump.snapshot);
  std::vector<PendingComparison> pending;
  for (const DumpStep &step : dump.steps) {
    if (!isFunctionWithBody(step.before) || !isFunctionWithBody(step.after) ||
        !isChosen(plan.function, step.after->name, /*isOfDump=*/true))
      continue;
    const DumpSection &section = dump.sections[step.heading];
    PendingComparison &each = pending.emplace_back(PendingComparison{
        {{}, step.after->name, section.heading(), step.isUnnamed ? "" : section.pass, true},
        versionBefore(dump, source, step.before->symbol, step.section),
        versionBefore(dump, source, step.after->symbol, step.section + 1),
        section.hasFailed,
        step.isUnnamed,
        excuseFor(dump, step)});
    if (section.hasFailed)
      each.result.message = "the pass failed, and may have left its work half done";
  }
  return makeComparisons(pending, plan);
}

std::string summarize(ArrayRef<FunctionComparison> comparisons, const text::Text &text) {
  if (comparisons.empty())
    return "No function has two versions to compare.";
  SmallVector<std::string> counts;
  for (Verdict verdict :
       {Verdict::Differs, Verdict::Same, Verdict::Rounding, Verdict::Agrees, Verdict::Unknown})
    if (size_t count = std::ranges::count(comparisons, verdict, &FunctionComparison::verdict))
      counts.push_back(say(count, " ", spellingOf(verdict)));
  const auto *culprit =
      std::ranges::find(comparisons, Verdict::Differs, &FunctionComparison::verdict);
  if (culprit == comparisons.end() || !culprit->isOfDump)
    return say(ir::counted(comparisons.size(), "comparison"), ": ", llvm::join(counts, ", "), ".");
  size_t line = text.lineOf(culprit->range.begin) + 1;
  auto unknownCount = std::ranges::count(comparisons.begin(), culprit, Verdict::Unknown,
                                         &FunctionComparison::verdict);
  return say("The first pass that changes what ", culprit->function, " computes is ",
             culprit->pass.empty() ? "one that the dump leaves out, before line "
                                   : say(culprit->pass, ", at line "),
             line, ".",
             unknownCount == 0
                 ? ""
                 : say(" Of the comparisons before it, ", unknownCount, " gave no answer."));
}

} // namespace alsp::ide
