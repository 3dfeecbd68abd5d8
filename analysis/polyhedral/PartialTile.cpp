#include "polyhedral/PartialTile.h"

#include "affine/PrintInline.h"
#include "dialects/affine/MapUse.h"
#include "polyhedral/Reach.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::polyhedral {

using namespace ir;
using affine::Expr;

namespace {

/// A variable of an affine loop around a statement.
struct LoopVariable {
  Index loop = 0;
  size_t position = 0;
  Id id = 0;
};

/// Innermost first.
SmallVector<LoopVariable> affineVariablesAround(const Nest &nest, Index statement) {
  SmallVector<LoopVariable> all;
  for (Index loop = nest.statements[statement].parent; loop != kNone;
       loop = nest.statements[loop].parent)
    for (auto [position, id] : llvm::enumerate(nest.variablesOf(loop)))
      if (loopPartsOf(*nest.statements[loop].op)->isAffine)
        all.push_back({loop, position, id});
  return all;
}

/// Writes expressions of several maps over one list of dimensions and one of symbols.
class JoinedMap {
public:
  explicit JoinedMap(affine::Context &algebra) : algebra(algebra) {}

  Expr dimension(const std::string &name) { return algebra.dim(positionIn(dimensions, name)); }

  Expr add(const dialects::MapUse &use, Expr expr) {
    return affine::fold<Expr>(
        expr,
        [&](Expr leaf) {
          if (leaf.constant())
            return leaf;
          std::string name = use.operands[use.map.inputPosition(leaf)].spelling();
          return leaf.kind() == affine::ExprKind::Symbol || llvm::is_contained(symbols, name)
                     ? algebra.symbol(positionIn(symbols, name))
                     : dimension(name);
        },
        [](Expr whole, Expr lhs, Expr rhs) { return affine::combine(whole.kind(), lhs, rhs); });
  }

  /// Spells it as an entry of a bound group.
  std::string spellInline(Expr expr, llvm::function_ref<bool(StringRef)> marksSymbol) const {
    auto nameOf = [&](Expr input) {
      return affine::isSymbolInput(input) ? symbols[input.position()]
                                          : dimensions[input.position()];
    };
    return affine::toInlineString(expr, nameOf, [&](Expr input) {
      return affine::isSymbolInput(input) && marksSymbol(nameOf(input));
    });
  }

  std::string spellApplied(ArrayRef<Expr> results) const {
    return say("affine_map<",
               affine::toString(algebra.map(dimensions.size(), symbols.size(), results)), ">(",
               llvm::join(dimensions, ", "), ")",
               symbols.empty() ? "" : say("[", llvm::join(symbols, ", "), "]"));
  }

private:
  static unsigned positionIn(SmallVector<std::string> &names, const std::string &name) {
    if (!llvm::is_contained(names, name))
      names.push_back(name);
    return llvm::find(names, name) - names.begin();
  }

  affine::Context &algebra;
  SmallVector<std::string> dimensions;
  SmallVector<std::string> symbols;
};

/// Adds entry `entry` of the tiles' upper bound to the inner loop's, less the start of the tile if
/// `isRelative`.
std::optional<Fix> clampingFix(const Nest &nest, const text::Text &text, LoopVariable inner,
                               Range bound, LoopVariable tiles, size_t entry, bool isRelative) {
  const Operation &op = *nest.statements[inner.loop].op;
  if (op.form != Form::Custom)
    return std::nullopt;
  dialects::Bounds own = dialects::asLoop(op)->upper;
  dialects::Bounds outer = dialects::asLoop(*nest.statements[tiles.loop].op)->upper;
  JoinedMap joined(own.map.context());
  SmallVector<Expr> entries;
  for (Expr expr : own.group(inner.position))
    entries.push_back(joined.add(own, expr));
  Expr limit = joined.add(outer, outer.group(tiles.position)[entry]);
  if (isRelative)
    limit = limit - joined.dimension(nest.variable(tiles.id).name);
  entries.push_back(limit);

  Fix fix{say("End ", nest.variable(inner.id).name, " at ",
              abbreviate(joined.spellInline(limit, [](StringRef) { return false; }), 60), " too")};
  if (!loopPartsOf(op)->isParallel) {
    fix.edits.push_back({bound, say("min ", joined.spellApplied(entries))});
    return fix;
  }
  // One list must name a value either as a symbol throughout, or nowhere.
  std::string added = joined.spellInline(limit, [&](StringRef name) {
    return llvm::none_of(own.operands.take_front(own.map.dimCount()),
                         [&](const Operand &each) { return each.spelling() == name; });
  });
  std::string old = text.slice(bound);
  bool isWrapped = StringRef(old).starts_with("min");
  fix.edits.push_back(
      {bound, say(isWrapped ? StringRef(old).drop_back().str() : "min(" + old, ", ", added, ")")});
  return fix;
}

/// The condition under which the subscript stays below its size. Nothing unless the subscript may
/// pass it now, and never would with `clamp`.
std::optional<std::string> conditionIfCuredBy(Solver &solver, const Access &access,
                                              size_t dimension, const Constraint &clamp) {
  const Nest &nest = solver.nest;
  Constraint breach = atMost(access.sizes[dimension], access.subscripts[dimension]);
  System system(nest);
  system.enter(access).mention(breach.form).mention(clamp.form);
  for (Clause &clause : Reach(solver, access.statement).assumed())
    system.require(std::move(clause));
  Set runs(solver, system);
  Set faults = runs.where({breach});
  if (!system.doubt().empty() || faults.isEmpty() != Proof::No ||
      faults.where({clamp}).isEmpty() != Proof::Yes)
    return std::nullopt;
  Set possible = runs.ontoParameters();
  return possible.minus(faults.ontoParameters()).condition(possible);
}

} // namespace

std::optional<PartialTile> partialTileOf(Solver &solver, const Access &access,
                                         const text::Text &text) {
  const Nest &nest = solver.nest;
  SmallVector<LoopVariable> around = affineVariablesAround(nest, access.statement);
  for (size_t dimension = 0; dimension < access.subscripts.size(); ++dimension) {
    const LinearForm &subscript = access.subscripts[dimension];
    const auto *inner =
        llvm::find_if(around, [&](LoopVariable each) { return subscript.weightOf(each.id) == 1; });
    for (const LoopVariable &tiles : ArrayRef(inner, around.end())) {
      // The inner loop starts at the tile, or else the subscript adds the two.
      bool isRelative = subscript.weightOf(tiles.id) == 1;
      bool startsThere = llvm::any_of(nest.variable(inner->id).lower, [&](const LinearForm &each) {
        return each.weightOf(tiles.id) == 1;
      });
      if (tiles.loop == inner->loop || nest.variable(tiles.id).step == 1 ||
          isRelative == startsThere)
        continue;
      for (auto [entry, end] : llvm::enumerate(nest.variable(tiles.id).upper)) {
        if (!(access.sizes[dimension] - end).asConstant())
          continue;
        LinearForm limit = isRelative ? end - LinearForm::of(tiles.id) : end;
        std::optional<std::string> condition =
            conditionIfCuredBy(solver, access, dimension, below(LinearForm::of(inner->id), limit));
        if (!condition)
          continue;
        const Statement &loop = nest.statements[inner->loop];
        Range bound = loop.inDocument(
            loop.op->part(PartKind::UpperGroup, inner->position).orElse(loop.op->nameRange));
        return PartialTile{inner->loop,
                           inner->id,
                           bound,
                           dimension,
                           std::move(*condition),
                           clampingFix(nest, text, *inner, bound, tiles, entry, isRelative)};
      }
    }
  }
  return std::nullopt;
}

} // namespace alsp::polyhedral
