#include "polyhedral/Lint.h"

#include "affine/Print.h"
#include "dialects/affine/MapUse.h"
#include "dialects/affine/Side.h"
#include "polyhedral/Bounds.h"
#include "polyhedral/Iterations.h"
#include "polyhedral/PartialTile.h"
#include "polyhedral/Races.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::polyhedral {

using namespace ir;

namespace {

class NestLinter {
public:
  NestLinter(const Nest &nest, const text::Text &text) : nest(nest), text(text), solver(nest) {}

  std::vector<Diagnostic> run() {
    std::vector<bool> isDead(nest.places.size());
    const Access *access = nest.accesses.data();
    for (auto [index, statement] : llvm::enumerate(nest.statements)) {
      for (auto [region, body] : llvm::enumerate(statement.bodies))
        isDead[body] = isDead[statement.place] || checkRegion(index, region);
      if (!isDead[statement.place] && (statement.bodies.empty() || !isDead[statement.bodies[0]]))
        checkGroups(index);
      for (; access != std::to_address(nest.accesses.end()) && access->statement == index; ++access)
        if (!isDead[statement.place])
          checkAccess(*access);
      noteCutoffs(index);
    }
    for (auto [index, statement] : llvm::enumerate(nest.statements)) {
      std::optional<LoopParts> loop =
          statement.isUnderstood ? loopPartsOf(*statement.op) : std::nullopt;
      if (loop && loop->isParallel && !isDead[statement.bodies[0]])
        checkRaces(index);
    }
    reportUnchecked(nest.oversized, "it is past a limit of the loop model");
    reportUnchecked(cutOff, kOverBudget);
    return std::move(found);
  }

private:
  Diagnostic &report(Code code, const Statement &statement, Range range, std::string message) {
    Diagnostic &added = found.emplace_back(Diagnostic{code, range, std::move(message)});
    added.operation = statement.op->name;
    added.operationOffset = statement.nameRange().begin;
    return added;
  }

  /// A witness that rests on a premise makes a hint that states it.
  Diagnostic &reportFault(Code proved, Code possible, const Access &access, StringRef witness,
                          const Proviso &proviso) {
    bool isProved = proviso.text.empty();
    // The subscripts of a structured operation are not at its operand, but in what it is.
    const Statement &statement = nest.statements[access.statement];
    Diagnostic &fault = report(isProved ? proved : possible, statement,
                               isStructured(*statement.op) ? statement.nameRange() : access.range,
                               say(isProved ? "" : say("if ", proviso.text, ", "), witness));
    if (!proviso.stop.empty())
      fault.note(proviso.stop, "the program may stop here first");
    return fault;
  }

  void noteCutoffs(Index statement) {
    if (std::exchange(solver.cutoffs, 0) > 0)
      cutOff.push_back(statement);
  }

  void reportUnchecked(ArrayRef<Index> statements, StringRef reason) {
    if (statements.empty())
      return;
    const Statement &first = nest.statements[statements[0]];
    report(Code::NotAnalysed, first, first.nameRange(),
           say("this ", first.op->name, " is not fully checked: ", reason,
               statements.size() == 1
                   ? ""
                   : say("; the same holds for ", counted(statements.size() - 1, "later operation"),
                         " of its nest")));
  }

  void checkAccess(const Access &access) {
    BoundsVerdict verdict = checkBounds(solver, access);
    bool isOutside = verdict.kind == BoundsVerdict::Kind::Outside;
    if (!isOutside && verdict.kind != BoundsVerdict::Kind::Conditional)
      return;
    std::optional<PartialTile> tile = partialTileOf(solver, access, text);
    if (isOutside) {
      Diagnostic &fault = reportFault(Code::OutOfBounds, Code::PossibleOutOfBounds, access,
                                      verdict.text, verdict.proviso);
      if (tile && tile->fix)
        fault.fixes.push_back(std::move(*tile->fix));
    } else if (tile && unclamped.insert(tile->variable).second) {
      Diagnostic &hint = report(
          Code::PartialTile, nest.statements[tile->loop], tile->bound,
          say("in the last tile, ", nest.variable(tile->variable).name, " runs past dimension ",
              tile->dimension, " of ", access.memref,
              tile->condition.empty() ? " if that tile is partial" : " unless " + tile->condition));
      hint.note(access.range, "the access");
      if (tile->fix)
        hint.fixes.push_back(std::move(*tile->fix));
    }
  }

  void checkRaces(Index loop) {
    for (const Race &race : findRaces(solver, loop).found) {
      if (!racy.insert(race.write).second)
        continue;
      reportFault(Code::DataRace, Code::PossibleDataRace, *race.write, race.message, race.proviso)
          .note(race.other->range, race.other == race.write
                                       ? "the same write, in the other iteration"
                                   : race.other->writes() ? "the other write"
                                                          : "the read");
    }
    noteCutoffs(loop);
  }

  /// Returns whether the region never runs.
  bool checkRegion(Index index, size_t region) {
    const Statement &statement = nest.statements[index];
    const Operation &op = *statement.op;
    bool isBranch = controlOf(op) == Control::IntegerSet;
    if (!statement.isUnderstood || (isBranch && !op.regions[region].first) ||
        neverRuns(solver, statement.bodies[region]) != Proof::Yes)
      return false;
    Range name = statement.nameRange();
    if (!isBranch)
      report(Code::NeverRuns, statement, name, say("this loop never runs: ", whyEmpty(index)));
    else if (region == 0)
      report(Code::NeverTaken, statement, name,
             say("this branch is never taken: its condition is false", wherever(statement)));
    else
      report(Code::NeverTaken, statement, elseKeywordOf(statement),
             say("this branch is never taken: the condition is true", wherever(statement)));
    return true;
  }

  Range elseKeywordOf(const Statement &statement) const {
    Range gap{statement.regionRange(0).end, statement.regionRange(1).begin};
    size_t at = text.slice(gap).rfind("else");
    return at == std::string::npos ? Range{gap.end, gap.end + 1}
                                   : Range{0, 4}.shifted(gap.begin + at);
  }

  /// " for %i from 0 to 7", for each variable that the condition reads.
  std::string wherever(const Statement &statement) {
    SmallVector<std::string> ranges;
    SmallVector<LinearForm> forms;
    for (const Clause &clause : nest.places[statement.bodies[0]].guards)
      forms.push_back(clause[0].form);
    for (Id id : namedCausesOf(nest, forms))
      if (std::optional<Interval> range = rangeIn(solver, statement.place, LinearForm::of(id));
          range && (range->least || range->most))
        ranges.push_back(say(nest.variable(id).name, " is ", range->spell()));
    return say(" wherever it is reached", ranges.empty() ? "" : "; here ", listed(ranges));
  }

  std::string whyEmpty(Index loop) {
    for (Id id : nest.variablesOf(loop)) {
      const Variable &variable = nest.variable(id);
      SmallVector<std::string> ends;
      for (const LinearForm &end : variable.upper)
        ends.push_back(nest.spell(end));
      if (std::optional<Interval> trips = tripsOf(solver, loop, id); trips && trips->most == 0)
        return say(variable.name, " starts at ", nest.spell(variable.start),
                   ", which is not below ",
                   ends.size() == 1 ? ends[0] : say("min(", llvm::join(ends, ", "), ")"));
    }
    return "one of its ranges is always empty";
  }

  void checkGroups(Index index) {
    const Statement &statement = nest.statements[index];
    if (statement.extremum.size() > 1)
      checkEntries(statement, statement.extremum,
                   computationOf(*statement.op) == Computation::MapMin,
                   {statement.op->attribute("map").map(), statement.op->operands}, "map");
    std::optional<dialects::Loop> loop =
        statement.isUnderstood ? dialects::asLoop(*statement.op) : std::nullopt;
    for (size_t i = 0; loop && i < loop->variables.size(); ++i) {
      for (const dialects::Side *side : {&dialects::kLower, &dialects::kUpper}) {
        Group group{index, nest.variablesOf(index)[i], side == &dialects::kUpper};
        const dialects::Bounds &bounds = group.isUpper ? loop->upper : loop->lower;
        if (!loopPartsOf(*statement.op)->isParallel)
          checkEntries(statement, group.entries(nest), group.isUpper, bounds, side->forMap, side);
        else
          checkParallelEntries(group, bounds, *side, i);
      }
    }
  }

  Diagnostic &reportSpare(const Statement &statement, LocalRange range, const dialects::MapUse &use,
                          ArrayRef<affine::Expr> spare, ArrayRef<affine::Expr> kept, bool isMin) {
    std::string rest = abbreviate(use.spell(kept));
    return report(Code::RedundantBound, statement, statement.inDocument(range),
                  say(abbreviate(use.spell(spare)),
                      spare.size() == 1 ? " never decides" : " never decide", " this ",
                      isMin ? "min: " : "max: ",
                      kept.size() == 1 ? rest : say(isMin ? "min(" : "max(", rest, ")"),
                      " is never ", isMin ? "larger" : "smaller"));
  }

  /// Returns the entries that never decide, and then the others.
  std::array<SmallVector<affine::Expr>, 2> divide(ArrayRef<affine::Expr> exprs,
                                                  ArrayRef<size_t> spare) {
    std::array<SmallVector<affine::Expr>, 2> halves;
    for (auto [i, expr] : llvm::enumerate(exprs))
      halves[llvm::is_contained(spare, i) ? 0 : 1].push_back(expr);
    return halves;
  }

  /// Checks a map that is written out or named, with its operands after it.
  void checkEntries(const Statement &statement, ArrayRef<LinearForm> entries, bool isMin,
                    const dialects::MapUse &use, StringRef attribute,
                    const dialects::Side *side = nullptr) {
    SmallVector<size_t> spare = spareEntriesOf(solver, statement.place, entries, isMin);
    if (spare.empty())
      return;
    const Operation &op = *statement.op;
    auto [dropped, kept] = divide(use.map.results(), spare);
    LocalRange map = op.rangeOf(attribute);
    Diagnostic &hint = reportSpare(statement, map, use, dropped, kept, isMin);
    if (op.form != Form::Custom)
      return;
    affine::Map rest = use.map.context().map(use.map.dimCount(), use.map.symbolCount(), kept);
    std::string replacement = say("affine_map<", affine::toString(rest), ">");
    if (side && kept.size() == 1) {
      LocalRange group = op.part(side->groupPart);
      map = kept[0].constant() ? group : LocalRange{group.begin, map.end};
      replacement = kept[0].constant() ? say(*kept[0].constant()) : replacement;
    }
    hint.fix(say("Remove ", abbreviate(use.spell(dropped), 60)), statement.inDocument(map),
             replacement);
  }

  void checkParallelEntries(const Group &group, const dialects::Bounds &bounds,
                            const dialects::Side &side, size_t position) {
    const Statement &statement = nest.statements[group.loop];
    const Operation &op = *statement.op;
    SmallVector<size_t> spare =
        spareEntriesOf(solver, statement.place, group.entries(nest), group.isUpper);
    if (spare.empty())
      return;
    auto [dropped, kept] = divide(bounds.group(position), spare);
    auto rangeOf = [&](size_t i) {
      return op.part(side.exprPart, bounds.groupStarts[position] + i);
    };
    LocalRange whole = op.part(side.groupPart, position).orElse(op.rangeOf(side.parallelMap));
    Diagnostic &hint =
        reportSpare(statement, spare.size() == 1 ? rangeOf(spare[0]).orElse(whole) : whole, bounds,
                    dropped, kept, group.isUpper);
    if (op.form != Form::Custom)
      return;
    // Spelled afresh, as it may be a dropped entry that made a name a symbol.
    std::string list = bounds.spellInline(kept);
    hint.fix(say("Remove ", abbreviate(bounds.spell(dropped), 60)), statement.inDocument(whole),
             kept.size() == 1 ? list : say(side.keyword, "(", list, ")"));
  }

  const Nest &nest;
  const text::Text &text;
  Solver solver;
  std::vector<Diagnostic> found;
  llvm::DenseSet<const Access *> racy;
  /// The variables that have a hint about their last tile.
  llvm::DenseSet<Id> unclamped;
  std::vector<Index> cutOff;
};

} // namespace

std::vector<Diagnostic> lint(const Nest &nest, const text::Text &text) {
  return NestLinter(nest, text).run();
}

bool dependsOnContext(const Diagnostic &diagnostic) {
  return llvm::is_contained({Code::OutOfBounds, Code::PossibleOutOfBounds, Code::DataRace,
                             Code::PossibleDataRace, Code::PartialTile},
                            diagnostic.code);
}

} // namespace alsp::polyhedral
