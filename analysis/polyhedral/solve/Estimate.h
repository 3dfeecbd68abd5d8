#pragma once

// Shortcuts that settle the common cases in microseconds. Where they fail, isl is asked.

#include "polyhedral/solve/System.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::polyhedral {

/// Puts the bound of each variable in its place, from the innermost out. False proves nothing.
bool isSurelyNonNegative(const Nest &nest, const LinearForm &form, Pairing pairing = {});

/// Values for the variables of one iteration, or of two.
class Point {
public:
  explicit Point(const Nest &nest) : nest(&nest) {}

  void set(Id id, int64_t value) { values[id] = value; }
  bool has(Id id) const { return values.contains(id); }
  /// Gives this value to each free variable that has none.
  void chooseFreely(int64_t value) { choice = value; }
  /// Nothing if a loop variable in it has no value, or a number overflows.
  std::optional<int64_t> valueOf(const LinearForm &form) const;
  std::optional<int64_t> valueOf(Id id) const;
  bool satisfies(const Clause &clause) const;
  /// "%i = 0, %j = 3".
  std::string spell(ArrayRef<Id> ids) const;

private:
  const Nest *nest;
  mutable llvm::SmallDenseMap<Id, int64_t, 8> values;
  std::optional<int64_t> choice;
};

/// A few iterations in which the place runs: first and last ones, for small and large parameters.
SmallVector<Point> samplesOf(const Nest &nest, Index place);

} // namespace alsp::polyhedral
