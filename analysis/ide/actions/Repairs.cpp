#include "ide/actions/Repairs.h"

#include "ide/actions/AffineRewrite.h"
#include "ide/actions/NestVariables.h"
#include "ide/query/Mentions.h"
#include "ide/query/Types.h"
#include "ide/query/Visible.h"
#include "ir/OpDefinition.h"
#include "ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using document::LocatedOp;
using document::LocatedRegion;

namespace {

/// Keeps the few names that are nearest to a misspelt one.
class Suggestions {
public:
  explicit Suggestions(StringRef written)
      : written(written), most(std::clamp<size_t>(written.ltrim("%@#!^").size() / 3, 1, 3)) {}

  /// Of equally near names, those that suit come first, and then those that were offered first.
  void offer(StringRef name, bool suits = true) {
    constexpr size_t kMostKept = 3;
    if (name.size() > written.size() + most || written.size() > name.size() + most)
      return;
    Candidate candidate{{slipsBetween(written.lower(), name.lower(), most), !suits}, name};
    if (candidate.rank.first > most || name == written ||
        llvm::any_of(best, [&](const Candidate &each) { return each.name == name; }))
      return;
    best.insert(std::ranges::upper_bound(best, candidate.rank, {}, &Candidate::rank), candidate);
    best.truncate(std::min(best.size(), kMostKept));
  }

  std::vector<Fix> fixesAt(Range range) const {
    std::vector<Fix> fixes;
    for (const Candidate &candidate : best)
      if (candidate.rank.first == best[0].rank.first)
        fixes.push_back({say("Change to ", candidate.name), {{range, candidate.name.str()}}});
    return fixes;
  }

private:
  struct Candidate {
    std::pair<size_t, bool> rank;
    StringRef name;
  };
  StringRef written;
  size_t most;
  SmallVector<Candidate> best;
};

void suggestValues(const document::Visit &visit, const Mention &mention, Suggestions &suggestions) {
  const Operand *use = llvm::find_if(
      visit.op->operands, [&](const Operand &operand) { return operand.name == mention.name; });
  forEachVisibleValue(visit.scope, [&](const VisibleValue &value) {
    if (value.number.value_or(0) == mention.number.value_or(0))
      suggestions.offer(value.name.text(),
                        use == visit.op->operands.end() || !differ(use->type, value.facts.type));
  });
}

void suggestNames(const document::Snapshot &snapshot, const document::Visit &visit,
                  const Mention &mention, Suggestions &suggestions) {
  auto offerFrom = [&](const LocatedRegion &body, Form form) {
    body.forEach([&](const LocatedOp &each) {
      if (each.op->form == form && each.op->name.text()[0] == mention.name.text()[0])
        suggestions.offer(each.op->name.text());
    });
  };
  switch (mention.kind) {
  case NameKind::Value:
    suggestValues(visit, mention, suggestions);
    return;
  case NameKind::Label:
    offerFrom(visit.scope.top().body(), Form::Label);
    return;
  case NameKind::Alias:
    offerFrom(visit.scope.at(1).body(), Form::Alias);
    return;
  case NameKind::Symbol:
    for (const LocatedRegion &table : symbolTablesAround(visit.scope))
      table.forEach([&](const LocatedOp &each) {
        if (definesSymbol(*table.owner, *each.op) &&
            spellSymbol(each.op->symbol) == each.op->symbol.text())
          suggestions.offer(each.op->symbol.text());
      });
    return;
  case NameKind::MapInput:
    for (const Mention &input : MentionReader(snapshot).read(visit))
      if (input.kind == mention.kind && input.extent == mention.extent && input.isDefinition())
        suggestions.offer(input.name.text());
    return;
  }
}

std::vector<Fix> respell(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Mention> mention = mentionAt(snapshot, offset);
  if (!mention || mention->target)
    return {};
  Suggestions suggestions(mention->name.text());
  inspect(snapshot, pathTo(snapshot, offset).back(), [&](const document::Visit &visit) {
    suggestNames(snapshot, visit, *mention, suggestions);
  });
  return suggestions.fixesAt(mention->range);
}

std::vector<Fix> nestOrRespell(const document::Snapshot &snapshot, const Diagnostic &problem) {
  std::vector<Fix> fixes = nestDependentVariables(snapshot, problem.range.begin);
  for (Fix &fix : respell(snapshot, problem.range.begin))
    if (llvm::none_of(problem.fixes, [&](const Fix &own) { return own.title == fix.title; }))
      fixes.push_back(std::move(fix));
  return fixes;
}

/// The nearest values of these types, each used once if there are enough. Nothing if one has none.
std::optional<std::string> operandsFor(const document::Snapshot &snapshot, const LocatedOp &owner,
                                       const LocatedRegion &body, ArrayRef<Type> types) {
  llvm::SmallDenseMap<const Node *, SmallVector<std::string>> found;
  forEachValueAtEnd(snapshot, owner, body, [&](const VisibleValue &value) {
    if (size_t wanted = llvm::count(types, value.facts.type);
        wanted > 0 && found[value.facts.type.get()].size() < wanted)
      found[value.facts.type.get()].push_back(value.spelling());
  });
  SmallVector<std::string> names;
  for (Type type : types) {
    SmallVector<std::string> &left = found[type.get()];
    if (left.empty() || !isSpellable(type))
      return std::nullopt;
    names.push_back(left.size() == 1 ? left.back() : left.pop_back_val());
  }
  std::string operands = say(" ", llvm::join(names, ", "), " : ");
  Speller(operands).write(types);
  return operands;
}

text::Edit appendTo(const text::Text &text, const LocatedRegion &body, StringRef statement) {
  Offset closer = body.range().end - 1;
  Range line = text.lineRange(text.lineOf(closer));
  StringRef margin = viewOf(text, {line.begin, closer});
  if (!margin.trim().empty())
    return {Range::at(closer), say(margin.ends_with(" ") ? "" : " ", statement, " ")};
  std::optional<LocatedOp> last = body.last();
  bool hasLine = last && last->op->form != Form::Label &&
                 text.lineOf(last->range().begin) > text.lineOf(body.range().begin);
  return {Range::at(line.begin),
          say(hasLine ? text.indentationAt(last->range().begin) : say(margin, "  "), statement,
              text.lineEnding())};
}

/// One fix for all the regions of the operation that lack their terminator.
std::vector<Fix> addTerminators(const document::Snapshot &snapshot, Offset offset) {
  std::vector<LocatedOp> path = pathTo(snapshot, offset);
  if (!path.empty() && path.back().range().end == offset)
    path.pop_back();
  if (path.empty() || !path.back().op->isModelled() || path.back().op->form != Form::Custom)
    return {};
  const LocatedOp &owner = path.back();
  const Operation &op = *owner.op;
  StringRef name = isFunction(op) ? "return" : op.definition->terminator;
  Fix fix;
  for (const LocatedRegion &body : owner.bodies()) {
    SmallVector<Type> types =
        yieldedTypesOf(op, body.region - op.regions.data()).value_or(SmallVector<Type>());
    if (body.region->hasTerminator || types.empty() ||
        (name != "return" && !name.ends_with("yield")))
      continue;
    std::optional<std::string> operands = operandsFor(snapshot, owner, body, types);
    if (!operands)
      return {};
    fix.title = fix.edits.empty() ? say("Add `", abbreviate(say(name, *operands), 80), "`")
                                  : say("Add `", name, "` to each region");
    fix.edits.push_back(appendTo(snapshot.text(), body, say(name, *operands)));
  }
  return fix.edits.empty() ? std::vector<Fix>() : std::vector{fix};
}

} // namespace

std::vector<Fix> repairsFor(const document::Snapshot &snapshot, const Diagnostic &problem) {
  switch (problem.code) {
  case Code::UndefinedValue:
    return nestOrRespell(snapshot, problem);
  case Code::UndefinedAlias:
  case Code::UndefinedSymbol:
  case Code::UndefinedBlock:
    return respell(snapshot, problem.range.begin);
  case Code::MissingTerminator:
    return addTerminators(snapshot, problem.range.begin);
  case Code::InvalidDimension:
  case Code::InvalidSymbol:
    return rewriteAsAffine(snapshot, problem);
  default:
    return {};
  }
}

} // namespace alsp::ide
