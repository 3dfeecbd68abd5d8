// Before: affine.for %i = 0 to 100 { ... }
// After:  affine.for %i_tile = 0 to 100 step 32 {
//           affine.for %i = %i_tile to min(%i_tile + 32, 100) { ... }
//         }

#include "affine/Simplify.h"
#include "module/Names.h"
#include "polyhedral/Scan.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/LoopBuilder.h"
#include "transforms/loops/Transforms.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// One variable, as tiles and as the points in them.
struct Tiling {
  Extent tiles;
  Extent points;
  /// The tiles start where the points do, and take whole steps of theirs.
  bool isAligned = true;
  std::optional<int64_t> trips;
  int64_t size = 1;

  /// Keeps the points within one tile. Returns what a guard must keep at least zero, if anything.
  std::optional<Expr> confine(MapInputs &inputs, const Value &tile, const Value &point) {
    Expr start = inputs.dimension(tile);
    if (isAligned && trips && *trips % size == 0)
      points.upper.clear();
    if (!isAligned || !trips || *trips >= size || points.upper.empty())
      points.upper.insert(points.upper.begin(), start + tiles.step);
    if (isAligned) {
      points.lower = {start};
    } else if (points.step == 1) {
      llvm::erase_if(points.lower, [&](Expr entry) {
        return llvm::any_of(tiles.lower,
                            [&](Expr each) { return shorten(each) == shorten(entry); });
      });
      points.lower.insert(points.lower.begin(), start);
    } else if (points.lower.size() == 1) {
      points.lower.push_back(aligned(start, points.lower[0], points.step));
    } else {
      return inputs.dimension(point) - start;
    }
    return std::nullopt;
  }
};

/// Returns nothing if the end of a tile may overflow.
std::optional<Tiling> tilingOf(MapInputs &inputs, const LoopView &loop, size_t variable,
                               int64_t size) {
  Extent extent = inputs.leanExtentOf(loop, variable);
  std::optional<int64_t> step = llvm::checkedMul(extent.step, size);
  if (!step || !hasHeadroom(loop, variable, *step))
    return std::nullopt;
  return Tiling{.tiles = {extent.lower, extent.upper, *step},
                .points = extent,
                .trips = loop.nest.variable(loop.id(variable)).trips.asConstant(),
                .size = size};
}

Plan refuseForOverflow(const LoopView &loop, size_t variable) {
  return {
      say("the end of the last tile of ", loop.name(variable), " could overflow",
          loop.nest.variable(loop.id(variable)).start == 0 ? "" : "; normalize the loop first")};
}

int64_t sizeAt(ArrayRef<int64_t> sizes, size_t depth) {
  return sizes[std::min(depth, sizes.size() - 1)];
}

Value tileVariableFor(LoopBuilder &b, const Value &point) {
  return b.value(point.type, module::stemOf(point.name, "tile"));
}

Plan tileParallel(const LoopView &view, ArrayRef<int64_t> sizes) {
  MapInputs inputs(view);
  std::vector<Tiling> tilings;
  for (size_t i = 0; i < view.loop.variables.size(); ++i) {
    std::optional<Tiling> tiling = tilingOf(inputs, view, i, sizeAt(sizes, i));
    if (!tiling)
      return refuseForOverflow(view, i);
    tilings.push_back(std::move(*tiling));
  }
  if (tilings.empty())
    return {"it has no induction variable"};
  return {.apply = [=](LoopBuilder &b) mutable {
    b.inputs = inputs;
    SmallVector<Value> variables;
    for (const Value &variable : view.loop.variables)
      variables.push_back(tileVariableFor(b, variable));
    Op &outer = b.createParallel(variables, view.op.attribute("reductions"));
    std::vector<Extent> tiles;
    std::vector<Extent> points;
    for (auto [tiling, tile, point] :
         llvm::zip(tilings, outer.regions[0].arguments, view.loop.variables)) {
      tiling.confine(b.inputs, tile, point);
      tiles.push_back(tiling.tiles);
      points.push_back(tiling.points);
    }
    b.setBounds(outer, tiles);
    b.setBounds(view.op, points);
    outer.results = b.takeResults(view.op);
    outer.entry().append(view.op);
    b.yield(outer.entry(), module::usesOf(view.op.results));
  }};
}

void makeTiles(LoopBuilder &b, const Band &band, MutableArrayRef<Tiling> tilings) {
  const LoopView &first = band.loops[0];
  MutableArrayRef<Value> results = b.takeResults(first.op);
  Exprs guards;
  Operands values(first.inits);
  Op *outer = nullptr;
  for (auto [tiling, loop] : llvm::zip(tilings, band.loops)) {
    const Value &point = loop.loop.variables[0];
    Op &tiles = b.createFor(tileVariableFor(b, point), first.carried, values);
    tiles.results = outer ? b.partialResults(results) : results;
    if (std::optional<Expr> guard = tiling.confine(b.inputs, tiles.regions[0].arguments[0], point))
      guards.push_back(*guard);
    b.setBounds(tiles, tiling.tiles);
    b.setBounds(loop.op, tiling.points);
    if (outer)
      b.yield(outer->entry(), module::usesOf(tiles.results));
    values = module::usesOf(dialects::ForOp{tiles}.carried());
    b.insertAtStart(tiles.entry());
    outer = &tiles;
  }
  b.insert(first.op);
  b.setInits(first.op, values);
  b.yield(outer->entry(), module::usesOf(first.op.results));
  b.guardBody(band.loops.back().op, guards, {});
}

} // namespace

Plan tile(const LoopView &view, ArrayRef<int64_t> sizes, size_t listed) {
  if (view.isParallel())
    return tileParallel(view, sizes);
  Band band(view);
  size_t count = band.loops.size();
  std::string refusal = count > 1 ? band.whyValuesHoldOrder() : "";
  polyhedral::Schedule::Time time;
  for (auto [depth, id] : llvm::enumerate(band.ids))
    time.push_back(polyhedral::Schedule::Term::blocks(
        polyhedral::LinearForm::of(id),
        llvm::checkedMul(view.nest.variable(id).step, sizeAt(sizes, depth)).value_or(INT64_MAX)));
  if (refusal.empty())
    refusal = band.whyNotInOrder(time);
  if (!refusal.empty())
    return {refusal};

  MapInputs inputs(view);
  std::vector<Tiling> tilings;
  for (auto [depth, loop] : llvm::enumerate(band.loops)) {
    std::optional<Tiling> tiling = tilingOf(inputs, loop, 0, sizeAt(sizes, depth));
    if (!tiling)
      return refuseForOverflow(loop, 0);
    if (!band.valuesInBounds(depth).empty()) {
      // The tiles cover all that the variable can be, whatever the others are.
      tiling->isAligned = false;
      Extent &tiles = tiling->tiles = {.step = tiling->tiles.step};
      std::vector<polyhedral::LinearForm> shadow = shadowOf(view.solver, band.ids, loop.id());
      llvm::erase_if(shadow, [&](const auto &form) { return band.mayOverflow(loop.id(), form); });
      addLimits(tiles, inputs, view, loop.id(), shadow);
      if (tiles.lower.empty() || tiles.upper.empty())
        return {say("the range of ", loop.name(), " cannot be bounded from outside the nest")};
    }
    tilings.push_back(std::move(*tiling));
  }
  Plan plan{.apply = [=](LoopBuilder &b) mutable {
    b.inputs = inputs;
    makeTiles(b, band, tilings);
  }};
  if (listed > count)
    plan.remark =
        say(listed, " sizes are given, but only ", counted(count, "loop"),
            count == 1 ? " is" : " are", " perfectly nested here, so the rest are not used");
  return plan;
}

} // namespace alsp::transforms
