#pragma once

// New bounds for a band: loops of one variable each, of which each is all of the one around it.

#include "polyhedral/solve/Set.h"

namespace alsp::polyhedral {

/// Forms that are at least zero in each iteration of the band, and that mention `variable` and
/// otherwise only `outer` and what is defined around the band.
std::vector<LinearForm> shadowOf(Solver &solver, ArrayRef<Id> band, Id variable,
                                 ArrayRef<Id> outer = {});

/// The variables of the band that a form depends on.
SmallVector<Id> variablesIn(const Nest &nest, ArrayRef<Id> band, const LinearForm &form);

/// Steps aside, the band's iterations are those in which all the forms are at least zero.
struct Scan {
  struct Level {
    /// Each is linear in the level's variable, and mentions no deeper one.
    std::vector<LinearForm> limits;
    /// They are just those of the variable's own loop.
    bool isAsBefore = true;
    bool startsAsBefore = true;
  };

  std::vector<Level> levels;
  std::vector<LinearForm> guards;
};

/// Derives the bounds of the band's variables when they are nested in another order. `loosen` may
/// weaken each limit on a variable that is derived, and so is not needed for exactness.
Scan rescan(Solver &solver, ArrayRef<Id> band, ArrayRef<Id> order,
            llvm::function_ref<LinearForm(const LinearForm &, Id)> loosen);

} // namespace alsp::polyhedral
