#pragma once

// Describes a map in words, for hover and for `map info`.

#include "affine/Map.h"

#include <string>
#include <vector>

namespace alsp::affine {

/// Returns lines of plain text, each of the form `label: value`. The first label is `kind`. The
/// others appear where they apply: `simplified`, `inverse` or `inverse with broadcasts`, `unused
/// inputs`, `broadcast dimensions` and `results are multiples of`.
std::vector<std::string> describe(Map map);

/// Says why `inversePermutation` gives nothing for this map.
std::string whyNoInverse(Map map);

} // namespace alsp::affine
