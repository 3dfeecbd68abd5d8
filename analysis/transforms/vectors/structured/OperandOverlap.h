#pragma once

// Vectors read their inputs before any lane is written, so an output of a structured operation must
// not share elements with another operand, unless each iteration updates only its own.

#include "polyhedral/solve/Set.h"

namespace alsp::transforms {

/// Why two iterations of a structured operation may touch one element through two operands, or an
/// empty string. What only the function's callers can rule out goes into the solver's premise. An
/// operation whose loops are all parallel promises that itself, and needs no premise.
std::string whyOperandsOverlap(polyhedral::Solver &solver, polyhedral::Index statement,
                               bool isAllParallel);

} // namespace alsp::transforms
