#include "affine/MapKinds.h"

#include "affine/Walk.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace alsp::affine {
namespace {

bool isInput(Expr expr, ExprKind kind, size_t position) {
  return expr.kind() == kind && expr.position() == position;
}

Positions unusedInputs(llvm::ArrayRef<Map> maps, ExprKind kind) {
  llvm::SmallVector<bool> isUsed;
  for (Map map : maps) {
    size_t count = kind == ExprKind::Dim ? map.dimCount() : map.symbolCount();
    isUsed.resize(std::max(isUsed.size(), count));
    forEachInput(map.results(), [&](Expr input) {
      if (input.kind() == kind)
        isUsed[input.position()] = true;
    });
  }
  Positions unused;
  for (auto [position, used] : llvm::enumerate(isUsed))
    if (!used)
      unused.push_back(position);
  return unused;
}

} // namespace

bool isEmpty(Map map) { return map.inputCount() == 0 && map.results().empty(); }

std::optional<llvm::SmallVector<int64_t>> constantResults(Map map) {
  llvm::SmallVector<int64_t> values;
  for (Expr result : map.results()) {
    if (!result.constant())
      return std::nullopt;
    values.push_back(*result.constant());
  }
  return values;
}

bool isSymbolIdentity(Map map) {
  return map.results().size() == map.symbolCount() &&
         llvm::all_of(llvm::enumerate(map.results()), [](auto entry) {
           return isInput(entry.value(), ExprKind::Symbol, entry.index());
         });
}

bool isMinorIdentityWithBroadcasts(Map map) {
  if (map.symbolCount() != 0 || map.results().size() > map.dimCount())
    return false;
  size_t first = map.dimCount() - map.results().size();
  return llvm::all_of(llvm::enumerate(map.results()), [&](auto entry) {
    return entry.value().constant() == 0 ||
           isInput(entry.value(), ExprKind::Dim, first + entry.index());
  });
}

std::optional<Positions> permutationToMinorIdentity(Map map) {
  if (map.symbolCount() != 0)
    return std::nullopt;
  size_t count = map.results().size();
  Positions places(count);
  llvm::SmallVector<bool> isTaken(count);
  for (auto [index, result] : llvm::enumerate(map.results())) {
    if (result.constant() == 0)
      continue;
    if (result.kind() != ExprKind::Dim || result.position() + count < map.dimCount())
      return std::nullopt;
    places[index] = result.position() + count - map.dimCount();
    if (std::exchange(isTaken[places[index]], true))
      return std::nullopt;
  }
  unsigned place = 0;
  for (unsigned zero : broadcastDims(map)) {
    while (isTaken[place])
      ++place;
    places[zero] = place++;
  }
  return places;
}

bool isProjectedPermutation(Map map) {
  return isProjectedPermutationWithZeros(map) && broadcastDims(map).empty();
}

bool isProjectedPermutationWithZeros(Map map) {
  llvm::SmallVector<bool> isUsed(map.dimCount());
  return map.symbolCount() == 0 && map.results().size() <= map.dimCount() &&
         llvm::all_of(map.results(), [&](Expr result) {
           return result.kind() == ExprKind::Dim ? !std::exchange(isUsed[result.position()], true)
                                                 : result.constant() == 0;
         });
}

bool isPureAffine(Map map) {
  bool isPure = true;
  forEachPart(map.results(), [&](Expr part) {
    if (isDivision(part) || (part.kind() == ExprKind::Mul && !part.lhs().constant()))
      isPure = isPure && part.rhs().constant();
  });
  return isPure;
}

Positions broadcastDims(Map map) {
  Positions zeros;
  for (auto [index, result] : llvm::enumerate(map.results()))
    if (result.constant() == 0)
      zeros.push_back(index);
  return zeros;
}

Positions unusedDims(llvm::ArrayRef<Map> maps) { return unusedInputs(maps, ExprKind::Dim); }
Positions unusedSymbols(llvm::ArrayRef<Map> maps) { return unusedInputs(maps, ExprKind::Symbol); }

uint64_t knownDivisor(Map map) {
  uint64_t divisor = 0;
  for (Expr result : map.results())
    divisor = std::gcd(divisor, result.knownDivisor());
  return divisor;
}

} // namespace alsp::affine
