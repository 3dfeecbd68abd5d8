#include "affine/Describe.h"

#include "affine/Compose.h"
#include "affine/Print.h"
#include "affine/Simplify.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::affine {
namespace {

using Words = llvm::SmallVector<std::string>;

Words spell(const char *prefix, llvm::ArrayRef<unsigned> positions) {
  Words words;
  for (unsigned position : positions)
    words.push_back(prefix + std::to_string(position));
  return words;
}

/// A kind that follows from one that is named is left out.
Words kindsOf(Map map) {
  if (isEmpty(map))
    return {"empty"};
  if (map.results().empty())
    return {"no results"};
  if (constantResults(map))
    return {"constant"};
  if (map.isIdentity())
    return {"identity"};
  if (isSymbolIdentity(map))
    return {"symbol identity"};
  if (map.isPermutation())
    return {"permutation"};

  Words kinds;
  std::string suffix = broadcastDims(map).empty() ? "" : " with broadcasts";
  if (isMinorIdentityWithBroadcasts(map))
    kinds.push_back("minor identity" + suffix);
  else if (permutationToMinorIdentity(map))
    kinds.push_back("permuted minor identity" + suffix);
  if (isProjectedPermutationWithZeros(map))
    kinds.push_back("projected permutation" + suffix);
  if (kinds.empty())
    kinds.emplace_back(isPureAffine(map) ? "affine" : "semi-affine");
  return kinds;
}

} // namespace

std::vector<std::string> describe(Map map) {
  std::vector<std::string> lines;
  auto list = [&](const std::string &label, const Words &words) {
    if (!words.empty())
      lines.push_back(label + ": " + llvm::join(words, ", "));
  };
  list("kind", kindsOf(map));
  if (Map shorter = shorten(map); shorter != map)
    list("simplified", {toString(shorter)});
  if (!constantResults(map)) {
    if (std::optional<Map> inverse = inversePermutation(map))
      list("inverse", {toString(*inverse)});
    else if (std::optional<Map> partial = inverseWithBroadcasts(map))
      list("inverse with broadcasts", {toString(*partial)});
  }
  Words unused = spell("d", unusedDims(map));
  unused.append(spell("s", unusedSymbols(map)));
  list("unused inputs", unused);
  // `() -> (0)` is a bound or an offset, with nothing to broadcast along.
  if (map.dimCount() != 0)
    list("broadcast dimensions", spell("", broadcastDims(map)));
  if (knownDivisor(map) > 1 && !constantResults(map))
    list("results are multiples of", {std::to_string(knownDivisor(map))});
  return lines;
}

std::string whyNoInverse(Map map) {
  if (map.symbolCount() != 0)
    return "it has symbols";
  Positions missing = missingDims(map);
  return "each dimension must be a result on its own, and " +
         llvm::join(spell("d", missing), ", ") + (missing.size() == 1 ? " is not" : " are not");
}

} // namespace alsp::affine
