#pragma once

// A set of accesses in which those that may overlap another are found without trying each.
//
// Unrolled code has thousands of accesses that differ only by constants. They form one group, which
// is sorted by those constants, and which an access of another form first meets as one box.

#include "polyhedral/memory/Footprint.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace alsp::polyhedral {

/// What is known of the buffers of a nest, beyond what they are.
struct BufferFacts {
  Solver &solver;
  /// Buffers that only a caller could make overlap count as distinct, and go into the solver's
  /// premise. Otherwise they count as overlapping.
  bool assumesDistinct = true;
  /// The allocations that are touched only by accesses of the nest that name them.
  llvm::DenseSet<Index> local;

  /// Whether an operation whose effects are unknown may change the buffer.
  bool isExposed(Index buffer) const;
};

class FootprintIndex {
public:
  explicit FootprintIndex(BufferFacts &facts) : facts(&facts) {}

  /// The footprint must outlive its entry.
  void insert(const Footprint &footprint);

  struct Conflict {
    /// One that may overlap whatever the callers pass.
    const Footprint *other = nullptr;
    /// If there is no such one, what would rule out the rest.
    Premise premise;

    explicit operator bool() const { return other || !premise.empty(); }
  };

  /// Looks for an entry that may overlap `wanted`, other than those that are ignored.
  Conflict find(const Footprint &wanted,
                llvm::function_ref<bool(const Footprint &)> isIgnored = {});

  /// It is told of an entry, and of a premise that would have kept it, which may be empty.
  using RemovalVisitor = llvm::function_ref<void(const Footprint &, const Premise &)>;
  /// Removes the entries that may overlap `wanted`.
  void remove(const Footprint &wanted, RemovalVisitor visit);
  /// Removes the entries of all buffers that are exposed.
  void removeExposed(RemovalVisitor visit);

private:
  using Constants = SmallVector<int64_t, 2>;

  struct Group {
    /// It holds every entry that the group ever had.
    Footprint box;
    /// The largest spread of any entry.
    Constants spread;
    std::multimap<Constants, const Footprint *> entries;
  };
  using Groups = std::map<std::vector<int64_t>, Group>;

  /// How much else a buffer may be the same as. The buffers are sorted by it.
  enum class Rank : uint8_t { Unknown, Argument, Global, Allocation, Local };
  enum class Step : uint8_t { Keep, Remove, SkipGroup, Stop };
  using Visitor = llvm::function_ref<Step(const Footprint &, const Premise &)>;

  static Rank rankOf(const BufferFacts &facts, Index buffer);
  friend struct BufferFacts;

  /// Each of these returns false if the visitor stopped it.
  bool search(const Footprint &wanted, Visitor visitFound);
  bool searchOwnBuffer(Groups &groups, const Footprint &wanted, Visitor visit);
  bool searchNeighbours(Group &group, const Footprint &wanted, Visitor visit);
  static bool visitAll(Group &group, const Premise &premise, Visitor visit);

  /// Nothing if the buffers are apart. Otherwise it is the premise that would keep them so.
  std::optional<Premise> doubtAbout(Index a, Index b) const;

  BufferFacts *facts;
  std::map<std::pair<Rank, Index>, Groups> buffers;
};

} // namespace alsp::polyhedral
