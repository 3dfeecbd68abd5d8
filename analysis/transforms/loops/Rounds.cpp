#include "transforms/loops/Rounds.h"

#include "affine/Simplify.h"
#include "ir/Wording.h"
#include "polyhedral/Iterations.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace alsp::transforms {

using ir::say;
using polyhedral::LinearForm;
using polyhedral::Variable;

namespace {

/// A loop's variable is its start and some steps, which is how the start of a tile is known to be a
/// multiple of the tile's size.
bool isMultipleOf(const polyhedral::Nest &nest, LinearForm form, int64_t divisor) {
  while (!form.isLost && !form.terms.empty()) {
    auto [id, weight] = form.terms.back();
    const Variable &variable = nest.variable(id);
    form.terms.pop_back();
    if (weight % divisor == 0)
      continue;
    std::optional<int64_t> stride = llvm::checkedMul(weight, variable.step);
    if (variable.kind != Variable::Kind::Loop || variable.lower.size() != 1 || !stride ||
        *stride % divisor != 0)
      return false;
    form = form + (variable.lower[0] * weight);
  }
  return !form.isLost && form.constant % divisor == 0;
}

bool hasOnlyFullRounds(const polyhedral::Nest &nest, const Variable &variable, int64_t stride) {
  return llvm::all_of(variable.lower, [&](const LinearForm &start) {
    return llvm::all_of(variable.upper, [&](const LinearForm &end) {
      return isMultipleOf(nest, end - start, stride);
    });
  });
}

} // namespace

Rounds roundsOf(MapInputs &inputs, const LoopView &loop, size_t variable, int64_t lanes) {
  std::optional<polyhedral::Interval> range = tripsOf(loop.solver, loop.index, loop.id(variable));
  if (range && range->most && *range->most <= 0)
    return {"it never runs"};
  if (range && range->most && *range->most < lanes)
    return {say("it has ", range->isSingle() ? "only " : "at most ",
                ir::counted(*range->most, "iteration"), ", and a vector has ", lanes, " lanes")};
  std::optional<int64_t> trips = range && range->isSingle() ? range->least : std::nullopt;
  std::optional<int64_t> stride = llvm::checkedMul(loop.loop.steps[variable], lanes);
  if (!stride)
    return {"its step would overflow"};
  if ((trips && *trips % lanes == 0) ||
      hasOnlyFullRounds(loop.nest, loop.nest.variable(loop.id(variable)), *stride)) {
    Rounds rounds{.full = inputs.extentOf(loop, variable)};
    rounds.full.step = *stride;
    return rounds;
  }

  SafeExtent safe{inputs.leanExtentOf(loop, variable)};
  if (!trips) {
    // Rounding a negative distance down to a power of two cannot overflow.
    bool isExact = safe.extent.lower.size() == 1 && safe.extent.lower[0].constant() == 0 &&
                   safe.extent.step == 1 && llvm::isPowerOf2_64(*stride);
    // The largest of several symbols is a symbol, from which the full rounds can be counted.
    bool joinsStarts = safe.extent.lower.size() > 1 &&
                       llvm::none_of(safe.extent.lower, std::mem_fn(&Expr::usesDims));
    safe = safeExtentOf(inputs, loop, variable, isExact ? 0 : *stride, joinsStarts);
  }
  if (!safe.refusal.empty())
    return {safe.refusal};
  const Extent &extent = safe.extent;
  Rounds rounds{.clamps = safe.clamps, .full = {extent.lower, extent.upper, *stride}};
  Expr start = extent.lower[0];
  if (trips && extent.lower.size() == 1) {
    rounds.full.upper = {start + (*trips / lanes * *stride)};
    rounds.leftover = {rounds.full.upper, extent.upper, extent.step};
    return rounds;
  }

  // An upper bound that lies a whole number of rounds from the start leaves nothing over.
  SmallVector<Expr *> ragged;
  for (Expr &end : rounds.full.upper)
    if (simplify(stepsBetween(start, end, extent.step)).knownDivisor() % lanes != 0)
      ragged.push_back(&end);
  if (extent.lower.size() == 1 && ragged.size() <= 1) {
    for (Expr *end : ragged) {
      Expr count = stepsBetween(start, *end, extent.step);
      *end = start + (divide(affine::ExprKind::FloorDiv, count, lanes) * *stride);
      // Where the range is empty, the end of the full rounds lies before its start.
      rounds.leftover = {{*end, start}, extent.upper, extent.step};
    }
    return rounds;
  }

  if (!hasHeadroom(loop, variable, *stride))
    return {say("the last step of ", loop.name(variable), " could overflow")};
  Expr here = inputs.dimension(loop.loop.variables[variable]);
  for (Expr end : extent.upper)
    rounds.margins.push_back(end - here + (extent.step - *stride - 1));
  rounds.leftover = {{here}, extent.upper, extent.step};
  return rounds;
}

} // namespace alsp::transforms
