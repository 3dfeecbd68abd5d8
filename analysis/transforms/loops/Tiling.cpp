#include "transforms/loops/Tiling.h"

#include "affine/Simplify.h"
#include "module/Names.h"
#include "polyhedral/Scan.h"
#include "transforms/loops/ParameterClamps.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;

namespace {

/// One variable, as tiles and as the points in them.
struct Tiling {
  Extent tiles;
  Extent points;
  /// The tiles start where the points do, and take whole steps of theirs.
  bool isAligned = true;
  std::optional<int64_t> trips;
  int64_t size = 0;
  /// If they are set, these are the bounds of the tiles. In them a variable of the band stands for
  /// the start of its tile.
  std::vector<LinearForm> lowerInTiles;
  std::vector<LinearForm> upperInTiles;
  /// How far a tile may reach beyond the values that the variable takes.
  Wide overhang = 0;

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

class Tiler {
public:
  Tiler(const Band &band, bool keepsParallel)
      : band(band), inputs(band.makeInputs()), keepsParallel(keepsParallel) {}

  /// Works out the bounds for the next variable. Returns why there are none, or an empty string.
  std::string add(int64_t size) {
    size_t depth = tilings.size();
    const LoopView &loop = band.loopAt(depth);
    size_t variable = band.levels[depth].variable;
    if (size == 0) {
      tilings.push_back({.points = band.extentOf(inputs, depth)});
      return {};
    }
    Extent extent = inputs.leanExtentOf(loop, variable);
    std::optional<int64_t> step = llvm::checkedMul(extent.step, size);
    if (!step || !hasHeadroom(loop, variable, *step))
      return say("the end of the last tile of ", band.name(depth), " could overflow",
                 band.model(depth).start == 0 ? "" : "; normalize the loop first");
    Tiling tiling{.tiles = {extent.lower, extent.upper, *step},
                  .points = extent,
                  .trips = band.model(depth).trips.asConstant(),
                  .size = size,
                  .overhang = *step};
    if (!band.valuesInBounds(depth).empty()) {
      tiling.isAligned = false;
      tiling.tiles = {.step = *step};
      if (!followOuterTiles(tiling, depth) && !coverShadow(tiling, depth))
        return say("the range of ", band.name(depth), " cannot be bounded from outside the nest");
    }
    tilings.push_back(std::move(tiling));
    return {};
  }

  void apply(LoopBuilder &b) {
    b.inputs = inputs;
    band.hoist(b);
    const LoopView &first = band.loops[0];
    MutableArrayRef<Value> results = b.takeResults(first.op);
    Operands values(first.inits);
    Op *outer = nullptr;
    for (const SmallVector<size_t> &depths : groupTiles()) {
      const LoopView &loop = band.loopAt(depths[0]);
      SmallVector<Value> variables;
      for (size_t depth : depths)
        variables.push_back(
            b.value(band.variable(depth).type, module::stemOf(band.name(depth), "tile")));
      bool isParallel = keepsParallel && loop.isParallel();
      Op &tiles = isParallel ? b.createParallel(variables, loop.op.attribute("reductions"))
                             : b.createFor(variables[0], first.carried, values);
      tiles.results = outer ? b.partialResults(results) : results;
      std::vector<Extent> extents;
      for (auto [depth, tile] : llvm::zip(depths, tiles.regions[0].arguments))
        extents.push_back(enterTile(b, depth, tile));
      b.setBounds(tiles, extents);
      if (outer)
        b.yield(outer->entry(), module::usesOf(tiles.results));
      if (!isParallel)
        values = module::usesOf(dialects::ForOp{tiles}.carried());
      b.insertAtStart(tiles.entry());
      outer = &tiles;
    }
    ArrayRef<Tiling> left = tilings;
    for (const LoopView &loop : band.loops) {
      ArrayRef<Tiling> own = left.take_front(loop.loop.variables.size());
      left = left.drop_front(own.size());
      if (llvm::any_of(own, std::mem_fn(&Tiling::size)))
        b.setBounds(loop.op,
                    llvm::to_vector<1>(llvm::map_range(own, std::mem_fn(&Tiling::points))));
    }
    b.insert(first.op);
    b.setInits(first.op, values);
    b.yield(outer->entry(), module::usesOf(first.op.results));
    b.guardBody(band.loops.back().op, guards, {});
  }

private:
  /// Bounds the tiles by all that the variable can be within the tiles around them.
  bool followOuterTiles(Tiling &tiling, size_t depth) {
    std::array<std::vector<LinearForm>, 2> sides;
    Wide overhang = 0;
    for (bool isUpper : {false, true}) {
      for (const LinearForm &entry : isUpper ? band.model(depth).upper : band.model(depth).lower) {
        LinearForm bound = entry;
        Wide excess = 0;
        for (auto [id, weight] : entry.terms) {
          if (band.isFixed(id))
            continue;
          size_t outer = llvm::find(band.ids, id) - band.ids.begin();
          if (outer >= depth || tilings[outer].size == 0)
            return false;
          if ((weight > 0) == isUpper)
            bound = bound + (LinearForm(tilings[outer].tiles.step - 1) * weight);
          excess += tilings[outer].overhang * (weight > 0 ? Wide{weight} : -Wide{weight});
          if (excess > INT64_MAX)
            return false;
        }
        ValueRange range = rangeOfBound(band.loopAt(depth), band.ids[depth], entry, isUpper);
        bool fits = isUpper ? range.most + excess + tiling.tiles.step <= INT64_MAX
                            : range.least - excess >= INT64_MIN;
        if ((excess > 0 && !fits) || !inputs.exprOf(band.loops[0], bound))
          return false;
        overhang = std::max(overhang, excess);
        sides[isUpper ? 1 : 0].push_back(bound);
      }
    }
    tiling.overhang += overhang;
    tiling.lowerInTiles = std::move(sides[0]);
    tiling.upperInTiles = std::move(sides[1]);
    return true;
  }

  /// Bounds the tiles by all that the variable can be, whatever the others are.
  bool coverShadow(Tiling &tiling, size_t depth) {
    polyhedral::Id id = band.ids[depth];
    ParameterClamps ranges(band);
    std::vector<LinearForm> limits;
    for (const LinearForm &form : shadowOf(band.loops[0].solver, band.ids, id))
      if (LinearForm limit = loosened(ranges, form, id); ranges.rangeOf(boundIn(limit, id)).fits())
        limits.push_back(limit);
    addLimits(tiling.tiles, inputs, band.loops[0], id, limits);
    return !tiling.tiles.lower.empty() && !tiling.tiles.upper.empty();
  }

  /// The depths of the variables of each new loop.
  std::vector<SmallVector<size_t>> groupTiles() const {
    std::vector<SmallVector<size_t>> groups;
    for (auto [depth, tiling] : llvm::enumerate(tilings)) {
      if (tiling.size == 0)
        continue;
      if (groups.empty() || !keepsParallel ||
          band.levels[groups.back()[0]].loop != band.levels[depth].loop)
        groups.emplace_back();
      groups.back().push_back(depth);
    }
    return groups;
  }

  /// Returns the bounds of a variable's tiles, now that those around them have their variables.
  Extent enterTile(LoopBuilder &b, size_t depth, const Value &tile) {
    Tiling &tiling = tilings[depth];
    for (const LinearForm &form : tiling.lowerInTiles)
      tiling.tiles.lower.push_back(*b.inputs.exprOf(band.loops[0], form));
    for (const LinearForm &form : tiling.upperInTiles)
      tiling.tiles.upper.push_back(*b.inputs.exprOf(band.loops[0], form));
    b.inputs.define(band.ids[depth], b.inputs.dimension(tile));
    if (std::optional<Expr> guard = tiling.confine(b.inputs, tile, band.variable(depth)))
      guards.push_back(*guard);
    return tiling.tiles;
  }

  Band band;
  MapInputs inputs;
  bool keepsParallel;
  std::vector<Tiling> tilings;
  Exprs guards;
};

} // namespace

Plan planTiles(const Band &band, ArrayRef<int64_t> sizes, bool keepsParallel) {
  Tiler tiler(band, keepsParallel);
  for (int64_t size : sizes)
    if (std::string refusal = tiler.add(size); !refusal.empty())
      return {refusal};
  return {.apply = [tiler](LoopBuilder &b) mutable { tiler.apply(b); }};
}

} // namespace alsp::transforms
