// Before: affine.for %i = 0 to 8 { affine.for %j = 0 to 4 { ... } }
// After:  affine.for %j = 0 to 4 { affine.for %i = 0 to 8 { ... } }

#include "transforms/loops/Headers.h"
#include "transforms/loops/Transforms.h"

#include <numeric>

namespace alsp::transforms {

using namespace ir;

namespace {

/// What stands between two loops may need either variable, so it goes within both.
void sinkOperations(const Band &band) {
  module::Block &body = band.loops.back().op.entry();
  for (const LoopView &loop : llvm::reverse(llvm::drop_begin(band.loops)))
    while (Op *between = loop.op.previous())
      body.insert(body.ops.begin(), *between);
}

/// Each `affine.for` stays where it is with its `iter_args`, and gets the rest from the one that
/// moves there. Returns the innermost.
Op &exchangeHeaders(LoopBuilder &b, const Band &band, ArrayRef<size_t> order,
                    const Headers &headers) {
  SmallVector<SmallVector<NamedAttribute>> attributes;
  SmallVector<const Op *> origins;
  for (const LoopView &loop : band.loops) {
    attributes.emplace_back(loop.op.attributes);
    origins.push_back(loop.op.origin);
  }
  for (size_t depth = order.size(); depth-- > 0;) {
    Op &loop = band.loops[depth].op;
    if (order[depth] == depth && !headers.extents[depth])
      continue;
    const dialects::Loop &moved = band.loops[order[depth]].loop;
    std::ignore = b.detachVariables(loop, 1);
    loop.regions[0].arguments[0] = moved.variables[0];
    b.module.replaceAllUses(moved.variables[0], module::useOf(loop.regions[0].arguments[0]));
    b.module.setAttributes(loop, attributes[order[depth]]);
    loop.origin = origins[order[depth]];
    if (headers.extents[depth])
      b.setBounds(loop, *headers.extents[depth]);
    else
      b.setForBounds(loop, moved.lower, moved.upper, moved.steps[0]);
  }
  return band.loops.back().op;
}

/// Makes new loops, each of the kind that its variables had. Neighbours from one `affine.parallel`
/// stay together unless the bounds of one use another. Returns the innermost.
Op &rebuildLoops(LoopBuilder &b, const Band &band, ArrayRef<size_t> order, const Headers &headers) {
  Op *made = nullptr;
  for (size_t at = 0; at < order.size();) {
    const LoopView &old = band.loopAt(order[at]);
    SmallVector<Value> variables;
    std::vector<Extent> extents;
    size_t first = at;
    for (; at < order.size() && &band.loopAt(order[at]) == &old; ++at) {
      Extent extent =
          headers.extents[at] ? *headers.extents[at] : band.extentOf(b.inputs, order[at]);
      if (llvm::any_of(order.slice(first, at - first), [&](size_t depth) {
            return llvm::is_contained(b.inputs.valuesIn(extent), &band.variable(depth));
          }))
        break;
      variables.push_back(band.variable(order[at]));
      extents.push_back(std::move(extent));
    }
    made = old.isParallel() ? &b.createParallel(variables, old.op.attribute("reductions"))
                            : &b.createFor(variables[0], {}, {});
    made->results = old.op.results;
    made->origin = old.op.origin;
    for (const NamedAttribute &entry : module::discardableAttributesOf(old.op))
      b.module.setAttribute(*made, entry.name(), entry.value);
    b.setBounds(*made, extents);
    for (auto [depth, argument] : llvm::zip(order.drop_front(first), made->regions[0].arguments))
      b.module.replaceAllUses(band.variable(depth), module::useOf(argument));
    b.insertAtStart(made->entry());
  }
  for (Op &op : llvm::make_early_inc_range(band.loops.back().op.entry().ops))
    b.insert(op);
  erase(band.loops[0].op);
  return *made;
}

} // namespace

Plan permute(const LoopView &view, ArrayRef<int64_t> depths, bool reassociates) {
  while (!depths.empty() && std::cmp_equal(depths.back(), depths.size() - 1))
    depths = depths.drop_back();
  if (depths.empty())
    return Plan::needless("each loop would stay at its depth");
  Band band(view, depths.size());
  if (band.ids.size() < depths.size())
    return {say("it does not start a perfect nest of ", depths.size(), " loops")};
  SmallVector<size_t> order(band.ids.size());
  std::iota(order.begin(), order.end(), 0);
  for (auto [old, depth] : llvm::enumerate(depths))
    order[depth] = old;
  polyhedral::Schedule::Time time;
  for (size_t depth : order)
    time.push_back(termOf(view.nest, band.loopAt(depth).index, band.ids[depth]));
  std::string refusal = band.whyValuesHoldOrder(reassociates);
  if (refusal.empty())
    refusal = band.whyBoundsHoldOrder();
  if (refusal.empty())
    refusal = band.whyNotInOrder(time, reassociates);
  if (!refusal.empty())
    return {refusal};
  std::optional<Headers> headers = headersInOrder(band, order);
  if (!headers)
    return {
        "its bounds cannot be written as affine ones in the new order, or could overflow there"};

  Plan plan{.growth = (headers->guards.size() - 1) * view.bodySize()};
  plan.apply = [band, order, headers = *headers](LoopBuilder &b) {
    b.inputs = headers.inputs;
    band.hoist(b);
    headers.clamps.compute(b, band.loops[0].op);
    sinkOperations(band);
    bool hasParallel = llvm::any_of(band.loops, std::mem_fn(&LoopView::isParallel));
    b.guardBody((hasParallel ? rebuildLoops : exchangeHeaders)(b, band, order, headers),
                headers.guards);
  };
  return plan;
}

} // namespace alsp::transforms
