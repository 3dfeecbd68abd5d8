// Before: affine.for %i = 2 to 8 step 2 { ... }
// After:  affine.for %i_n = 0 to 3 { %i = affine.apply affine_map<(d0) -> (d0 * 2 + 2)>(%i_n) ... }

#include "module/Names.h"
#include "polyhedral/Iterations.h"
#include "transforms/loops/Unroll.h"

namespace alsp::transforms {

using namespace ir;

namespace {

constexpr size_t kMostVersions = 32;

bool isNormal(const Extent &extent) {
  return extent.step == 1 && extent.lower.size() == 1 && extent.lower[0].constant() == 0;
}

/// The old variable is its start plus some steps. The `affine.max` of dimensions cannot be used in
/// a bound, so such a start takes a version of the loop for each entry that may decide it.
class Normalizer {
public:
  Normalizer(LoopBuilder &b, Op &loop, ArrayRef<SafeExtent> safe)
      : b(b), original(loop), safe(safe), starts(safe.size()) {}

  void run(size_t versions) {
    for (auto [each, variable] : llvm::zip(safe, original.regions[0].arguments))
      b.computeClamps(original, variable.name, each.clamps);
    if (versions == 1) {
      for (auto [start, each] : llvm::zip(starts, safe))
        start = each.extent.lower[0];
      normalizeInPlace(original);
      return;
    }
    choose(0, 0).results = original.results;
    erase(original);
  }

private:
  /// Builds the versions in which no entry before `entry` is the start of `variable`.
  Op &choose(size_t variable, size_t entry) {
    if (variable == safe.size()) {
      module::ValueMap map;
      Op &version = b.clone(original, map);
      version.results = b.partialResults(original.results);
      normalizeInPlace(version);
      return version;
    }
    ArrayRef<Expr> rest = ArrayRef(safe[variable].extent.lower).drop_front(entry);
    starts[variable] = rest[0];
    if (rest.size() == 1)
      return choose(variable + 1, 0);
    Exprs margins;
    for (Expr other : rest.drop_front())
      margins.push_back(rest[0] - other);
    Op &branch = b.createIf(margins, {}, b.partialResults(original.results), /*needsElse=*/true);
    b.insertAtEnd(branch.entry(0));
    b.yield(branch.entry(0), module::usesOf(choose(variable + 1, 0).results));
    b.insertAtEnd(branch.entry(1));
    b.yield(branch.entry(1), module::usesOf(choose(variable, entry + 1).results));
    return branch;
  }

  void normalizeInPlace(Op &loop) {
    MutableArrayRef<Value> variables = b.detachVariables(loop, safe.size());
    std::vector<Extent> normal;
    b.insertAtStart(loop.entry());
    for (size_t i = 0; i < safe.size(); ++i) {
      const Extent &extent = safe[i].extent;
      normal.push_back({{b.inputs.constant(0)}});
      for (Expr end : extent.upper)
        normal.back().upper.push_back(stepsBetween(starts[i], end, extent.step));
      Value &counter = loop.regions[0].arguments[i];
      if (isNormal(extent)) {
        b.module.replaceAllUses(variables[i], module::useOf(counter));
        continue;
      }
      module::suggestName(b.context(), counter, module::stemOf(variables[i].name, "n"));
      b.compute(starts[i] + (b.inputs.dimension(counter) * extent.step)).results =
          variables.slice(i, 1);
    }
    b.setBounds(loop, normal);
  }

  LoopBuilder &b;
  Op &original;
  ArrayRef<SafeExtent> safe;
  Exprs starts;
};

} // namespace

Plan normalize(const LoopView &loop) {
  MapInputs inputs(loop);
  std::vector<SafeExtent> extents;
  size_t versions = 1;
  bool isDone = true;
  for (size_t i = 0; i < loop.loop.variables.size(); ++i) {
    isDone &= isNormal(inputs.extentOf(loop, i));
    // Lowered, a `ceildiv` negates its dividend, which the smallest index does not survive.
    int64_t slack = loop.loop.steps[i] > 1 ? 1 : 0;
    const SafeExtent &safe =
        extents.emplace_back(safeExtentOf(inputs, loop, i, slack, /*joinsStarts=*/true));
    if (!safe.refusal.empty())
      return {safe.refusal};
    versions *= safe.extent.lower.size();
    if (versions > kMostVersions)
      return {say("its lower bounds would take more than ", kMostVersions, " versions of it")};
  }
  if (isDone)
    return Plan::needless("it already starts at 0 and has the step 1");
  return {.apply =
              [=](LoopBuilder &b) {
                b.inputs = inputs;
                Normalizer(b, loop.op, extents).run(versions);
              },
          .growth = versions == 1 ? 0 : (versions - 1) * loop.bodySize()};
}

Plan promoteSingleIteration(const LoopView &loop) {
  if (loop.isParallel() && !loop.op.results.empty())
    return Plan::needless("it is a parallel reduction");
  MapInputs inputs(loop);
  std::vector<Extent> extents;
  for (auto [i, variable] : llvm::enumerate(loop.loop.variables)) {
    std::optional<polyhedral::Interval> trips = tripsOf(loop.solver, loop.index, loop.id(i));
    if (!trips || trips->least != 1 || trips->most != 1)
      return Plan::needless("it does not always run once");
    if (!hasAffineStart(extents.emplace_back(inputs.leanExtentOf(loop, i))))
      return {"it starts at the max of dimensions, which is no dimension"};
  }
  return {.apply = [=](LoopBuilder &b) {
    b.inputs = inputs;
    std::vector<Op *> moved;
    for (auto [i, extent] : llvm::enumerate(extents)) {
      MutableArrayRef<Value> variable = loop.op.regions[0].arguments.slice(i, 1);
      if (!isUsedIn(b.module, loop.op, variable[0]))
        continue;
      if (extent.lower.size() == 1)
        b.compute(extent.lower[0]);
      else
        b.extremum(/*isMax=*/true, extent.lower, "start");
      moved.emplace_back(b.last())->results = variable;
    }
    llvm::append_range(moved, statementsOf(loop.op.entry()));
    b.moveOut(loop, moved);
    for (auto [argument, init] : llvm::zip(loop.carried, loop.inits))
      b.module.replaceAllUses(argument, init);
    for (auto [result, value] : llvm::zip(loop.op.results, yieldedBy(loop.op.entry())))
      b.module.replaceAllUses(result, value);
    erase(loop.op);
  }};
}

} // namespace alsp::transforms
