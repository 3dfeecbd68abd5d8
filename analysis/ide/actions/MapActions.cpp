#include "ide/actions/Actions.h"

#include "affine/MapResults.h"
#include "affine/Print.h"
#include "affine/Simplify.h"
#include "dialects/affine/Canonical.h"
#include "dialects/affine/Side.h"
#include "ide/query/MapSite.h"
#include "syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;
using dialects::MapUse;
using dialects::OwnedUse;

namespace {

/// Answers from the statements that define the operands, which it looks up as they are asked about.
class SiteOracle final : public dialects::ValueOracle {
public:
  SiteOracle(const document::Snapshot &snapshot, const Site &site) : snapshot(snapshot) {
    learn(site);
  }

  std::optional<MapUse> applyOf(const Operand &operand) override {
    document::Binding binding = bindings.lookup({operand.name, operand.number});
    const document::Definition &definition = binding.definition;
    if (!definition || !definition.op->is("affine.apply") || definition.isForward ||
        definition.mayBeShadowed || binding.facts.isDimension != Proof::Yes)
      return std::nullopt;
    MapUse use{definition.op->attribute("map").map(), definition.op->operands};
    if (use.map.results().size() != 1 || use.map.inputCount() != use.operands.size())
      return std::nullopt;
    learn(sitesAt(snapshot, definition.op->nameRange.begin + definition.shift).back());
    return use;
  }
  std::optional<int64_t> constantOf(const Operand &operand) override {
    return factsOf(operand).integer();
  }
  bool isSymbol(const Operand &operand) override { return factsOf(operand).isSymbol == Proof::Yes; }

private:
  void learn(const Site &site) {
    for (auto [operand, binding] : llvm::zip(site.op->operands, site.operands))
      bindings.try_emplace({operand.name, operand.number}, binding);
  }
  ValueFacts factsOf(const Operand &operand) const {
    return bindings.lookup({operand.name, operand.number}).facts;
  }

  const document::Snapshot &snapshot;
  llvm::DenseMap<std::pair<Name, uint32_t>, document::Binding> bindings;
};

/// A map with its operands, as one stretch of an operation's custom form.
struct UseSite {
  enum class Style : uint8_t { Applied, ForBound, Subscripts, Groups };

  Style style;
  Range range;
  MapUse use;
  /// Where the results are joined by `min` or `max`.
  StringRef keyword;
  SmallVector<int64_t> groupSizes;
  Attribute set;
};

SmallVector<UseSite> usesOf(const Operation &op) {
  using Style = UseSite::Style;
  SmallVector<UseSite> uses;
  StringRef name = op.name.text();
  if (!op.isModelled() || op.form != Form::Custom || !name.consume_front("affine."))
    return uses;
  if (std::optional<dialects::Loop> loop = dialects::asLoop(op)) {
    for (auto [side, bounds] :
         {std::pair(&dialects::kLower, &loop->lower), std::pair(&dialects::kUpper, &loop->upper)})
      uses.push_back({name == "for" ? Style::ForBound : Style::Groups, op.part(side->listPart),
                      *bounds, side->keyword, bounds->groupSizes});
  } else if (name == "apply" || name == "min" || name == "max" || name == "if") {
    const NamedAttribute &entry = *op.findAttribute(name == "if" ? "condition" : "map");
    if (entry.value.map().inputCount() == op.operands.size())
      uses.push_back({Style::Applied,
                      entry.range.through(op.part(PartKind::MapOperands)),
                      {entry.value.map(), op.operands},
                      name == "min" || name == "max" ? name : "",
                      {static_cast<int64_t>(entry.value.map().results().size())},
                      name == "if" ? entry.value : Attribute()});
  } else if (name.ends_with("load") || name.ends_with("store") || name == "prefetch") {
    uses.push_back({Style::Subscripts, op.rangeOf("map"), dialects::accessesOf(op)[0].subscripts});
  }
  return uses;
}

std::string spellInline(const OwnedUse &use, ArrayRef<affine::Expr> exprs) {
  return affine::toString(exprs, [&](affine::Expr input) {
    std::string name = use.operands[use.map.inputPosition(input)].spelling();
    return input.kind() == affine::ExprKind::Symbol ? say("symbol(", name, ")") : name;
  });
}

std::string spellApplied(const UseSite &site, const OwnedUse &use) {
  auto list = [](ArrayRef<Operand> operands) {
    return llvm::join(
        llvm::map_range(operands, [](const Operand &each) { return each.spelling(); }), ", ");
  };
  ArrayRef<Operand> operands = use.operands;
  return say(
      site.set
          ? say("affine_set<", toString(affine::IntegerSet{use.map, site.set.set().isEquality}))
          : say("affine_map<", toString(use.map)),
      ">(", list(operands.take_front(use.map.dimCount())), ")",
      use.map.symbolCount() == 0 ? ""
                                 : say("[", list(operands.drop_front(use.map.dimCount())), "]"));
}

std::string spell(const UseSite &site, const OwnedUse &use) {
  ArrayRef<affine::Expr> results = use.map.results();
  if (site.style == UseSite::Style::Subscripts)
    return say("[", spellInline(use, results), "]");
  if (site.style == UseSite::Style::Groups) {
    SmallVector<std::string> groups;
    for (int64_t size : site.groupSizes) {
      std::string list = spellInline(use, results.take_front(size));
      groups.push_back(size == 1 ? list : say(site.keyword, "(", list, ")"));
      results = results.drop_front(size);
    }
    return say("(", llvm::join(groups, ", "), ")");
  }
  if (site.style == UseSite::Style::Applied)
    return spellApplied(site, use);
  if (results.size() == 1 && !results[0].isBinary() && results[0].kind() != affine::ExprKind::Dim)
    return results[0].constant() ? std::to_string(*results[0].constant())
                                 : use.view().spell(results);
  return say(results.size() == 1 ? "" : say(site.keyword, " "), spellApplied(site, use));
}

/// The parser folds `d0 + 0`, so a map may be simplest as IR and still be long as text.
bool savesOperators(const text::Text &text, const text::Edit &edit) {
  auto count = [](StringRef spelling) {
    return spelling.count('+') + spelling.count('*') + spelling.count(" - ") +
           spelling.count("div ") + spelling.count(" mod ");
  };
  return count(edit.text) < count(text.slice(edit.range));
}

/// Drops the repeats within each group.
OwnedUse withoutRepeats(UseSite &site) {
  SmallVector<affine::Expr> kept;
  unsigned first = 0;
  for (int64_t &size : site.groupSizes) {
    affine::Map group =
        dropRepeatedResults(sliceMap(site.use.map, std::exchange(first, first + size), size));
    llvm::append_range(kept, group.results());
    size = static_cast<int64_t>(group.results().size());
  }
  affine::Map map = site.use.map;
  return {map.context().map(map.dimCount(), map.symbolCount(), kept), site.use.operands};
}

void addUseActions(std::vector<Fix> &actions, const document::Snapshot &snapshot, const Site &owner,
                   UseSite site) {
  SiteOracle oracle(snapshot, owner);
  OwnedUse given = site.use;
  auto editTo = [&](const OwnedUse &changed) {
    return text::Edit{site.range.shifted(owner.shift), spell(site, withoutSpareInputs(changed))};
  };
  auto offer = [&](StringRef title, OwnedUse changed, bool shortens = true) {
    if (changed == given)
      return;
    changed.map = shortens ? shorten(changed.map) : changed.map;
    actions.push_back({title.str(), {editTo(changed)}});
  };
  bool isInline = site.style == UseSite::Style::Subscripts || site.style == UseSite::Style::Groups;
  OwnedUse simpler{shorten(given.map), given.operands};
  if (!isInline)
    offer("Drop unused inputs", withoutSpareInputs(given), /*shortens=*/false);
  else if (text::Edit edit = editTo(simpler);
           simpler != given || savesOperators(snapshot.text(), edit))
    actions.push_back({"Simplify the expressions", {edit}});
  offer("Compose the affine.apply operands", withAppliesComposed(given, oracle));
  offer("Fold the constant operands", withConstantsFolded(given, oracle));
  if (!site.keyword.empty())
    offer(say("Drop repeated entries of the ", site.keyword), withoutRepeats(site),
          /*shortens=*/false);
}

/// Rewrites the results of a map that is written out, in the user's names for its inputs.
void addSimplify(std::vector<Fix> &actions, const text::Text &text, Range written,
                 Attribute value) {
  bool isSet = value.is(AttributeKind::IntegerSet);
  affine::IntegerSet simpler =
      isSet ? simplify(value.set()) : affine::IntegerSet{shorten(value.map())};
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  lexer.seek(written.begin, /*startsLine=*/false, 0);
  if (!lexer.next().text.starts_with("affine_"))
    return;
  SmallVector<StringRef> names;
  for (syntax::Token token = lexer.next(); !token.is("->") && !token.is(":"); token = lexer.next())
    if (token.is(syntax::TokenKind::Word))
      names.push_back(token.text);
  SmallVector<std::string> results;
  for (auto [i, expr] : llvm::enumerate(simpler.constraints.results()))
    results.push_back(toString(expr,
                               [&](affine::Expr input) {
                                 return names[value.map().inputPosition(input)].str();
                               }) +
                      (!isSet                  ? ""
                       : simpler.isEquality[i] ? " == 0"
                                               : " >= 0"));
  text::Edit edit{{lexer.next().offset, written.end}, say("(", llvm::join(results, ", "), ")>")};
  if (simpler.constraints != value.map() || savesOperators(text, edit))
    actions.push_back({isSet ? "Simplify the set" : "Simplify the map", {edit}});
}

void addExtract(std::vector<Fix> &actions, const document::Snapshot &snapshot, const Site &topLevel,
                const MapSite &map) {
  const text::Text &text = snapshot.text();
  std::string stem = map.value.is(AttributeKind::AffineMap) ? "#map" : "#set";
  std::string name = stem;
  for (size_t number = 1; aliasAt(snapshot, map.range.begin, snapshot.context().name(name));
       number += 1 + (number / 16))
    name = say(stem, number);
  // The comments above a function belong to it, so the alias goes above them.
  uint32_t line = text.lineOf(topLevel.range().begin);
  auto isComment = [&](uint32_t number) {
    Range range = text.lineRange(number);
    std::string start = text.slice({range.begin, std::min(range.end, range.begin + 200)});
    return StringRef(start).ltrim().starts_with("//") && !StringRef(start).contains("// -----") &&
           !StringRef(start).contains("IR Dump");
  };
  Offset place = topLevel.range().begin;
  if (place == text.lineRange(line).begin)
    for (; line > 0 && isComment(line - 1); place = text.lineRange(--line).begin) {
    }
  actions.push_back(
      {say("Extract as ", name),
       {{Range::at(place), say(name, " = ", text.slice(map.range), text.lineEnding())},
        {map.range, name}}});
}

} // namespace

std::vector<Fix> mapActions(const document::Snapshot &snapshot, Offset offset) {
  std::vector<Fix> actions;
  std::vector<Site> sites = sitesAt(snapshot, offset);
  if (sites.empty())
    return actions;
  const Site &site = sites.back();
  if (std::optional<MapSite> map = mapAt(snapshot, sites, offset)) {
    const text::Text &text = snapshot.text();
    addSimplify(actions, text, map->definition.value_or(map->range), map->value);
    bool isDefinition =
        site.op->form == Form::Alias && site.op->nameRange.shifted(site.shift) == map->range;
    if (map->definition && !isDefinition)
      actions.push_back(
          {say("Inline ", text.slice(map->range)), {{map->range, text.slice(*map->definition)}}});
    else if (site.op->form != Form::Alias)
      addExtract(actions, snapshot, sites[1], *map);
  }
  // On the operation's name, each of its maps is meant.
  Offset local = offset - site.shift;
  for (const UseSite &use : usesOf(*site.op))
    if (use.range.touches(Range::at(local)) ||
        (site.op->regions.empty() || site.op->nameRange.contains(local)))
      addUseActions(actions, snapshot, site, use);
  return actions;
}

} // namespace alsp::ide
