#include "transforms/lowering/Folds.h"

#include "affine/Fold.h"
#include "affine/MakeMap.h"
#include "affine/MapResults.h"
#include "affine/Simplify.h"

namespace alsp::transforms {

using namespace ir;
using namespace dialects;

namespace {

std::optional<int64_t> constantOf(const OwnedUse &bound) {
  return bound.map.results().size() == 1 ? bound.map.results()[0].constant() : std::nullopt;
}

OwnedUse foldToConstant(PatternBuilder &b, const OwnedUse &bound, bool isLower) {
  std::optional<SmallVector<int64_t>> values = foldWholly(bound.map, b.constantsOf(bound.operands));
  if (!values)
    return bound;
  return {constantMap(b.context().affine(),
                      isLower ? *llvm::max_element(*values) : *llvm::min_element(*values)),
          {}};
}

/// Returns 0, 1, or 2 for any more.
std::optional<int> roughTripCount(const OwnedUse &lower, const OwnedUse &upper, int64_t step) {
  std::optional<int64_t> from = constantOf(lower);
  std::optional<int64_t> to = constantOf(upper);
  if (!from || !to)
    return std::nullopt;
  return *to <= *from                                                        ? 0
         : static_cast<uint64_t>(*to) - *from <= static_cast<uint64_t>(step) ? 1
                                                                             : 2;
}

} // namespace

OwnedUse simplified(PatternBuilder &builder, const MapUse &use) {
  OwnedUse result = canonical(withAppliesComposed(use, builder), builder);
  result.map = simplify(result.map);
  return result;
}

OwnedUse foldForBound(PatternBuilder &builder, const MapUse &bound, bool isLower) {
  OwnedUse given = foldToConstant(builder, bound, isLower);
  OwnedUse folded = simplified(builder, given.view());
  folded.map = dropRepeatedResults(folded.map);
  return folded.map == given.map ? given : foldToConstant(builder, folded, isLower);
}

bool foldTrivialFor(PatternBuilder &builder, const Op &op, const OwnedUse &lower,
                    const OwnedUse &upper) {
  if (op.results.empty())
    return false;
  std::optional<int> trips = roughTripCount(lower, upper, ForOp{op}.step());
  ArrayRef<Operand> inits = ForOp{op}.inits();
  SmallVector<Operand> results(inits);
  const Region &body = op.regions[0];
  if (trips != 0) {
    if (!llvm::hasSingleElement(op.entry().ops))
      return false;
    for (auto [i, yielded] : llvm::enumerate(op.entry().ops.front().operands)) {
      const Value *argument =
          llvm::find_if(body.arguments, [&](const Value &each) { return &each == yielded.value; });
      size_t position = argument - body.arguments.begin();
      bool isOuter = position == body.arguments.size();
      if (position != i + 1 && (position == 0 || (isOuter ? !trips : trips != 1)))
        return false;
      results[i] = isOuter ? yielded : inits[position - 1];
    }
  }
  for (auto [result, value] : llvm::zip(op.results, results))
    builder.replace(result, value);
  return true;
}

OwnedUse foldCondition(PatternBuilder &builder, const MapUse &constraints) {
  bool composes = llvm::any_of(
      constraints.operands, [&](const Operand &each) { return builder.applyOf(each).has_value(); });
  return canonical(composes ? simplified(builder, constraints) : constraints, builder);
}

Operand withoutCast(PatternBuilder &builder, Operand memref) {
  for (const Op *cast = builder.definerOf(memref);
       cast && isOp<MemRefCastOp>(*cast) && cast->operands[0].type.isRanked() &&
       cast->operands[0].range.begin < memref.range.begin;
       cast = builder.definerOf(memref))
    memref = cast->operands[0];
  return memref;
}

} // namespace alsp::transforms
