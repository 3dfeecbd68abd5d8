#pragma once

// Sibling loops that may be fused. A group starts with one loop, and decides for each later one
// whether it may join, with which shift, and what between them must move out of the way.

#include "polyhedral/Dependences.h"
#include "transforms/fusion/FusedRange.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace alsp::transforms {

/// A statement of a block. The block may be the body of loops that have just been fused, whose
/// statements are no siblings in the model.
struct Sibling {
  /// One of the loops that it was in before they were fused.
  struct Origin {
    Index loop = 0;
    int64_t shift = 0;
    /// The variable that has taken the place of that loop's.
    polyhedral::Id fused = 0;
  };

  Index statement = 0;
  /// It is null if the statement was not imported.
  Op *op = nullptr;
  /// The outermost comes first. All the siblings of a block have equally many.
  SmallVector<Origin, 2> origins;
  /// It has joined a group, or moved before one.
  bool hasMoved = false;
  /// The values that it and its regions use, once they have been asked for.
  std::optional<llvm::SmallPtrSet<const ir::Value *, 8>> uses;
};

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
    /// The statements that must move before the group, in their order.
    SmallVector<Sibling *> hoisted;
    /// An estimate of the bytes that the whole group would add.
    size_t growth = 0;
  };

  /// `between` holds the statements from the leader to the loop that are still there. Without
  /// `explains` a refusal is quicker, and may say little.
  Admission consider(Sibling &loop, ArrayRef<Sibling *> between, bool explains);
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
  Admission shiftFrom(int64_t least, const Sibling &loop, const Span &span, bool explains);

  module::Module &module;
  polyhedral::Solver &solver;
  const polyhedral::Nest &nest;
  MapInputs inputs;
  std::vector<Sibling *> loops;
  std::vector<Span> spans;
  FusedRange range;
  size_t addedBytes = 0;
  llvm::DenseMap<const Sibling *, size_t> bodySizes;
};

} // namespace alsp::transforms
