#pragma once

// The statements of a snapshot as syntax alone, which is far cheaper to go through than a walk.

#include "document/Snapshot.h"
#include "document/Walk.h"
#include "ir/Interfaces.h"

namespace alsp::ide {

struct Body;

/// A statement at its place in the document.
struct Placed {
  const ir::Operation *op = nullptr;
  Offset shift = 0;
  /// Holds its split regions, if it has any.
  const document::CheckedPiece *piece = nullptr;

  Range range() const { return op->range.shifted(shift); }
  Range nameRange() const { return op->nameRange.shifted(shift); }
  /// The regions that are written, in the order of the text.
  SmallVector<Body, 2> bodies() const;
  /// Its text around the statements of its regions: with each `{` and entry label, but no `}`.
  SmallVector<Range, 2> ownSpans() const;
  /// The compiler's messages and reports with which a section starts. It is mostly empty.
  Range toolOutput() const { return {range().begin, op->regions[0].range.begin + shift}; }
};

/// A region at its place in the document.
struct Body {
  const ir::Operation *owner = nullptr;
  const ir::Region *region = nullptr;
  const document::CheckedRegion *split = nullptr;
  Offset shift = 0;

  Range range() const { return region->range.shifted(shift); }
  /// Where its first statement starts, or else its `}`.
  Offset contentStart() const;
  std::optional<Placed> last() const;
  /// Visits its own statements that touch `window`.
  void forEach(Range window, llvm::function_ref<void(const Placed &)> visit) const;
  void forEach(llvm::function_ref<void(const Placed &)> visit) const;
};

/// The body whose statements are the sections. It has no owner and no region.
inline Body fileOf(const document::Snapshot &snapshot) { return {.split = &snapshot.root()}; }

inline Body bodyOf(const document::Frame &frame) {
  return {frame.owner, frame.region, frame.split, frame.ownerShift};
}

Placed placeOf(const document::Visit &visit);

/// The statements around `offset`, from its section inwards. A cursor just after a statement is in
/// it, unless another starts there.
std::vector<Placed> pathTo(const document::Snapshot &snapshot, Offset offset);

/// Calls `use` with what checking knows at the statement.
void inspect(const document::Snapshot &snapshot, const Placed &statement,
             llvm::function_ref<void(const document::Visit &)> use);

/// Calls `use` with each statement that touches `window`, outer ones first.
void inspectAll(const document::Snapshot &snapshot, Range window,
                llvm::function_ref<void(const document::Visit &)> use);

} // namespace alsp::ide
