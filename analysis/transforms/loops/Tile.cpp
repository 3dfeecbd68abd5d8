#include "affine/Simplify.h"
#include "polyhedral/Scan.h"
#include "transforms/loops/Band.h"
#include "transforms/loops/Transforms.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// One variable, as tiles and as the points in them.
struct Tiling {
  /// It has no name yet.
  Extent tiles;
  Extent points;
  /// The tiles start where the points do, and take whole steps of theirs.
  bool isAligned = true;
  std::optional<int64_t> trips;
  int64_t size = 1;

  /// Keeps the points within one tile. Returns what a guard must keep at least zero, if anything.
  std::optional<Expr> confine(Terms &terms) {
    Expr start = terms.dimension(tiles.name);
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
      return terms.dimension(points.name) - start;
    }
    return std::nullopt;
  }
};

/// Nothing if the end of a tile may overflow.
std::optional<Tiling> tilingOf(Terms &terms, const Subject &loop, size_t variable, int64_t size) {
  Extent extent = terms.leanExtentOf(loop, variable);
  std::optional<int64_t> step = llvm::checkedMul(extent.step, size);
  if (!step || !hasHeadroom(loop, variable, *step))
    return std::nullopt;
  return Tiling{.tiles = {"", extent.lower, extent.upper, *step},
                .points = extent,
                .trips = loop.nest.variable(loop.id(variable)).trips.asConstant(),
                .size = size};
}

Plan refuseForOverflow(const Subject &loop, size_t variable) {
  return {
      say("the end of the last tile of ", loop.name(variable), " could overflow",
          loop.nest.variable(loop.id(variable)).start == 0 ? "" : "; normalize the loop first")};
}

int64_t sizeAt(ArrayRef<int64_t> sizes, size_t depth) {
  return sizes[std::min(depth, sizes.size() - 1)];
}

Plan tileParallel(const Subject &subject, ArrayRef<int64_t> sizes) {
  Terms terms(subject.snapshot.context().affine());
  std::vector<Tiling> tilings;
  for (size_t i = 0; i < subject.loop.variables.size(); ++i) {
    std::optional<Tiling> tiling = tilingOf(terms, subject, i, sizeAt(sizes, i));
    if (!tiling)
      return refuseForOverflow(subject, i);
    tilings.push_back(std::move(*tiling));
  }
  if (tilings.empty())
    return {"it has no induction variable"};
  return {.write = [terms, tilings](Rewriter &out) mutable {
    const Subject &loop = out.subject;
    out.unpack(terms);
    std::vector<Extent> tiles;
    std::vector<Extent> points;
    for (Tiling &tiling : tilings) {
      tiling.tiles.name = out.freshWithin(tiling.points.name, "tile");
      tiling.confine(terms);
      tiles.push_back(tiling.tiles);
      points.push_back(tiling.points);
    }
    out.startStatement();
    out.copy({loop.rest.begin, loop.region.begin}, {{loop.bounds, terms.parallelBounds(tiles)}});
    out.open();
    Names results = out.startStatement();
    out.copy(loop.rest, {{loop.bounds, terms.parallelBounds(points)}});
    out.closeWith(results);
  }};
}

void writeTiles(Rewriter &out, const Band &band, Terms &terms, MutableArrayRef<Tiling> tilings) {
  std::vector<text::Edit> edits;
  Exprs guards;
  Names values = spellingsOf(out.subject.inits);
  std::vector<Names> results;
  out.startStatement();
  for (auto [tiling, loop] : llvm::zip(tilings, band.loops)) {
    tiling.tiles.name = out.freshWithin(tiling.points.name, "tile");
    if (std::optional<Expr> guard = tiling.confine(terms))
      guards.push_back(*guard);
    edits.push_back({loop.bounds, terms.forBounds(tiling.points)});
    values = out.openLoop(terms.forBounds(tiling.tiles), values);
    results.push_back(out.startStatement());
  }
  llvm::append_range(edits, out.subject.initsReplaced(values));
  band.copy(out, std::move(edits), {}, guards.empty() ? "" : terms.condition(guards));
  for (const Names &each : llvm::reverse(results))
    out.closeWith(each);
}

} // namespace

Plan tile(const Subject &subject, ArrayRef<int64_t> sizes, size_t listed) {
  if (subject.isParallel())
    return tileParallel(subject, sizes);
  Band band(subject);
  size_t count = band.loops.size();
  std::string refusal = count > 1 ? band.whyValuesHoldOrder() : "";
  for (size_t carrier = 0; carrier + 1 < count && refusal.empty(); ++carrier) {
    polyhedral::Clause oneGoesBack;
    for (size_t depth = carrier + 1; depth < count; ++depth)
      oneGoesBack.push_back(band.goesBack(depth));
    refusal = band.dependenceWhere(carrier, oneGoesBack);
  }
  if (!refusal.empty())
    return {refusal};

  Terms terms(subject.snapshot.context().affine());
  std::vector<Tiling> tilings;
  for (auto [depth, loop] : llvm::enumerate(band.loops)) {
    std::optional<Tiling> tiling = tilingOf(terms, loop, 0, sizeAt(sizes, depth));
    if (!tiling)
      return refuseForOverflow(loop, 0);
    if (!band.valuesInBounds(depth).empty()) {
      // The tiles cover all that the variable can be, whatever the others are.
      tiling->isAligned = false;
      Extent &tiles = tiling->tiles = {.step = tiling->tiles.step};
      std::vector<polyhedral::LinearForm> shadow = shadowOf(subject.solver, band.ids, loop.id());
      llvm::erase_if(shadow, [&](const auto &form) { return band.mayOverflow(loop.id(), form); });
      addLimits(tiles, terms, subject, loop.id(), shadow);
      if (tiles.lower.empty() || tiles.upper.empty())
        return {say("the range of ", loop.name(), " cannot be bounded from outside the nest")};
    }
    tilings.push_back(std::move(*tiling));
  }
  return {.write = [band, terms,
                    tilings](Rewriter &out) mutable { writeTiles(out, band, terms, tilings); },
          .remark = listed <= count ? ""
                                    : say("tile-sizes has ", counted(listed, "size"), ", but only ",
                                          counted(count, "loop"), count == 1 ? " is" : " are",
                                          " perfectly nested here, so the rest are not used")};
}

} // namespace alsp::transforms
