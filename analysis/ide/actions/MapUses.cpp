#include "ide/actions/MapUses.h"

#include "affine/Print.h"
#include "affine/Walk.h"
#include "dialects/affine/Side.h"
#include "ide/actions/Tidy.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using namespace ir;

namespace {

SmallVector<UseSite, 2> allUsesOf(const Site &site) {
  const Operation &op = *site.op;
  using Style = UseSite::Style;
  SmallVector<UseSite, 2> uses;
  if (!op.isModelled() || op.form != Form::Custom)
    return uses;
  if (std::optional<dialects::Loop> loop = dialects::asLoop(op)) {
    for (auto [side, bounds] :
         {std::pair(&dialects::kLower, &loop->lower), std::pair(&dialects::kUpper, &loop->upper)})
      uses.push_back({isSequentialAffineLoop(op) ? Style::ForBound : Style::Groups,
                      site.inDocument(op.part(side->listPart)), *bounds, side->keyword,
                      bounds->groupSizes});
  } else if (LocalRange operands = op.part(PartKind::MapOperands); !operands.empty()) {
    const NamedAttribute *set = op.findAttribute("condition");
    const NamedAttribute *entry = op.regions.empty() ? op.findAttribute("map") : set;
    if (entry && entry->value.map().inputCount() == op.operands.size())
      uses.push_back({Style::Applied,
                      site.inDocument(entry->range.through(operands)),
                      {entry->value.map(), op.operands},
                      extremumKeywordOf(op),
                      {static_cast<int64_t>(entry->value.map().results().size())},
                      entry == set ? set->value : Attribute()});
  } else if (dialectOf(op.name.text()) == "affine" &&
             op.attribute("map").is(AttributeKind::AffineMap)) {
    for (const dialects::Access &access : dialects::accessesOf(op))
      if (access.subscripts.map == op.attribute("map").map() && uses.empty())
        uses.push_back({Style::Subscripts, site.rangeOf("map"), access.subscripts});
  }
  return uses;
}

/// Building an expression folds two constants unless the result overflows.
bool hasOverflow(affine::Map map) {
  bool found = false;
  forEachPart(map.results(), [&](affine::Expr part) {
    found |= part.isBinary() && part.lhs().constant() && part.rhs().constant();
  });
  return found;
}

std::optional<std::string> spellGroups(const UseSite &site, const dialects::MapUse &use) {
  ArrayRef<affine::Expr> rest = use.map.results();
  SmallVector<std::string> groups;
  for (int64_t size : site.groupSizes) {
    ArrayRef<affine::Expr> group = rest.take_front(size);
    rest = rest.drop_front(size);
    if (!use.canSpellInline(group))
      return std::nullopt;
    std::string list = use.spellInline(group);
    groups.push_back(size == 1 ? list : say(site.keyword, "(", list, ")"));
  }
  return say("(", llvm::join(groups, ", "), ")");
}

std::string spellForBound(const UseSite &site, const dialects::MapUse &use) {
  ArrayRef<affine::Expr> results = use.map.results();
  if (results.size() != 1)
    return say(site.keyword, " ", spellApplied(use));
  if (std::optional<int64_t> value = results[0].constant())
    return std::to_string(*value);
  return results[0].kind() == affine::ExprKind::Symbol ? use.spell(results) : spellApplied(use);
}

} // namespace

std::optional<std::string> UseSite::spell(const dialects::OwnedUse &changed) const {
  dialects::OwnedUse owned = withoutSpareInputs(changed);
  dialects::MapUse view = owned.view();
  if (hasOverflow(view.map))
    return std::nullopt;
  if (style == Style::Applied)
    return spellApplied(view, set);
  if (style == Style::ForBound)
    return spellForBound(*this, view);
  if (style == Style::Groups)
    return spellGroups(*this, view);
  if (!view.canSpellInline(view.map.results()))
    return std::nullopt;
  return say("[", view.spellInline(view.map.results()), "]");
}

std::optional<std::string> UseSite::spellIfChanged(const dialects::OwnedUse &changed) const {
  if (changed == dialects::OwnedUse(use))
    return std::nullopt;
  return spell({tidy(changed.map), changed.operands});
}

SmallVector<UseSite, 2> usesAt(const Site &site, Offset offset) {
  SmallVector<UseSite, 2> uses = allUsesOf(site);
  if (!site.op->regions.empty() && !site.nameRange().contains(offset))
    llvm::erase_if(uses, [&](const UseSite &use) { return !use.range.touches(Range::at(offset)); });
  return uses;
}

std::string spellApplied(const dialects::MapUse &use, Attribute set) {
  auto list = [](ArrayRef<Operand> operands) {
    return llvm::join(
        llvm::map_range(operands, [](const Operand &each) { return each.spelling(); }), ", ");
  };
  ArrayRef<Operand> symbols = use.operands.drop_front(use.map.dimCount());
  return say(set ? say("affine_set<", toString(affine::IntegerSet{use.map, set.set().isEquality}))
                 : say("affine_map<", toString(use.map)),
             ">(", list(use.operands.take_front(use.map.dimCount())), ")",
             symbols.empty() ? "" : say("[", list(symbols), "]"));
}

SiteOracle::SiteOracle(const document::Snapshot &snapshot, const Site &site) : snapshot(snapshot) {
  learn(site);
}

std::optional<dialects::MapUse> SiteOracle::applyOf(const Operand &operand) {
  document::Binding binding = bindingOf(operand);
  const document::Definition &definition = binding.definition;
  if (!definition || computationOf(*definition.op) != Computation::MapValue ||
      definition.isForward || definition.mayBeShadowed || binding.facts.isDimension != Proof::Yes)
    return std::nullopt;
  dialects::MapUse use{definition.op->attribute("map").map(), definition.op->operands};
  if (use.map.results().size() != 1 || use.map.inputCount() != use.operands.size())
    return std::nullopt;
  // An apply that has an error of its own would bring that error along.
  Site apply = sitesAt(snapshot, definition.nameRange().begin).back();
  for (auto [position, input] : llvm::enumerate(apply.operands))
    if (!input.definition || input.definition.isForward ||
        (position < use.map.dimCount() ? input.facts.isDimension : input.facts.isSymbol) ==
            Proof::No)
      return std::nullopt;
  learn(apply);
  return use;
}

std::optional<int64_t> SiteOracle::constantOf(const Operand &operand) {
  return bindingOf(operand).facts.integer();
}

bool SiteOracle::isSymbol(const Operand &operand) {
  return bindingOf(operand).facts.isSymbol == Proof::Yes;
}

void SiteOracle::learn(const Site &site) {
  for (auto [operand, binding] : llvm::zip(site.op->operands, site.operands))
    bindings.try_emplace({operand.name, operand.number}, binding);
}

document::Binding SiteOracle::bindingOf(const Operand &operand) const {
  return bindings.lookup({operand.name, operand.number});
}

} // namespace alsp::ide
