#pragma once

// Integer sets over the variables of a nest. This is the wrapper around isl, and it enforces the
// budgets.

#include "polyhedral/Premise.h"
#include "polyhedral/solve/Estimate.h"

#include <memory>

struct isl_ctx;
struct isl_set;

namespace alsp::polyhedral {

/// Keeps account of one nest's questions. The budgets grow with the nest, and count operations and
/// never time, so that every machine gives the same answers. It serves one thread, and must outlive
/// its sets.
class Solver {
public:
  /// `scale` multiplies the budgets.
  explicit Solver(const Nest &nest, size_t scale = 1);

  const Nest &nest;
  /// What the answers so far rest on.
  Premise premise;
  /// How many questions a budget has left without an answer.
  size_t cutoffs = 0;

  Premise takePremise() { return std::exchange(premise, {}); }

  /// Pays for work that does not need isl, such as comparing two accesses. False once the budget is
  /// spent.
  bool spendOnShortcut();
  /// Starts one query on a system of this weight. Null if the nest's budget is spent.
  isl_ctx *start(unsigned weight);
  unsigned weightOfQuery() const { return queryWeight; }
  /// Whether the query stayed within its budget.
  bool finish();

private:
  struct Free {
    void operator()(isl_ctx *context) const;
  };

  size_t costOfQuery();

  std::unique_ptr<isl_ctx, Free> context;
  size_t operationsLeft;
  size_t shortcutsLeft;
  unsigned queryWeight = 1;
};

constexpr llvm::StringLiteral kOverBudget = "it is too complex to decide within the budget";

/// An end that is missing is unbounded.
struct Interval {
  std::optional<int64_t> least;
  std::optional<int64_t> most;

  bool isSingle() const { return least && least == most; }
  /// "3", "0 to 7", "1 or more".
  std::string spell() const;
};

/// Integer points over some variables. Past a budget a set is unknown, and so is all made of it.
class Set {
public:
  Set(Solver &solver, const System &system);
  Set(const Set &other);
  Set &operator=(Set other) noexcept;
  ~Set();

  ArrayRef<Id> ids() const { return dimensions; }

  /// The clause may mention only the set's variables.
  Set where(const Clause &clause) const;
  Set whereAll(ArrayRef<Constraint> constraints) const;
  /// The values that these of its variables take.
  Set onto(ArrayRef<Id> kept) const;
  Set ontoParameters() const;
  // Both sets are over the same variables.
  Set minus(const Set &other) const;
  Proof isWithin(const Set &other) const;

  Proof isEmpty() const;
  /// Whether it has a point in a box, which has one closed interval for each of its variables.
  Proof meets(ArrayRef<Interval> box) const;
  /// Nothing if the set is empty or unknown.
  std::optional<Interval> rangeOf(const LinearForm &form) const;
  /// Fixes each free variable in turn, as near to zero as it can be, and not negative if it can.
  Set withSmallChoices() const;
  /// The lexicographically first point, once the free variables are fixed.
  std::optional<Point> first() const;

  /// Forms that are at least zero on all of it, and that enclose it closely. None if it is unknown.
  std::vector<LinearForm> hull() const;

  /// What sets it apart from the rest of `context`, as in `%N <= 100`. Empty if that is not short.
  std::string condition(const Set &context) const;

private:
  /// Takes `set`, which a query has just made.
  Set(Solver &solver, isl_set *set, ArrayRef<Id> ids);
  Set unknown(ArrayRef<Id> ids) const;
  /// Ends a query whose answer is an `isl_bool`.
  Proof proofOf(int answer) const;
  isl_ctx *start() const { return points ? solver->start(weight) : nullptr; }

  Solver *solver;
  isl_set *points = nullptr;
  SmallVector<Id, 16> dimensions;
  /// It has the weight of the system that it was made from.
  unsigned weight = 1;
};

} // namespace alsp::polyhedral
