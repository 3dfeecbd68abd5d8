#pragma once

// Two dimensions of a nest's iterations as a grid of cells, which the plot draws.

#include "polyhedral/model/Nest.h"

#include "llvm/Support/Error.h"

#include <array>
#include <set>

namespace alsp::polyhedral {

/// The iterations of a nest, for sample values of its parameters, as seen along all but two of its
/// variables. They are gathered in a grid of cells, which is small however large the nest is.
struct Space {
  /// Vertical, then horizontal.
  using Pair = std::array<int64_t, 2>;

  struct Axis {
    /// Empty for the vertical axis of a single loop.
    std::string name;
    int64_t least = 0;
    int64_t most = 0;
    /// The distance from one value of the variable to the next.
    int64_t step = 1;
    /// The distance from one cell to the next, which is a multiple of `step`.
    int64_t pitch = 1;
    /// Where a tile starts, at or before `least`. Without tiles, the size is 0.
    int64_t tileStart = 0;
    int64_t tileSize = 0;

    int64_t cellCount() const { return ((most - least) / pitch) + 1; }
  };

  /// The iterations have `weights · point + constant >= 0`.
  struct Limit {
    Pair weights{};
    int64_t constant = 0;
    std::string label;
  };

  /// From each of these cells, an iteration reaches one that touches the same element.
  struct Dependence {
    Pair distance{};
    std::set<Pair> sources;
    bool isRace = false;
  };

  std::array<Axis, 2> axes;
  std::set<Pair> cells;
  /// The cells with an iteration that is proved to be out of bounds, or to race.
  std::set<Pair> faultyCells;
  /// The tiles that hold an iteration, numbered from the axes' `tileStart`.
  std::set<Pair> tiles;
  std::vector<Limit> limits;
  std::vector<Dependence> dependences;

  /// "%N = 12".
  std::vector<std::string> samples;
  /// The loop variables that are neither axes nor over tiles.
  std::vector<std::string> hidden;
  /// The messages of the faults.
  std::vector<std::string> faults;
  /// Why it may show too many iterations, and why it may show too few dependences.
  std::string doubt;
  std::string dependenceDoubt;
};

/// The space at a statement, as `axesFor` chooses it; or why there is none.
llvm::Expected<Space> spaceAt(const Nest &nest, Index statement);

} // namespace alsp::polyhedral
