#pragma once

// Finds the line of the output that a failing directive is about. The directives after it are
// aligned with the output too, so that it does not take a line that one of them needs.

#include "ide/update/MatchedCall.h"

namespace alsp::ide {

struct Whereabouts {
  enum class Kind : uint8_t {
    /// It is where the directive may match.
    InOrder,
    /// It comes before what an earlier directive matched.
    Earlier,
    /// It comes after the line of the next directive.
    Later,
    /// It has taken the place of the directive's line, and is nothing like it.
    Replaced,
    Gone,
  };

  Kind kind = Kind::Gone;
  /// A line without its blanks, or the rest of the line on which the last match ended.
  Range segment;
};

/// Where the matches of the directives before `index` end.
Offset endOfMatchesBefore(const MatchedCall &matched, size_t index);

/// The index after the `-SAME` directives that follow the one at `index`.
size_t endOfStatement(ArrayRef<lit::Directive> directives, size_t index);

/// Many tests start a function with a plain directive and not a label. FileCheck then lets a
/// directive match in a later function. Returns the first such one before `index`, if any.
std::optional<size_t> findStrayDirective(const MatchedCall &matched, size_t index);

Whereabouts locate(const MatchedCall &matched, size_t index, const VariableValues &values,
                   ArrayRef<NamedFunction> sourceFunctions);

} // namespace alsp::ide
