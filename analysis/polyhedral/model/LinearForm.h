#pragma once

// Linear forms and constraints over the variables of a nest.

#include "ir/Basics.h"

namespace alsp::polyhedral {

/// A variable of a nest. A question about two iterations has a second copy of each variable that
/// may differ between them, whose id is odd.
using Id = uint32_t;

inline bool isSecond(Id id) { return (id & 1U) != 0; }
inline Id secondOf(Id id) { return id | 1U; }

/// A weighted sum of variables, and a constant.
struct LinearForm {
  struct Term {
    Id id = 0;
    int64_t weight = 0;
    bool operator==(const Term &) const = default;
  };

  /// The terms are sorted by id, and no weight is zero.
  SmallVector<Term, 2> terms;
  int64_t constant = 0;
  /// A number overflowed or there were too many terms, so it means nothing. This spreads.
  bool isLost = false;

  LinearForm(int64_t constant = 0) : constant(constant) {}
  static LinearForm of(Id id);

  std::optional<int64_t> asConstant() const {
    return terms.empty() && !isLost ? std::optional(constant) : std::nullopt;
  }
  int64_t weightOf(Id id) const;
  bool operator==(const LinearForm &) const = default;
};

LinearForm operator+(const LinearForm &a, const LinearForm &b);
LinearForm operator*(const LinearForm &form, int64_t scale);
inline LinearForm operator-(const LinearForm &a, const LinearForm &b) { return a + (b * -1); }

/// The form is zero, or at least zero.
struct Constraint {
  LinearForm form;
  bool isEquality = false;
};

inline Constraint atMost(const LinearForm &a, const LinearForm &b) { return {b - a}; }
inline Constraint below(const LinearForm &a, const LinearForm &b) { return {b - a - 1}; }
inline Constraint equal(const LinearForm &a, const LinearForm &b) { return {a - b, true}; }

/// One of the constraints holds.
using Clause = SmallVector<Constraint, 1>;

/// Holds where one of the constraints does not.
Clause negationOf(ArrayRef<Constraint> all);

uint64_t hashOf(ArrayRef<LinearForm> forms);

} // namespace alsp::polyhedral
