#pragma once

// Looks names up from a place in the document.

#include "document/Checked.h"
#include "document/Located.h"

#include "llvm/ADT/DenseSet.h"

namespace alsp::document {

/// Statements, with what is known of them: a small region's, or those of one piece.
struct RunView {
  ArrayRef<ir::Operation *> statements;
  const Outline *outline = nullptr;
  const ir::ValueFacts *facts = nullptr;
  /// Adding this gives offsets in the document.
  Offset shift = 0;
  uint32_t firstBlock = 0;
  /// It is null in a small region.
  const CheckedPiece *piece = nullptr;

  LocatedOp locate(const ir::Operation &op) const { return {&op, shift, piece}; }
};

/// One of the regions around the current statement. Depth 0 is the file, and 1 a section.
struct Frame {
  const ir::Operation *owner = nullptr;
  const ir::Region *region = nullptr;
  Offset ownerShift = 0;
  const RegionHead *head = nullptr;
  /// It equals `head` if the region is split, and is null otherwise.
  const CheckedRegion *split = nullptr;

  RunView run;
  uint32_t slot = 0;
  uint32_t statement = 0;
  uint32_t block = 0;

  /// The depths of the innermost frames, this one included, whose owners are such.
  uint32_t scopeDepth = 0;
  uint32_t possibleScopeDepth = 0;
  uint32_t isolatedDepth = 0;
  uint32_t looseDepth = 0;
  const CheckedPiece *ownerPiece = nullptr;
  /// It is set while other threads check pieces of this region, and waits for an earlier one.
  llvm::function_ref<void(uint32_t slot)> awaitSlot;

  LocatedOp locatedOwner() const { return {owner, ownerShift, ownerPiece}; }
  LocatedRegion body() const { return {owner, region, split, ownerShift}; }
  /// Where the current piece of a split region lies in the document.
  Range pieceRange() const { return split->slots[slot].range().shifted(ownerShift); }
};

/// The statement that defines a name. For an argument of a region, that is the region's owner.
struct Definition : LocatedOp {
  /// The values of the pack. Empty for a symbol, label or alias.
  ArrayRef<ir::Value> values;
  /// The facts of each value. Null if the definition comes after the current statement.
  const ir::ValueFacts *facts = nullptr;
  uint32_t depth = 0;
  uint32_t block = 0;
  bool isForward = false;
  bool isInCurrentPiece = false;
  /// A name in an opaque header in between may be another value.
  bool mayBeShadowed = false;

  /// Where the defined name is written.
  Range definedName() const { return inDocument(localDefinedName()); }
  LocalRange localDefinedName() const;
};

/// The regions around a statement, and the search for names in them. Small and split regions
/// answer alike, so no result depends on where pieces were cut.
class Scope {
public:
  void push(Frame frame);
  void pop() { frames.pop_back(); }
  Frame &top() { return frames.back(); }
  const Frame &top() const { return frames.back(); }
  const Frame &at(uint32_t depth) const { return frames[depth]; }
  uint32_t depth() const { return frames.size() - 1; }

  /// Moves the innermost frame, which is split, to one of its pieces.
  void enterSlot(uint32_t slot, const ir::ValueFacts *facts);

  /// The last definition before result `result` of the current statement.
  Definition findEarlier(ir::Name name, uint32_t result = 0);
  /// What a use of the value means here.
  Definition findValue(ir::Name name);
  /// Only the current region is searched.
  Definition findLabel(ir::Name name) { return findIn(depth(), name); }
  Definition findSymbol(ir::Name name);
  Definition findAlias(ir::Name name) { return findIn(1, name); }
  /// Any of these, by its sigil.
  Definition find(ir::Name name);
  /// The last definition in the current region before the current statement.
  Definition findEarlierSibling(ir::Name name);
  /// The nearest region that surely is a symbol table.
  const Frame &symbolTable() const;

  /// The piece that is being checked: the depth of its frame, and the names that it has looked for
  /// outside itself.
  struct Reader {
    uint32_t depth = 0;
    llvm::DenseSet<ir::Name> *imports = nullptr;
  };
  Reader reader;

private:
  Definition earlierFrom(uint32_t depth, ir::Name name, uint32_t result);
  Definition findIn(uint32_t depth, ir::Name name);
  // These fill in a `found` that is empty, as copying a definition costs as much as finding it.
  void earlierIn(Definition &found, uint32_t depth, ir::Name name, uint32_t result);
  void laterIn(Definition &found, uint32_t depth, ir::Name name);
  void describe(Definition &found, uint32_t depth, const RunView &run, const Entry &entry,
                bool isForward) const;
  void noteImport(uint32_t depth, ir::Name name);

  std::vector<Frame> frames;
};

} // namespace alsp::document
