// Before: affine.for %t = 0 to 6 { affine.for %i = 1 to 19 { ... } }
// After:  affine.for %t = 0 to 6 {
//           affine.for %i_skew = %t + 1 to %t + 19 { %i = affine.apply (%i_skew - %t) ... }
//         }
//
// The iterations keep their order, so a skew is always safe. The dependences decide only the
// factors: afterwards none goes back in any variable, which is what tiling needs.

#include "module/Names.h"
#include "polyhedral/Dependences.h"
#include "transforms/loops/ParameterClamps.h"
#include "transforms/loops/Transforms.h"

#include "llvm/Support/SaveAndRestore.h"

#include <map>

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;
using polyhedral::Schedule;

namespace {

/// With a larger factor, nearly every tile would be empty.
constexpr int64_t kLargestSkew = 64;
/// The search asks many times what a transform otherwise asks once.
constexpr size_t kSkewBudgetScale = 40;
/// Tiles of this size stand for those of any size.
constexpr int64_t kAnyTile = INT32_MAX;

bool areZero(ArrayRef<LinearForm> forms) {
  return llvm::all_of(forms, [](const LinearForm &form) { return form == 0; });
}

/// Finds what to add to each variable of a band. Its solver is its own, since the result is right
/// whatever the answers rest on.
class SkewSearch {
public:
  SkewSearch(const Band &band, bool reassociates)
      : band(band), solver(band.loops[0].nest, kSkewBudgetScale), reassociates(reassociates) {}

  /// A dependence is not moved by the variables outside its carrier. So the factors are settled
  /// from the innermost carrier outwards, and each is the least that its own dependences allow.
  std::optional<LinearForm> shiftOf(size_t depth) {
    LinearForm shift;
    for (size_t carrier = depth; carrier-- > 0;) {
      auto scheduleWith = [&](int64_t factor) {
        return scheduleOf(carrier, LinearForm::of(band.ids[depth]) + shift +
                                       (LinearForm::of(band.ids[carrier]) * factor));
      };
      auto serves = [&](int64_t factor) {
        return checkOrder(solver, scheduleWith(factor), /*explains=*/false).holds == Proof::Yes;
      };
      int64_t tooSmall = -1;
      int64_t enough = 0;
      while (!serves(enough)) {
        if (enough == kLargestSkew || (enough == 2 && !serves(kLargestSkew))) {
          refusal =
              say("no factor up to ", kLargestSkew, " lets ", band.name(depth), " be tiled with ",
                  band.name(carrier), ": ", checkOrder(solver, scheduleWith(kLargestSkew)).reason);
          return std::nullopt;
        }
        tooSmall = std::exchange(enough, std::max<int64_t>(enough * 2, 1));
      }
      while (tooSmall + 1 < enough) {
        int64_t middle = (tooSmall + enough) / 2;
        (serves(middle) ? enough : tooSmall) = middle;
      }
      shift = shift + (LinearForm::of(band.ids[carrier]) * enough);
    }
    return shift;
  }

  std::string refusal;

private:
  /// Tiles a form together with one variable, within the loops around that.
  Schedule scheduleOf(size_t carrier, const LinearForm &form) const {
    Schedule schedule =
        Schedule::of(band.loopAt(carrier).index,
                     {Schedule::Term::blocks(LinearForm::of(band.ids[carrier]), kAnyTile),
                      Schedule::Term::blocks(form, kAnyTile)});
    schedule.reassociates = reassociates;
    return schedule;
  }

  const Band &band;
  polyhedral::Solver solver;
  bool reassociates;
};

class Skewer {
public:
  Skewer(const Band &band, ArrayRef<LinearForm> shifts)
      : band(band), shifts(shifts), inputs(band.makeInputs()), clamps(band) {}

  /// Returns why the bounds cannot be moved, or an empty string.
  std::string prepare() {
    for (auto [depth, shift] : llvm::enumerate(shifts))
      for (bool isUpper : {false, true})
        for (const LinearForm &entry : entriesOf(depth, isUpper))
          if (!canShift(depth, entry, isUpper))
            return say("the skewed bounds of ", band.name(depth),
                       " could overflow; normalize the nest first");
    return clamps.define(inputs) ? "" : "its skewed bounds could overflow; normalize it first";
  }

  void apply(LoopBuilder &b) {
    b.inputs = inputs;
    if (clamps.hasClamps())
      band.hoist(b);
    clamps.compute(b, band.loops[0].op);
    size_t depth = 0;
    for (auto [number, loop] : llvm::enumerate(band.loops)) {
      size_t first = std::exchange(depth, depth + loop.loop.variables.size());
      std::vector<Extent> extents;
      for (size_t each = first; each < depth; ++each)
        extents.push_back(shiftedExtent(b.inputs, each));
      if (!areZero(ArrayRef(shifts).slice(first, depth - first)))
        skewLoop(b, number, first, extents);
      else if (!keepsBounds(number))
        b.setBounds(loop.op, extents);
    }
  }

private:
  ArrayRef<LinearForm> entriesOf(size_t depth, bool isUpper) const {
    return isUpper ? band.model(depth).upper : band.model(depth).lower;
  }

  bool canShift(size_t depth, const LinearForm &entry, bool isUpper) {
    ValueRange old = rangeOfBound(band.loopAt(depth), band.ids[depth], entry, isUpper);
    ValueRange shift = clamps.rangeOf(shifts[depth]);
    // The last step of the loop must fit too.
    int64_t step = isUpper && shifts[depth] != 0 ? band.model(depth).step - 1 : 0;
    LinearForm moved = entry + shifts[depth];
    return (old.most + shift.most + step <= INT64_MAX ||
            clamps.keepWithin(moved + step, /*isLargest=*/true)) &&
           (old.least + shift.least >= INT64_MIN || clamps.keepWithin(moved, /*isLargest=*/false));
  }

  Extent shiftedExtent(MapInputs &own, size_t depth) const {
    Extent extent = band.extentOf(own, depth);
    Expr shift = *own.exprOf(band.loops[0], shifts[depth]);
    for (bool isUpper : {false, true}) {
      for (auto [expr, form] :
           llvm::zip(isUpper ? extent.upper : extent.lower, entriesOf(depth, isUpper))) {
        expr = (clamps.changes(form) ? *own.exprOf(band.loops[0], form) : expr) + shift;
      }
    }
    return extent;
  }

  /// Whether the bounds of a loop name no variable that is skewed.
  bool keepsBounds(size_t number) const {
    return llvm::none_of(band.loops[number].op.operands, [&](const Operand &use) {
      return llvm::any_of(llvm::enumerate(shifts), [&](const auto &each) {
        return each.value() != 0 && use.value == &band.variable(each.index());
      });
    });
  }

  /// With inputs of its own the map reads `%j_skew - %t * 2 - %i`, in that order.
  Op &computeOldVariable(LoopBuilder &b, size_t depth, const Value &counter) const {
    llvm::SaveAndRestore own(b.inputs, MapInputs(band.loops[0]));
    Expr value = b.inputs.dimension(counter);
    for (size_t outer = 0; outer < depth; ++outer)
      value = value -
              (b.inputs.dimension(band.variable(outer)) * shifts[depth].weightOf(band.ids[outer]));
    return b.compute(value);
  }

  void skewLoop(LoopBuilder &b, size_t number, size_t first, ArrayRef<Extent> extents) {
    Op &loop = band.loops[number].op;
    MutableArrayRef<Value> old = b.detachVariables(loop, extents.size());
    b.setBounds(loop, extents);
    // The old variables are computed in the innermost loop before which nothing may need them.
    while (number + 1 < band.loops.size() && !band.loops[number + 1].op.previous())
      ++number;
    Op *&last = lastDefinitions[number];
    last ? b.insertAfter(*last) : b.insertAtStart(band.loops[number].op.entry());
    for (auto [i, counter] : llvm::enumerate(loop.regions[0].arguments.take_front(old.size()))) {
      size_t depth = first + i;
      if (shifts[depth] == 0) {
        b.module.replaceAllUses(old[i], module::useOf(counter));
        continue;
      }
      module::suggestName(b.context(), counter, module::stemOf(old[i].name, "skew"));
      Expr value = b.inputs.dimension(counter) - *b.inputs.exprOf(band.loops[0], shifts[depth]);
      last = &computeOldVariable(b, depth, counter);
      last->results = old.slice(i, 1);
      b.inputs.define(band.ids[depth], value);
      b.inputs.replace(old[i], value);
    }
  }

  Band band;
  /// What is added to each variable, in the old variables around it.
  SmallVector<LinearForm> shifts;
  MapInputs inputs;
  ParameterClamps clamps;
  /// By the number of a loop, the last definition of an old variable in its body.
  std::map<size_t, Op *> lastDefinitions;
};

} // namespace

Plan skew(const LoopView &view, bool reassociates) {
  Band band(view);
  if (band.ids.size() < 2)
    return Plan::needless("no loop is perfectly nested in it");
  SkewSearch search(band, reassociates);
  SmallVector<LinearForm> shifts{0};
  while (shifts.size() < band.ids.size()) {
    std::optional<LinearForm> shift = search.shiftOf(shifts.size());
    if (!shift)
      break;
    shifts.push_back(*shift);
  }
  if (areZero(shifts))
    return search.refusal.empty() ? Plan::needless("no dependence keeps it from being tiled")
                                  : Plan{search.refusal};
  shifts.resize(band.ids.size());
  Skewer skewer(band, shifts);
  if (std::string refusal = skewer.prepare(); !refusal.empty())
    return {refusal};
  return {.apply = [skewer](LoopBuilder &b) mutable { skewer.apply(b); },
          .remark = search.refusal.empty()
                        ? ""
                        : say("this nest is skewed only in part: ", search.refusal)};
}

} // namespace alsp::transforms
