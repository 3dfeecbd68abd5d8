#pragma once

// The elements that an access touches, as a box, and whether two such boxes may overlap.
//
// Dependences compare two iterations. These questions are simpler: one access stays where it is,
// while the other takes every place that the loops around it give it. So each variable that both
// mention must keep its value for as long as the question is about.

#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

struct Footprint {
  Footprint(const Nest &nest, const Access &access);

  const Access *access;
  /// A place that runs whenever the elements are touched.
  Index place;
  /// The least coordinates, and how far the lanes of a vector reach beyond each.
  SmallVector<LinearForm, 2> first;
  SmallVector<int64_t, 2> spread;

  /// Equal for two footprints whose first coordinates are the same in every iteration.
  std::vector<int64_t> key(bool withConstants = true) const;
};

/// Whether two accesses of one buffer may touch one element, if different coordinates are different
/// elements.
bool mayOverlap(Solver &solver, const Footprint &a, const Footprint &b);

/// Whether two lanes of an access may have different subscripts and yet one address.
bool mayOverlapItself(Solver &solver, const Access &access);

/// "%C[%i, %j]".
std::string spell(const Access &access);

/// Says what `other` does to the elements of `fixed`, with an iteration in which it does so if one
/// is found: "%C[%k] writes it when %i = 0, %k = 0".
std::string explainOverlap(Solver &solver, const Footprint &fixed, const Footprint &other);

} // namespace alsp::polyhedral
