// Before: affine.for %i = 0 to 100 { ... }
// After:  affine.for %i_tile = 0 to 100 step 32 {
//           affine.for %i = %i_tile to min(%i_tile + 32, 100) { ... }
//         }
//
// This file chooses the loops to tile, and `Tiling.h` makes their bounds.

#include "transforms/loops/Tiling.h"
#include "transforms/loops/Transforms.h"

#include "llvm/Support/CheckedArithmetic.h"

#include <tuple>

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;
using polyhedral::Schedule;

namespace {

class TileChooser {
public:
  TileChooser(const Band &whole, ArrayRef<int64_t> sizes, bool reassociates)
      : whole(whole), solver(whole.loops[0].solver), sizes(sizes), reassociates(reassociates) {}

  Plan choose() {
    size_t end = sizes.size();
    while (sizes[end - 1] == 0)
      --end;
    polyhedral::Premise before = solver.premise;
    Plan all = attempt(0, end);
    if (all.refusal.empty())
      return all;

    // The tiles of one loop alone change no order, so they are no answer to a wish for more.
    size_t wanted = namesOf(0, end).size();
    size_t fewest = std::min<size_t>(wanted, 2);
    std::optional<Merit> most;
    Plan best = all;
    polyhedral::Premise premise = before;
    for (size_t from = 0; from < end; ++from) {
      for (size_t to = from + 1; whole.levels[from].variable == 0 && to <= end; ++to) {
        SmallVector<std::string> names = namesOf(from, to);
        Merit merit = meritOf(from, to, names.size() == wanted);
        if (sizes[to - 1] == 0 || names.size() < fewest || merit <= most)
          continue;
        solver.premise = before;
        Plan plan = from == 0 && to == end ? all : attempt(from, to);
        if (!plan.refusal.empty())
          break;
        if (names.size() < wanted)
          plan.remark = say("only ", listed(names), " are tiled: ", all.refusal);
        most = merit;
        best = std::move(plan);
        premise = solver.premise;
      }
    }
    solver.premise = premise;
    return best;
  }

private:
  SmallVector<std::string> namesOf(size_t from, size_t to) const {
    SmallVector<std::string> names;
    for (size_t depth = from; depth < to; ++depth)
      if (sizes[depth] != 0)
        names.push_back(say(whole.name(depth)));
    return names;
  }

  /// Best is a choice with all the loops that have a size, then one with the most loops that get
  /// several tiles, then one with the fewest that get a single tile, and then the outermost.
  using Merit = std::tuple<bool, int, int>;

  Merit meritOf(size_t from, size_t to, bool isComplete) const {
    int divided = 0;
    int single = 0;
    for (size_t depth = from; depth < to; ++depth)
      if (sizes[depth] != 0)
        ++(whole.model(depth).trips.asConstant().value_or(INT64_MAX) > sizes[depth] ? divided
                                                                                    : single);
    return {isComplete, divided, -single};
  }

  /// Tiles the variables from one depth to below another, within the loops around them.
  Plan attempt(size_t from, size_t to) const {
    Band band(whole.loopAt(from), to - from);
    SmallVector<int64_t> own(sizes.slice(from, to - from));
    own.resize(band.ids.size(), 0);
    bool keepsParallel = true;
    std::string refusal = to - from > 1 ? band.whyValuesHoldOrder(reassociates) : "";
    if (refusal.empty())
      refusal = band.whyBoundsHoldOrder();
    if (!refusal.empty())
      return {refusal};
    polyhedral::Premise before = solver.premise;
    refusal = whyNotTiled(band, own, keepsParallel);
    // A loop may be parallel only within the loops around it, which its tiles would leave.
    if (!refusal.empty() && llvm::any_of(band.loops, std::mem_fn(&LoopView::isParallel))) {
      solver.premise = before;
      keepsParallel = false;
      refusal = whyNotTiled(band, own, keepsParallel);
    }
    Plan plan = refusal.empty() ? planTiles(band, own, keepsParallel) : Plan{refusal};
    if (plan.apply && from > 0)
      plan.apply = [&op = band.loops[0].op, apply = plan.apply](LoopBuilder &b) {
        b.rewrite(op, [&] { apply(b); });
      };
    return plan;
  }

  std::string whyNotTiled(const Band &band, ArrayRef<int64_t> own, bool keepsParallel) const {
    Schedule::Time time;
    for (auto [depth, size] : llvm::enumerate(own))
      if (size != 0)
        time.push_back({LinearForm::of(band.ids[depth]),
                        llvm::checkedMul(band.model(depth).step, size).value_or(INT64_MAX),
                        keepsParallel && band.loopAt(depth).isParallel()});
    return band.whyNotInOrder(std::move(time), reassociates);
  }

  const Band &whole;
  polyhedral::Solver &solver;
  ArrayRef<int64_t> sizes;
  bool reassociates;
};

} // namespace

Plan tile(const LoopView &view, ArrayRef<int64_t> sizes, size_t listed, bool reassociates) {
  Band band(view);
  size_t count = band.ids.size();
  if (count == 0)
    return {"it has no induction variable"};
  SmallVector<int64_t> each(sizes.take_front(count));
  each.resize(count, sizes.back());
  if (*llvm::max_element(each) == 0)
    return {"each of its loops has the size 0"};
  Plan plan = TileChooser(band, each, reassociates).choose();
  if (plan.refusal.empty() && plan.remark.empty() && listed > count &&
      *llvm::max_element(sizes.slice(count, listed - count)) != 0)
    plan.remark =
        say(listed, " sizes are given, but only ", counted(count, "loop"),
            count == 1 ? " is" : " are", " perfectly nested here, so the rest are not used");
  return plan;
}

} // namespace alsp::transforms
