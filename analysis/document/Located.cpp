#include "document/Located.h"

#include "document/Cancellation.h"
#include "document/Checked.h"
#include "document/Snapshot.h"

namespace alsp::document {

using namespace ir;

SmallVector<LocatedRegion, 2> LocatedOp::bodies() const {
  SmallVector<LocatedRegion, 2> found;
  size_t splitCount = 0;
  for (const Region &region : op->regions)
    if (region.isSplit || !region.range.empty())
      found.emplace_back(op, &region, region.isSplit ? piece->regions[splitCount++].get() : nullptr,
                         shift);
  llvm::sort(found, [](const LocatedRegion &a, const LocatedRegion &b) {
    return a.range().begin < b.range().begin;
  });
  return found;
}

SmallVector<Range, 2> LocatedOp::ownSpans() const {
  SmallVector<Range, 2> spans;
  if (op->form == Form::Section)
    return spans;
  Offset start = range().begin;
  for (const LocatedRegion &body : bodies()) {
    spans.push_back({start, body.contentStart()});
    start = body.range().end;
  }
  spans.push_back({start, range().end});
  return spans;
}

Offset LocatedRegion::contentStart() const {
  if (split)
    return split->slots.front().range().begin + shift;
  return (region->first ? region->first->range.begin : region->range.end - 1) + shift;
}

std::optional<LocatedOp> LocatedRegion::last() const {
  if (!region->last)
    return std::nullopt;
  if (!split)
    return LocatedOp{region->last, shift};
  return LocatedOp{region->last, shift + split->slots.back().shift,
                   split->slots.back().checked.get()};
}

void LocatedRegion::forEach(Range window, Callback visit) const {
  auto visitRun = [&](ArrayRef<Operation *> statements, LocatedOp located) {
    auto isBefore = [&](const Operation *op) {
      return located.inDocument(op->range).end < window.begin;
    };
    for (const auto *next = llvm::partition_point(statements, isBefore);
         next != statements.end() && located.inDocument((*next)->range).begin <= window.end;
         ++next) {
      located.op = *next;
      visit(located);
    }
  };
  if (!split) {
    visitRun(region->statements, {nullptr, shift});
    return;
  }
  ArrayRef<CheckedSlot> slots = split->slots;
  for (const CheckedSlot *slot = llvm::partition_point(
           slots, [&](const CheckedSlot &each) { return each.range().end + shift < window.begin; });
       slot != slots.end() && slot->range().begin + shift <= window.end; ++slot) {
    pollCancellation();
    visitRun(slot->piece->statements, {nullptr, shift + slot->shift, slot->checked.get()});
  }
}

void LocatedRegion::forEach(Callback visit) const { forEach({0, UINT32_MAX}, visit); }

void LocatedRegion::forEachWithSymbol(Name name, Callback visit) const {
  auto visitRun = [&](ArrayRef<Operation *> statements, LocatedOp located) {
    for (const Operation *op : statements)
      if (located.op = op; op->symbol == name)
        visit(located);
  };
  if (!split) {
    visitRun(region->statements, {nullptr, shift});
    return;
  }
  ArrayRef<CheckedSlot> slots = split->slots;
  for (const CheckedSlot *slot = slots.begin(); slot;
       slot = split->index.after(slots, slot - slots.begin(), name))
    visitRun(slot->piece->statements, {nullptr, shift + slot->shift, slot->checked.get()});
}

LocatedRegion fileOf(const Snapshot &snapshot) { return {nullptr, nullptr, &snapshot.root(), 0}; }

std::vector<LocatedOp> pathTo(const Snapshot &snapshot, Offset offset) {
  std::vector<LocatedOp> path;
  for (SmallVector<LocatedRegion, 2> bodies{fileOf(snapshot)};; bodies = path.back().bodies()) {
    LocatedOp found;
    for (const LocatedRegion &body : bodies)
      body.forEach(Range::at(offset), [&](const LocatedOp &each) { found = each; });
    if (!found.op)
      return path;
    path.push_back(found);
  }
}

} // namespace alsp::document
