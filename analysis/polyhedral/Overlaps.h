#pragma once

// The pairs of accesses that may touch one element in two iterations of a loop. Dependences and
// races are both found among these.

#include "polyhedral/AccessTree.h"

#include <functional>

namespace alsp::polyhedral {

/// What must all hold for two accesses of one buffer to touch one element.
struct Meeting {
  const Access &first;
  const Access &second;
  Pairing pairing;
  SmallVector<Constraint> constraints;
  /// Set if they may meet less often, to say why.
  std::string doubt;
};

/// A meeting as integer sets.
struct Overlap {
  Overlap(Solver &solver, const Meeting &meeting, ArrayRef<Clause> assumed = {});

  const Access &first;
  const Access &second;
  Pairing pairing;
  /// Set if there may be fewer collisions, to say why.
  std::string doubt;
  /// The pairs of iterations in which both run, and those in which they touch one element.
  Set pairs;
  Set collisions;

private:
  Overlap(Solver &solver, const Meeting &meeting, const System &system);
};

/// The pairs of iterations in which both accesses run.
System iterationsOf(const Nest &nest, const Access &a, const Access &b, Pairing pairing);

/// The accesses of a loop, arranged for one of its variables.
class LoopAccesses {
public:
  /// Accesses of different groups are never taken for twins.
  using GroupOf = std::function<size_t(const Access &)>;
  /// Whether a run of one access and a later run of another may change places.
  using Reorders = llvm::function_ref<bool(const Access &, const Access &)>;

  LoopAccesses(Solver &solver, Index loop, Id carrier)
      : LoopAccesses(solver,
                     llvm::to_vector(llvm::make_pointer_range(solver.nest.accessesIn(loop))),
                     carrier) {}
  /// With no carrier, two accesses are compared within one iteration of the loops around both.
  LoopAccesses(Solver &solver, ArrayRef<const Access *> accesses, Id carrier, GroupOf groups = {});

  /// Visits each meeting that the shortcuts leave, one write after another. `visit` returns false
  /// to have no more of that write's meetings.
  void forEachMeeting(llvm::function_ref<bool(const Access &write, const Meeting &)> visit,
                      llvm::function_ref<bool(const Access &write)> isWanted = {});

  /// Does the same where there is no carrier, for the pairs that `isWanted` takes.
  void forEachMeetingInOrder(llvm::function_ref<bool(const Meeting &)> visit, Reorders isWanted);

  /// Looks at what no meeting covers: two buffers that may be one, and a memref that may overlap
  /// itself. With `only`, just the runs that change places count. What is up to the callers goes
  /// into the solver's premise; for anything else it returns why there may be a dependence.
  std::string doubtAboutBuffers(Reorders only = {});

  /// The accesses that repeat this one in all that matters, and were left out for that reason.
  ArrayRef<const Access *> twinsOf(const Access &access) const;

private:
  std::optional<Meeting> meetingOf(const Access &a, const Access &b) const;
  bool mayRunApart(const Access &a, const Access &b, Reorders only);
  bool mayConflict(ArrayRef<const Access *> these, ArrayRef<const Access *> those, Reorders only);
  std::string doubtAboutPair(Index a, Index b, Reorders only);
  std::string doubtAboutLayouts(Index buffer, Reorders only);
  std::string askCallers(Index a, Index b, llvm::function_ref<bool()> conflicts);
  bool isPrivate(Index buffer) const;

  Solver &solver;
  const Nest &nest;
  Pairing pairing;
  /// What is defined at this depth or deeper may differ between the two runs.
  unsigned depth;
  GroupOf groupOf;
  std::map<Index, std::vector<const Access *>> byBuffer;
  llvm::DenseMap<const Access *, SmallVector<const Access *, 1>> twins;
};

/// Why nothing is known of the dependences in a statement, or an empty text.
std::string obstacleIn(const Nest &nest, Index statement);

/// "%C[32] is written when %ii = 0 and when %ii = 32". `shown` are the variables that differ.
std::string tell(const Nest &nest, const Meeting &meeting, const Point &point, ArrayRef<Id> shown);
/// The same for two accesses with no carrier, each of which has loops of its own.
std::string tellInOrder(const Nest &nest, const Meeting &meeting, const Point &point);

} // namespace alsp::polyhedral
