#pragma once

// What the algebra knows of a map, in words.

#include "affine/Map.h"

#include <string>
#include <vector>

namespace alsp::affine {

/// Lines of the form `label: value`, in plain text. The first is `kind`. Those that apply follow:
/// `simplified`, `inverse` or `inverse with broadcasts`, `unused inputs`, `broadcast dimensions`
/// and `results are multiples of`.
std::vector<std::string> describe(Map map);

/// Why `inversePermutation` gives nothing for this map.
std::string whyNoInverse(Map map);

} // namespace alsp::affine
