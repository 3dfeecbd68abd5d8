#pragma once

// What checking leaves behind: a tree that mirrors the pieces, and that versions share.

#include "document/Dominance.h"
#include "document/Outline.h"
#include "ir/Verifier.h"
#include "syntax/Piece.h"

#include "llvm/ADT/DenseMap.h"

#include <bitset>

namespace alsp::document {

/// A diagnostic in the coordinates of its piece. What lies outside the piece is left to be found.
struct Finding {
  ir::LocalDiagnostic diagnostic;
  /// Where its subject is defined, and where its function starts.
  std::optional<Offset> definition;
  std::optional<Offset> function;
};

/// What comes after a statement in its region.
enum class Follower : uint8_t { End, Label, Operation, Broken };

struct CheckedRegion;

/// One bit for each `ir::Code`.
using CodeSet = std::bitset<256>;

/// A diagnostic of a piece's parser, or a finding of its checker.
struct IndexedReport {
  ir::Code code;
  /// A file shows it only once, and the piece has it further up as well.
  bool isRepeat = false;
  /// The parser's diagnostics are numbered first.
  uint32_t number = 0;
};

struct CheckedPiece {
  std::vector<Finding> findings;
  /// The facts of the values that its statements define, in order.
  std::vector<ir::ValueFacts> facts;
  /// The names that it looked for outside itself, whether it found them or not. Sorted.
  std::vector<ir::Name> imports;
  /// There is one for each split region.
  std::vector<std::shared_ptr<const CheckedRegion>> regions;
  Follower follower = Follower::End;
  /// What it reports itself, by code and then in the order of the text, with repeats last.
  std::vector<IndexedReport> reports;
  /// The codes that it, or a piece within it, reports.
  CodeSet codes;
};

struct CheckedSlot {
  const syntax::Piece *piece = nullptr;
  std::shared_ptr<const Outline> outline;
  std::shared_ptr<const CheckedPiece> checked;
  /// Adding this gives the coordinates of the piece that holds the region.
  Offset shift = 0;
  uint32_t firstBlock = 0;

  Range range() const { return piece->range.shifted(shift); }
};

/// Finds the slots of a region that define a name. Versions share a table of an earlier state of
/// the region, and search the few pieces that are newer one by one.
class NameIndex {
public:
  static constexpr uint32_t kNew = UINT32_MAX;

  NameIndex() = default;
  /// `origins` has, for each slot, its place in the region that `previous` indexes, or `kNew`.
  NameIndex(ArrayRef<CheckedSlot> slots, const NameIndex *previous, ArrayRef<uint32_t> origins);

  /// Most searches pass through a module, which has many symbols and no values.
  bool mayDefineValue(ir::Name name) const {
    return hasValues && (!newerSlots.empty() || table->spans.contains(name));
  }
  /// The nearest slot on one side of `slot` that defines the name.
  const CheckedSlot *before(ArrayRef<CheckedSlot> slots, uint32_t slot, ir::Name name) const;
  const CheckedSlot *after(ArrayRef<CheckedSlot> slots, uint32_t slot, ir::Name name) const;

private:
  struct Table {
    /// For each name, a span of `rows`.
    llvm::DenseMap<ir::Name, std::pair<uint32_t, uint32_t>> spans;
    std::vector<uint32_t> rows;
    size_t rowCount = 0;
  };

  void rebuild(ArrayRef<CheckedSlot> slots);
  ArrayRef<uint32_t> rowsOf(ir::Name name) const;

  /// Its rows are the slots of the earlier state.
  std::shared_ptr<const Table> table;
  /// `kNew` for a row whose piece is gone.
  std::vector<uint32_t> slotOfRow;
  /// A slot's own row; for a newer slot, one past the row of the last older slot before it.
  std::vector<uint32_t> rowOfSlot;
  std::vector<uint32_t> newerSlots;
  bool hasValues = false;
};

/// What checking a region, large or small, starts from.
struct RegionHead {
  ir::Parent parent;
  Outline arguments;
  SmallVector<ir::ValueFacts, 2> argumentFacts;
  /// Null if there is one block.
  std::shared_ptr<const Dominance> dominance;
};

struct CheckedRegion : RegionHead {
  std::vector<CheckedSlot> slots;
  NameIndex index;
  /// Among the regions of its owner.
  uint32_t number = 0;
  SequenceHash flowHash;
  /// A hash of all that its pieces rely on, apart from their imports and their place.
  uint64_t signature = 0;
};

} // namespace alsp::document
