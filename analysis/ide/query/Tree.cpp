#include "ide/query/Tree.h"

#include "document/Cancellation.h"
#include "ir/OpDefinition.h"

namespace alsp::ide {

using namespace ir;
using document::CheckedSlot;

namespace {

class Inspector final : public document::Visitor {
public:
  explicit Inspector(llvm::function_ref<void(const document::Visit &)> use) : use(use) {}
  void enter(const document::Visit &visit) override { use(visit); }

private:
  llvm::function_ref<void(const document::Visit &)> use;
};

} // namespace

SmallVector<Body, 2> Placed::bodies() const {
  SmallVector<Body, 2> found;
  size_t splitCount = 0;
  for (const Region &region : op->regions)
    if (region.isSplit || !region.range.empty())
      found.push_back(
          {op, &region, region.isSplit ? piece->regions[splitCount++].get() : nullptr, shift});
  llvm::sort(found, [](const Body &a, const Body &b) { return a.range().begin < b.range().begin; });
  return found;
}

SmallVector<Range, 2> Placed::ownSpans() const {
  SmallVector<Range, 2> spans;
  if (op->form == Form::Section)
    return spans;
  Offset start = range().begin;
  for (const Body &body : bodies()) {
    spans.push_back({start, body.contentStart()});
    start = body.range().end;
  }
  spans.push_back({start, range().end});
  return spans;
}

Offset Body::contentStart() const {
  if (split)
    return split->slots.front().range().begin + shift;
  return (region->first ? region->first->range.begin : region->range.end - 1) + shift;
}

std::optional<Placed> Body::last() const {
  if (!region->last)
    return std::nullopt;
  if (!split)
    return Placed{region->last, shift};
  return Placed{region->last, shift + split->slots.back().shift, split->slots.back().checked.get()};
}

void Body::forEach(Range window, llvm::function_ref<void(const Placed &)> visit) const {
  auto visitRun = [&](ArrayRef<Operation *> statements, Placed placed) {
    for (const Operation *op : statements)
      if (placed.op = op; placed.range().touches(window))
        visit(placed);
  };
  if (!split) {
    visitRun(region->statements, {.shift = shift});
    return;
  }
  ArrayRef<CheckedSlot> slots = split->slots;
  for (const CheckedSlot *slot = llvm::partition_point(
           slots, [&](const CheckedSlot &each) { return each.range().end + shift < window.begin; });
       slot != slots.end() && slot->range().begin + shift <= window.end; ++slot) {
    document::pollCancellation();
    visitRun(slot->piece->statements, {nullptr, shift + slot->shift, slot->checked.get()});
  }
}

void Body::forEach(llvm::function_ref<void(const Placed &)> visit) const {
  forEach({0, UINT32_MAX}, visit);
}

Placed placeOf(const document::Visit &visit) {
  const document::Frame &frame = visit.scope.top();
  return {&visit.op, visit.shift,
          frame.split ? frame.split->slots[frame.slot].checked.get() : nullptr};
}

std::vector<Placed> pathTo(const document::Snapshot &snapshot, Offset offset) {
  std::vector<Placed> path;
  for (SmallVector<Body, 2> bodies{fileOf(snapshot)};; bodies = path.back().bodies()) {
    Placed found;
    for (const Body &body : bodies)
      body.forEach(Range::at(offset), [&](const Placed &each) { found = each; });
    if (!found.op)
      return path;
    path.push_back(found);
  }
}

void inspect(const document::Snapshot &snapshot, const Placed &statement,
             llvm::function_ref<void(const document::Visit &)> use) {
  inspectAll(snapshot, Range::at(statement.range().begin), [&](const document::Visit &visit) {
    if (&visit.op == statement.op)
      use(visit);
  });
}

void inspectAll(const document::Snapshot &snapshot, Range window,
                llvm::function_ref<void(const document::Visit &)> use) {
  Inspector inspector(use);
  snapshot.walk(window, inspector);
}

} // namespace alsp::ide
