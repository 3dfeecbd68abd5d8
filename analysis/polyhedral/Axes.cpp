#include "polyhedral/Axes.h"

#include "ir/Interfaces.h"

namespace alsp::polyhedral {
namespace {

/// The first of the most deeply nested regions at a statement, within any `affine.if` that is all
/// of it.
Index deepestPlaceOf(const Nest &nest, Index statement) {
  const Statement &outer = nest.statements[statement];
  Index place = outer.isUnderstood ? outer.bodies[0] : outer.place;
  for (Index i = statement + 1; i < outer.end; ++i) {
    const Statement &inner = nest.statements[i];
    if (!inner.isUnderstood)
      continue;
    bool isAll = inner.place == place && controlOf(*inner.op) == ir::Control::IntegerSet &&
                 !inner.op->regions[1].first && nest.childrenOf(inner.parent).size() == 1;
    if (isAll || nest.places[inner.bodies[0]].depth > nest.places[place].depth)
      place = inner.bodies[0];
  }
  return place;
}

} // namespace

std::optional<Tiles> tilesOf(const Nest &nest, Id variable) {
  const Variable &own = nest.variable(variable);
  for (const LinearForm &start : own.lower) {
    for (LinearForm::Term term : start.terms) {
      const Variable &outer = nest.variable(term.id);
      std::optional<int64_t> size = (LinearForm(term.weight) * outer.step).asConstant();
      if (outer.kind == Variable::Kind::Loop && size > 1 &&
          nest.depthOf(outer.start) < outer.depth && llvm::is_contained(own.upper, start + *size))
        return Tiles{term.id, start, *size};
    }
  }
  return std::nullopt;
}

Axes axesFor(const Nest &nest, Index statement) {
  Axes axes{deepestPlaceOf(nest, statement)};
  SmallVector<Id> around = nest.variablesAround(axes.place);
  SmallVector<Id> points = around;
  Id first = nest.variablesOf(statement).empty() ? kNone : nest.variablesOf(statement)[0];
  for (Id id : around) {
    if (std::optional<Tiles> tiles = tilesOf(nest, id)) {
      llvm::erase(points, tiles->loop);
      first = first == tiles->loop ? id : first;
    }
  }
  ArrayRef<Id> rest = ArrayRef(points).drop_until([&](Id id) { return id == first; });
  llvm::append_range(axes.variables,
                     rest.size() >= 2 ? rest.take_front(2) : ArrayRef(points).take_back(2));
  return axes;
}

} // namespace alsp::polyhedral
