#include "affine/Fold.h"

#include "affine/Context.h"
#include "affine/MakeMap.h"
#include "affine/Walk.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

namespace alsp::affine {
namespace {

using Status = Folded::Status;

/// No map may spell a negative divisor, but a symbol can hold one.
std::optional<int64_t> divideByNegative(ExprKind kind, int64_t lhs, int64_t rhs) {
  if (lhs == INT64_MIN && rhs == -1)
    return std::nullopt;
  return kind == ExprKind::FloorDiv ? llvm::divideFloorSigned(lhs, rhs)
                                    : llvm::divideCeilSigned(lhs, rhs);
}

Folded foldOperator(Expr node, Folded lhs, Folded rhs) {
  bool hasBadDivisor = isDivision(node) && rhs.constant().value_or(1) < 1;
  if (hasBadDivisor && (node.kind() == ExprKind::Mod || rhs.value == 0))
    return {Status::Poison, rhs.value, node};
  if (!lhs.constant() || !rhs.constant())
    return lhs.status >= rhs.status ? lhs : rhs;
  std::optional<int64_t> value = hasBadDivisor ? divideByNegative(node.kind(), lhs.value, rhs.value)
                                               : evaluate(node.kind(), lhs.value, rhs.value);
  return value ? Folded{.value = *value} : Folded{Status::Overflow, 0, node};
}

} // namespace

llvm::SmallVector<Folded> foldResults(Map map, llvm::ArrayRef<std::optional<int64_t>> operands) {
  assert(operands.size() == map.inputCount());
  auto foldLeaf = [&](Expr leaf) {
    std::optional<int64_t> value =
        leaf.constant() ? leaf.constant() : operands[map.inputPosition(leaf)];
    return value ? Folded{.value = *value} : Folded{Status::Unknown, 0, leaf};
  };
  return llvm::map_to_vector(
      map.results(), [&](Expr result) { return fold<Folded>(result, foldLeaf, foldOperator); });
}

std::optional<llvm::SmallVector<int64_t>>
foldWholly(Map map, llvm::ArrayRef<std::optional<int64_t>> operands) {
  llvm::SmallVector<int64_t> values;
  for (const Folded &folded : foldResults(map, operands)) {
    if (!folded.constant())
      return std::nullopt;
    values.push_back(folded.value);
  }
  return values;
}

Map foldPartly(Map map, llvm::ArrayRef<std::optional<int64_t>> operands) {
  llvm::SmallVector<Expr> results(map.results());
  for (auto [index, folded] : llvm::enumerate(foldResults(map, operands)))
    if (folded.constant())
      results[index] = map.context().constant(folded.value);
  return withResults(map, results);
}

} // namespace alsp::affine
