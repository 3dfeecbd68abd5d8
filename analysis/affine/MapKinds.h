#pragma once

// Answers questions about the form of a map. The answers are about its results as they are
// written, so simplify the map first to see more.

#include "affine/Map.h"

namespace alsp::affine {

/// A list of positions of dimensions, symbols or results. It ascends, unless it is a permutation.
using Positions = llvm::SmallVector<unsigned>;

/// Whether the map is `() -> ()`.
bool isEmpty(Map map);

/// Returns the results if each is a constant.
std::optional<llvm::SmallVector<int64_t>> constantResults(Map map);

/// Whether the results are all the symbols, in order.
bool isSymbolIdentity(Map map);

/// Whether the results are the last dimensions in order, where 0 may stand for any of them. Both
/// `(d0, d1, d2) -> (d1, d2)` and `(d0, d1, d2) -> (0, d2)` are such maps.
bool isMinorIdentityWithBroadcasts(Map map);

/// Returns where each result must move to make the map a minor identity with broadcasts.
/// Zeros beyond the number of dimensions go first: `(d0, d1) -> (d1, 0, d0)` gives 2, 0, 1.
std::optional<Positions> permutationToMinorIdentity(Map map);

/// Whether there are no symbols, and the results are distinct dimensions.
bool isProjectedPermutation(Map map);

/// Whether the map is a projected permutation in which any result may be 0 instead.
bool isProjectedPermutationWithZeros(Map map);

/// Whether each product has a constant factor, and each divisor is a constant.
bool isPureAffine(Map map);

/// Returns the positions of the results that are the constant 0.
Positions broadcastDims(Map map);

/// Returns the dimensions, or the symbols, that no result of any of the maps uses.
Positions unusedDims(llvm::ArrayRef<Map> maps);
Positions unusedSymbols(llvm::ArrayRef<Map> maps);

/// Returns the largest number that is known to divide every result, or 0 if all are zero.
uint64_t knownDivisor(Map map);

} // namespace alsp::affine
