#pragma once

// Sibling loops that may be fused. A group starts with one loop, and decides for each later one
// whether it may join, with which shift, and what between them must move out of the way.

#include "polyhedral/Dependences.h"
#include "transforms/fusion/FusedRange.h"
#include "transforms/fusion/Sibling.h"

namespace alsp::transforms {

/// The most loops that become one, and the most steps by which one runs behind the one before it.
constexpr size_t kMostFused = 32;
constexpr int64_t kMostShift = 16;

class Group {
public:
  Group(module::Module &module, polyhedral::Solver &solver, Sibling &leader);

  /// What it takes for a loop to join. It may rest on the solver's premise.
  struct Admission {
    std::string refusal;
    Span span;
    FusedRange range;
    /// The inner loops that must first take the places of the leader and of the loop, if any.
    std::optional<Sibling> innerOfLeader;
    std::optional<Sibling> innerOfLoop;
    /// It is refused for its iterations, so another loop of its nest may do better.
    bool isOutOfStep = false;
    /// The statements that must move before the group, in their order.
    SmallVector<Sibling *> hoisted;
    /// An estimate of the bytes that the whole group would add.
    size_t growth = 0;
  };

  /// `between` holds the statements from the leader to the loop that are still there. Without
  /// `explains` a refusal is quicker, and may say little.
  Admission consider(Sibling &loop, ArrayRef<Sibling *> between, bool explains);
  /// Tries the same with an inner loop of either nest on its outside.
  std::optional<Admission> considerInnerLoops(Sibling &loop, ArrayRef<Sibling *> between);
  /// The admission must be the last that was considered.
  void admit(Sibling &loop, Admission admission);

  ArrayRef<Sibling *> members() const { return loops; }
  size_t growth() const { return addedBytes; }
  /// The origins of the statements in a member's body.
  SmallVector<Sibling::Origin, 2> originsWithin(size_t member) const;
  /// Makes the change.
  void fuse();

private:
  LoopView viewOf(const Sibling &loop) const { return {module, solver, loop.statement}; }
  Span fusedSpanOf(const Sibling &loop);
  std::string whyOrdered(Sibling &first, Sibling &second, bool explains);
  std::string findHoisted(Sibling &loop, ArrayRef<Sibling *> between, bool explains,
                          SmallVector<Sibling *> &hoisted);
  polyhedral::Independence checkShift(size_t member, const Sibling &loop, int64_t shift,
                                      bool explains);
  Admission align(const Sibling &loop, bool explains);
  Admission shiftFrom(int64_t least, const Sibling &loop, const Span &span, bool explains);

  module::Module &module;
  polyhedral::Solver &solver;
  const polyhedral::Nest &nest;
  MapInputs inputs;
  std::vector<Sibling *> loops;
  std::vector<Span> spans;
  FusedRange range;
  size_t addedBytes = 0;
  llvm::DenseMap<Index, size_t> bodySizes;
};

} // namespace alsp::transforms
