#pragma once

// Whether accesses stay within their memrefs, and within the memrefs that those are views of.

#include "polyhedral/Reach.h"

namespace alsp::polyhedral {

struct BoundsVerdict {
  enum class Kind : uint8_t {
    Inside,
    /// Whatever the caller passes, if the access runs, then at some time it is outside.
    Outside,
    /// That depends on the caller's values.
    Conditional,
    Unknown,
  };

  Kind kind = Kind::Inside;
  /// The witness; the condition for being inside, if it is short; or why it is unknown.
  std::string text;
  /// What must be true for a call to reach the witness.
  Proviso proviso;
};

/// Without `withCondition`, a conditional verdict has no text.
BoundsVerdict checkBounds(Solver &solver, const Access &access, bool withCondition = false);

/// Holds where the access is outside its memref, or outside one that it is a view of.
Clause faultOf(const Access &access);

/// The values that a form takes where a place runs. Nothing if it never runs, or that is unknown.
std::optional<Interval> rangeIn(Solver &solver, Index place, const LinearForm &form);

/// How many elements apart the access is in two successive iterations of the variable's loop.
std::optional<int64_t> strideOf(Solver &solver, const Access &access, Id variable);

} // namespace alsp::polyhedral
