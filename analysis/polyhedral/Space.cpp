#include "polyhedral/Space.h"

#include "ir/Wording.h"
#include "polyhedral/Axes.h"
#include "polyhedral/Bounds.h"
#include "polyhedral/Overlaps.h"
#include "polyhedral/Races.h"

#include <numeric>

namespace alsp::polyhedral {

using ir::say;
using Pair = Space::Pair;

namespace {

constexpr int64_t kMostCells = 32;
constexpr int64_t kUsualSample = 10;
/// Beyond this, coordinates lose their precision as floats.
constexpr int64_t kFurthest = int64_t{1} << 50;
constexpr size_t kMostDistances = 8;
/// A plot asks about each of its cells.
constexpr size_t kBudgetScale = 30;

/// The value nearest to zero, and of two the positive one.
std::optional<int64_t> smallestOf(const Set &set, const LinearForm &form) {
  std::optional<int64_t> above =
      set.where({atMost(0, form)}).rangeOf(form).value_or(Interval()).least;
  std::optional<int64_t> under =
      set.where({below(form, 0)}).rangeOf(form).value_or(Interval()).most;
  return above && (!under || *above <= -*under) ? above : under;
}

Pair directionOf(Pair distance) {
  int64_t length = std::gcd(distance[0], distance[1]);
  return {distance[0] / length, distance[1] / length};
}

/// `%j <= %i`, `%i < %N`, from a form that is at least zero.
std::string spellLimit(const Nest &nest, const LinearForm &form, Id variable) {
  int64_t weight = form.weightOf(variable);
  LinearForm own = LinearForm::of(variable) * weight;
  if (weight > 0)
    return say(nest.spell(own), " >= ", nest.spell(own - form));
  LinearForm last = form - own;
  return (last.constant == 0 && !last.terms.empty()) || nest.variable(variable).step > 1
             ? say(nest.spell(own * -1), " <= ", nest.spell(last))
             : say(nest.spell(own * -1), " < ", nest.spell(last + 1));
}

class Surveyor {
public:
  Surveyor(const Nest &nest, Axes chosen)
      : nest(nest), solver(nest, kBudgetScale), place(chosen.place),
        ids(std::move(chosen.variables)), sample(nest),
        axes(MutableArrayRef(space.axes).take_back(ids.size())) {}

  llvm::Expected<Space> run() {
    System system(nest);
    Set all(solver, system.enter(place));
    space.doubt = system.doubt();
    if (all.isEmpty() == Proof::Yes)
      return llvm::createStringError("there is nothing to draw: this code never runs");
    Set fixed = withSamples(all);
    for (auto [axis, id] : llvm::zip(axes, ids))
      if (!measure(axis, fixed, id))
        return llvm::createStringError(
            say("the range of ", nest.variable(id).name, " cannot be drawn: ",
                space.doubt.empty() ? "it is too large or too complex" : space.doubt));
    space.cells = cellsOf(fixed, ids);
    if (isSpent)
      return llvm::createStringError(say("the nest cannot be drawn: ", kOverBudget));
    findTiles(fixed);
    findLimits(all);
    findHidden();
    findOutOfBounds();
    // Inner loops first, as their distances are the shorter ones.
    SmallVector<Id> around = nest.variablesAround(place);
    for (Index loop = nest.statements.size(); loop-- > 0;)
      if (llvm::any_of(nest.variablesOf(loop),
                       [&](Id id) { return llvm::is_contained(around, id); }))
        findDependences(loop);
    if (isSpent)
      space.dependenceDoubt = kOverBudget;
    return std::move(space);
  }

private:
  /// Fixes each parameter, and first chooses a value for it if it has none.
  Set withSamples(Set set) {
    for (Id id : SmallVector<Id>(set.ids())) {
      if (!nest.variable(id).isParameter())
        continue;
      LinearForm parameter = LinearForm::of(id);
      if (!sample.has(id)) {
        sample.set(id, chooseFor(set, parameter));
        space.samples.push_back(sample.spell(id));
      }
      set = set.where({equal(parameter, *sample.valueOf(id))});
    }
    return set;
  }

  /// Enough to show the shape, with a partial tile after two whole ones.
  int64_t chooseFor(const Set &set, const LinearForm &parameter) const {
    int64_t room = kUsualSample;
    for (Id id : ids)
      room = std::max({room, std::min(tilesOf(nest, id).value_or(Tiles()).size, kFurthest) * 5 / 2,
                       std::min(nest.variable(id).step, kFurthest) * 4});
    Interval range = set.rangeOf(parameter).value_or(Interval());
    int64_t wanted = range.least ? std::clamp(*range.least, int64_t{1}, kFurthest) + room - 1
                     : range.most
                         ? std::min<int64_t>(0, std::max(*range.most, -kFurthest) - room + 1)
                         : room;
    return set.where({atMost(wanted, parameter)})
        .rangeOf(parameter)
        .value_or(Interval())
        .least.value_or(range.most.value_or(wanted));
  }

  bool measure(Space::Axis &axis, const Set &fixed, Id id) {
    Interval range = fixed.rangeOf(LinearForm::of(id)).value_or(Interval());
    if (!range.least || !range.most || *range.least < -kFurthest || *range.most > kFurthest)
      return false;
    const Variable &variable = nest.variable(id);
    axis = {variable.name, *range.least, *range.most};
    bool keepsStep = llvm::all_of(variable.start.terms, [&](LinearForm::Term term) {
      const Variable &outer = nest.variable(term.id);
      return outer.depth == 0 ||
             (outer.kind == Variable::Kind::Loop && nest.depthOf(outer.start) == 0 &&
              outer.step % variable.step == 0);
    });
    axis.pitch = axis.step = keepsStep ? std::min(variable.step, kFurthest) : 1;
    while (axis.cellCount() > kMostCells)
      axis.pitch *= 2;
    return true;
  }

  /// The boxes of a grid that a set meets. `seen` are its variables along the axes.
  std::set<Pair> boxesOf(const Set &set, ArrayRef<Id> seen, Pair origin, Pair size) {
    Set shadow = set.onto(seen);
    std::set<Pair> boxes;
    auto count = [&](size_t i) { return ((space.axes[i].most - origin[i]) / size[i]) + 1; };
    auto meets = [&](int64_t row, int64_t column, int64_t columns) {
      SmallVector<Interval, 2> box;
      for (Id id : shadow.ids()) {
        size_t i = id == seen.back() ? 1 : 0;
        int64_t from = origin[i] + ((i == 0 ? row : column) * size[i]);
        box.push_back({from, from + (size[i] * (i == 0 ? 1 : columns)) - 1});
      }
      Proof answer = shadow.meets(box);
      isSpent |= answer == Proof::Unknown;
      return answer == Proof::Yes;
    };
    for (int64_t row = 0; row < count(0); ++row)
      for (int64_t column = meets(row, 0, count(1)) ? 0 : count(1); column < count(1); ++column)
        if (meets(row, column, 1))
          boxes.insert({row, column});
    return boxes;
  }

  std::set<Pair> cellsOf(const Set &set, ArrayRef<Id> seen) {
    const auto &[rows, columns] = space.axes;
    return boxesOf(set, seen, {rows.least, columns.least}, {rows.pitch, columns.pitch});
  }

  void findTiles(const Set &fixed) {
    for (auto [axis, id] : llvm::zip(axes, ids)) {
      std::optional<Tiles> tiles = tilesOf(nest, id);
      // Tiles that slide with another loop lie on no grid.
      bool isGrid = tiles &&
                    nest.depthOf(tiles->start - (LinearForm::of(tiles->loop) *
                                                 tiles->start.weightOf(tiles->loop))) == 0 &&
                    nest.depthOf(nest.variable(tiles->loop).start) == 0 && tiles->size <= kFurthest;
      std::optional<int64_t> start =
          isGrid ? fixed.rangeOf(tiles->start).value_or(Interval()).least : std::nullopt;
      if (start && *start >= -kFurthest && (axis.most - *start) / tiles->size < kMostCells)
        std::tie(axis.tileStart, axis.tileSize) = std::pair(*start, tiles->size);
    }
    const auto &[rows, columns] = space.axes;
    auto startOf = [](const Space::Axis &axis) {
      return axis.tileSize > 0 ? axis.tileStart : axis.least;
    };
    auto sizeOf = [](const Space::Axis &axis) {
      return axis.tileSize > 0 ? axis.tileSize : axis.most - axis.least + 1;
    };
    if (rows.tileSize > 0 || columns.tileSize > 0)
      space.tiles =
          boxesOf(fixed, ids, {startOf(rows), startOf(columns)}, {sizeOf(rows), sizeOf(columns)});
  }

  void findLimits(const Set &all) {
    SmallVector<Id> kept(ids.begin(), ids.end());
    llvm::copy_if(all.ids(), std::back_inserter(kept),
                  [&](Id id) { return nest.variable(id).isParameter(); });
    for (const LinearForm &form : all.onto(kept).hull()) {
      Space::Limit limit;
      LinearForm rest = form;
      Id innermost = kNone;
      for (auto [weight, id] :
           llvm::zip(MutableArrayRef(limit.weights).take_back(ids.size()), ids)) {
        weight = form.weightOf(id);
        rest = rest - (LinearForm::of(id) * weight);
        innermost = weight != 0 ? id : innermost;
      }
      if (std::optional<int64_t> constant = sample.valueOf(rest); constant && innermost != kNone)
        space.limits.push_back({limit.weights, *constant, spellLimit(nest, form, innermost)});
    }
  }

  void findHidden() {
    SmallVector<Id> around = nest.variablesAround(place);
    for (Id id : around)
      if (!llvm::is_contained(ids, id) &&
          llvm::none_of(around, [&](Id inner) { return isTileOf(id, inner); }))
        space.hidden.push_back(nest.variable(id).name);
  }

  bool isTileOf(Id outer, Id inner) const {
    return tilesOf(nest, inner).value_or(Tiles()).loop == outer;
  }

  bool isInView(const Access &access) const {
    return llvm::is_contained(nest.variablesAround(nest.placeOf(access)), ids.back());
  }

  void markFaulty(const Set &set, ArrayRef<Id> seen, const std::string &message) {
    std::set<Pair> cells = cellsOf(set, seen);
    if (!cells.empty() && !llvm::is_contained(space.faults, message))
      space.faults.push_back(message);
    space.faultyCells.merge(cells);
  }

  void findOutOfBounds() {
    for (const Access &access : nest.accesses) {
      BoundsVerdict verdict = isInView(access) ? checkBounds(solver, access) : BoundsVerdict();
      if (verdict.kind != BoundsVerdict::Kind::Outside || !verdict.proviso.text.empty())
        continue;
      // A subscript that is unknown must not make a point faulty.
      for (const Constraint &breach : faultOf(access)) {
        System system(nest);
        if (!system.enter(access).require({breach}).doubt().empty())
          continue;
        if (Set faults(solver, system); faults.isEmpty() == Proof::No)
          markFaulty(withSamples(faults), ids, verdict.text);
      }
    }
  }

  void findDependences(Index loop) {
    Races races =
        loopPartsOf(*nest.statements[loop].op)->isParallel ? findRaces(solver, loop) : Races();
    std::erase_if(races.found, [](const Race &each) { return !each.proviso.text.empty(); });
    if (!nest.obstaclesIn(loop).empty())
      space.dependenceDoubt = obstacleIn(nest, loop);
    auto visit = [&](const Access &, const Meeting &meeting) {
      if (!isInView(meeting.first) || !isInView(meeting.second))
        return true;
      Overlap overlap(solver, meeting);
      if (overlap.collisions.isEmpty() == Proof::Yes)
        return true;
      if (!overlap.doubt.empty()) {
        space.dependenceDoubt = overlap.doubt;
        return true;
      }
      Set collisions = withSamples(overlap.collisions);
      SmallVector<Id, 2> later;
      for (Id id : ids)
        later.push_back(overlap.pairing.second(nest, LinearForm::of(id)).terms[0].id);
      auto race = llvm::find_if(races.found, [&](const Race &each) {
        return each.write == &overlap.first || each.write == &overlap.second;
      });
      if (race != races.found.end()) {
        markFaulty(collisions, ids, race->message);
        markFaulty(collisions, later, race->message);
      }
      addDistances(collisions, later, race != races.found.end());
      return !isSpent;
    };
    for (Id carrier : nest.variablesOf(loop)) {
      // What a hidden loop carries shows only if it is a race.
      if (races.found.empty() &&
          llvm::none_of(ids, [&](Id id) { return id == carrier || isTileOf(carrier, id); }))
        continue;
      LoopAccesses accesses(solver, loop, carrier);
      size_t cutoffs = solver.cutoffs;
      accesses.forEachMeeting(visit, [&](const Access &) { return !isSpent; });
      isSpent |= solver.cutoffs > cutoffs;
      if (std::string doubt = accesses.doubtAboutBuffers(); !doubt.empty())
        space.dependenceDoubt = doubt;
    }
    if (space.dependenceDoubt.empty() && !solver.premise.empty())
      space.dependenceDoubt = ir::say("these are all only if ", solver.premise.spell());
  }

  /// For each source its shortest distance, unless it has an arrow in that direction already.
  void addDistances(Set collisions, ArrayRef<Id> later, bool isRace) {
    SmallVector<LinearForm, 2> gaps;
    Clause moves;
    for (auto [from, to] : llvm::zip(ids, later)) {
      gaps.push_back(LinearForm::of(to) - LinearForm::of(from));
      moves.append({below(gaps.back(), 0), below(0, gaps.back())});
    }
    collisions = collisions.where(moves);
    std::set<Pair> unseen = cellsOf(collisions, ids);
    for (size_t round = 0; round < kMostDistances && !unseen.empty(); ++round) {
      Set shortest = collisions;
      Pair distance{};
      Clause differs;
      for (auto [each, gap] : llvm::zip(MutableArrayRef(distance).take_back(gaps.size()), gaps)) {
        std::optional<int64_t> length = smallestOf(shortest, gap);
        if (!length)
          return;
        shortest = shortest.where({equal(gap, each = *length)});
        differs.append({below(gap, each), below(each, gap)});
      }
      collisions = collisions.where(differs);
      for (const Space::Dependence &each : space.dependences)
        if (each.isRace == isRace && directionOf(each.distance) == directionOf(distance))
          std::erase_if(unseen, [&](const Pair &cell) { return each.sources.contains(cell); });
      std::set<Pair> sources = cellsOf(shortest, ids);
      std::erase_if(sources, [&](const Pair &cell) { return unseen.erase(cell) == 0; });
      auto known = llvm::find_if(space.dependences, [&](const Space::Dependence &each) {
        return each.distance == distance && each.isRace == isRace;
      });
      if (known != space.dependences.end())
        known->sources.merge(sources);
      else if (!sources.empty())
        space.dependences.push_back({distance, std::move(sources), isRace});
    }
  }

  const Nest &nest;
  Solver solver;
  Index place;
  SmallVector<Id, 2> ids;
  Point sample;
  Space space;
  /// There is one axis for each of `ids`.
  MutableArrayRef<Space::Axis> axes;
  bool isSpent = false;
};

} // namespace

llvm::Expected<Space> spaceAt(const Nest &nest, Index statement) {
  Axes axes = axesFor(nest, statement);
  if (axes.variables.empty())
    return llvm::createStringError("there is no loop here whose bounds are known");
  return Surveyor(nest, std::move(axes)).run();
}

} // namespace alsp::polyhedral
