#pragma once

// A new order for the iterations of some statements. A transform describes the order that it would
// give as a `Schedule`, and `checkOrder` in `Dependences.h` says whether it may.
//
// Each run of a statement gets a time, which is a list of terms. Times are compared from the first
// term on, and a missing term is 0. Two runs whose times are equal keep their old order.
//
//   Interchange  loop: (j, i)
//   Tile         loop: (blocks of 32 of i, blocks of 32 of j)
//   Parallelize  loop: (i unordered)
//   Distribute   first statement: (0), second statement: (1)
//   Fuse         first loop: (i, 0), second loop: (j + shift, 1)
//   Vectorize    each access: (blocks of 8 of i, its old time within the loop, i unordered)

#include "polyhedral/model/Nest.h"

namespace alsp::polyhedral {

struct Schedule {
  struct Term {
    /// It may mention only variables that have a value at each access that it is for.
    LinearForm form;
    /// Above 1, the term is `form floordiv blockSize`, for blocks that may start anywhere.
    int64_t blockSize = 1;
    /// Runs that first differ in this term may happen in any order, or at once.
    bool isUnordered = false;

    static Term of(Id variable) { return {LinearForm::of(variable)}; }
    static Term blocks(LinearForm form, int64_t size) { return {std::move(form), size}; }
    static Term unordered(LinearForm form) { return {std::move(form), 1, true}; }
  };
  using Time = SmallVector<Term, 4>;

  /// A time for a statement and all within it, apart from what has a part of its own.
  struct Part {
    Index statement = 0;
    Time time;
  };

  /// What is reordered: the siblings from `first` to `last`, which may be one loop. The loops
  /// around them stay as they are, so no time needs to mention them.
  Index first = 0;
  Index last = 0;
  /// What is within no part is not looked at. They may be listed in any order.
  std::vector<Part> parts;
  /// Only two runs from different parts are compared.
  bool keepsOrderWithinParts = false;
  /// Updates that only accumulate in one element may change places if the result is exactly the
  /// same, as for integers. With this they also may if it is rounded differently.
  bool reassociates = false;

  /// One time for all that is within a loop.
  static Schedule of(Index loop, Time time) { return {loop, loop, {{loop, std::move(time)}}}; }
};

/// The term of a loop's variable, which is unordered if the loop is parallel.
Schedule::Term termOf(const Nest &nest, Index loop, Id variable);

/// The time that a statement now has within one iteration of `loop`: in turn a place in the text
/// and the variables of the loop there, and at last its own place. It is not for a statement in an
/// inner loop that the model does not understand, since the iterations of that have no times.
Schedule::Time timeWithin(const Nest &nest, Index loop, Index statement);

} // namespace alsp::polyhedral
