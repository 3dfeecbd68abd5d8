#pragma once

// Questions about a map. They look at its results as written: simplify it first to see more.

#include "affine/Map.h"

namespace alsp::affine {

/// Positions of dimensions, symbols, inputs or results. Ascending, unless it is a permutation.
using Positions = llvm::SmallVector<unsigned>;

/// `() -> ()`
bool isEmpty(Map map);

/// The results, if each is a constant.
std::optional<llvm::SmallVector<int64_t>> constantResults(Map map);

/// The results are all the symbols, in order.
bool isSymbolIdentity(Map map);

/// The results are the last dimensions, in order, as in `(d0, d1, d2) -> (d1, d2)`.
bool isMinorIdentity(Map map);

/// A minor identity in which any result may be 0 instead, as in `(d0, d1, d2) -> (0, d2)`.
bool isMinorIdentityWithBroadcasts(Map map);

/// For each result, the place to move it to so that the map is a minor identity with broadcasts.
/// Zeros beyond the number of dimensions go first: `(d0, d1) -> (d1, 0, d0)` gives 2, 0, 1.
std::optional<Positions> permutationToMinorIdentity(Map map);

/// There are no symbols, and the results are distinct dimensions.
bool isProjectedPermutation(Map map);

/// A projected permutation in which any result may be 0 instead.
bool isProjectedPermutationWithZeros(Map map);

/// Each product has a constant factor, and each divisor is a constant.
bool isPureAffine(Map map);

/// The results that are the constant 0.
Positions broadcastDims(Map map);

/// Those that no result of any of the maps uses.
Positions unusedDims(llvm::ArrayRef<Map> maps);
Positions unusedSymbols(llvm::ArrayRef<Map> maps);

/// Where `result` first stands among the results.
std::optional<unsigned> resultPosition(Map map, Expr result);

/// The largest number that is known to divide every result; 0 if all are zero.
uint64_t knownDivisor(Map map);

} // namespace alsp::affine
