#pragma once

// Handles for an operation or a region at its place in a document. Versions of a document share
// their operations, so an operation stores the ranges that its text had when it was parsed. A
// handle knows how far that text has moved since, and is the only way to a range in the document.
//
// The handles also lead through a snapshot as syntax alone, which is far cheaper than a walk.

#include "ir/Operation.h"

namespace alsp::document {

struct CheckedPiece;
struct CheckedRegion;
class LocatedRegion;
class Snapshot;

/// A statement at its place in the document. It is valid as long as its snapshot is.
class LocatedOp {
public:
  LocatedOp() = default;
  /// `piece` is the one that the statement stands directly in, if there is one.
  LocatedOp(const ir::Operation *op, Offset shift, const CheckedPiece *piece = nullptr)
      : op(op), piece(piece), shift(shift) {}
  /// Locates a statement that has no split region by where it starts in the document.
  static LocatedOp startingAt(const ir::Operation &op, Offset start) {
    return {&op, start - op.range.begin};
  }

  explicit operator bool() const { return op != nullptr; }

  /// Translates the place of a result, an operand or any other part of the statement.
  Range inDocument(LocalRange local) const { return local.shifted(shift); }
  Offset inDocument(Offset local) const { return local + shift; }
  /// Translates an offset in the document, to compare it with the ranges that the statement stores.
  Offset toLocal(Offset offset) const { return offset - shift; }
  /// Whether the ranges that the statement stores differ from those in the document.
  bool hasMoved() const { return shift != 0; }

  Range range() const { return inDocument(op->range); }
  Range nameRange() const { return inDocument(op->nameRange); }
  Range regionRange(size_t index) const { return inDocument(op->regions[index].range); }
  /// Where the attribute is written, or else the operation's name.
  Range rangeOf(StringRef attributeName) const { return inDocument(op->rangeOf(attributeName)); }
  /// Its text around the statements of its regions: with each `{` and entry label, but no `}`.
  SmallVector<Range, 2> ownSpans() const;
  /// The compiler's messages and reports with which a section starts. It is mostly empty.
  Range toolOutput() const { return {range().begin, regionRange(0).begin}; }

  /// The regions that are written, in the order of the text.
  SmallVector<LocatedRegion, 2> bodies() const;

  const ir::Operation *op = nullptr;

private:
  /// Holds its split regions, if it has any.
  const CheckedPiece *piece = nullptr;
  Offset shift = 0;
};

/// A region at its place in the document.
class LocatedRegion {
public:
  using Callback = llvm::function_ref<void(const LocatedOp &)>;

  LocatedRegion() = default;
  /// `split` has the pieces of a split region, and `shift` is that of the owner.
  LocatedRegion(const ir::Operation *owner, const ir::Region *region, const CheckedRegion *split,
                Offset shift)
      : owner(owner), region(region), split(split), shift(shift) {}

  Range range() const { return region->range.shifted(shift); }
  /// Where its first statement starts, or else its `}`.
  Offset contentStart() const;
  std::optional<LocatedOp> last() const;
  /// Visits its own statements that touch `window`.
  void forEach(Range window, Callback visit) const;
  void forEach(Callback visit) const;
  /// Visits its own statements whose symbol is `name`, and skips the pieces that have none.
  void forEachWithSymbol(ir::Name name, Callback visit) const;

  const ir::Operation *owner = nullptr;
  const ir::Region *region = nullptr;

private:
  const CheckedRegion *split = nullptr;
  Offset shift = 0;
};

/// The region whose statements are the sections. Its `owner` and `region` are null.
LocatedRegion fileOf(const Snapshot &snapshot);

/// The statements around `offset`, from its section inwards. A cursor just after a statement is in
/// it, unless another starts there.
std::vector<LocatedOp> pathTo(const Snapshot &snapshot, Offset offset);

} // namespace alsp::document
